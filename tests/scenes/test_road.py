import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.core.studies.road import EAST, NORTH
from fitreel.data.catalog import bundled
from fitreel.scenes.props.road.village import Houses
from fitreel.scenes.props.road.walks import Shortcuts
from fitreel.scenes.props.shared.bars import Bars
from fitreel.scenes.road import Road
from fitreel.stage.marks import Fill, Letters
from fitreel.stage.series import Curve, Dots, Squares

TABLES = [bundled("crickets"), AWKWARD["falling"]]


def walks(moment):
    """From each drawn house to the drawn road's middle line, in the village's units."""
    homes, road = moment.of(Houses)[0][-1].points, moment.marks[moment.scene.road][-1].points
    unit = np.ptp(homes[:, 0]) / np.ptp(EAST)
    return np.abs(homes[:, 1] - np.polyval(np.polyfit(*road.T, 1), homes[:, 0])) / unit, unit


def bar_values(moment):
    return [
        read_number(mark.text)
        for mark in moment.of(Bars)[0]
        if isinstance(mark, Letters) and mark.text[0] != "H"
    ]


def test_one_road_leaves_the_third_house_out_and_the_next_suits_it_alone():
    found = moments(Road, TABLES[0])
    first, second = (walks(found[name])[0] for name in ("first_road", "second_road"))
    assert first[2] > 2 * np.delete(first, 2).max()
    assert second[2] == pytest.approx(0, abs=1e-9)
    assert (np.delete(second - first, 2) > 0).all()
    assert_allclose(bar_values(found["first_road"]), first, atol=0.005)


@pytest.mark.parametrize("beat", ["cost", "run_converged"])
def test_squares_bars_and_cost_are_those_of_the_drawn_walks(beat):
    moment = moments(Road, TABLES[0])[beat]
    lengths, unit = walks(moment)
    squares = [mark.points for mark in moment.marks[moment.scene.paths] if isinstance(mark, Fill)]
    assert_allclose(np.ptp(squares, axis=1) / unit, np.column_stack([lengths, lengths]), atol=1e-9)
    assert_allclose(bar_values(moment), lengths**2, atol=0.005)
    assert read_number(moment.readouts["Cost: their mean"]) == pytest.approx(np.mean(lengths**2), abs=0.005)
    assert numbers_in(moment.words)[-1] == pytest.approx(np.mean(lengths**2), abs=0.005)


def test_the_shortcuts_are_square_to_the_road():
    moment = moments(Road, TABLES[0])["due_north"]
    ((shortcuts,),), (start, end) = moment.of(Shortcuts), moment.marks[moment.scene.road][-1].points
    assert_allclose(np.diff(shortcuts.points, axis=1) @ (end - start), 0, atol=1e-9)
    x, y = shortcuts.points[:, 1].T
    assert_allclose(y, np.polyval(np.polyfit(*np.transpose([start, end]), 1), x))


def test_the_run_settles_on_the_least_squares_road():
    best = np.polyval(np.polyfit(EAST, NORTH, 1), EAST)
    assert_allclose(walks(moments(Road, TABLES[0])["run_converged"])[0], np.abs(NORTH - best), atol=1e-5)


@pytest.mark.parametrize("table", TABLES)
def test_the_houses_become_rows_and_the_road_their_best_line(table):
    moment = moments(Road, table)["data"]
    plot, fit = moment.scene.plot, np.polyfit(table.x, table.y, 1)
    x, y = moment.values(plot, moment.of(Dots)[0][0].points)
    assert_allclose([np.sort(x), np.sort(y)], [np.sort(table.x), np.sort(table.y)], rtol=1e-6)
    x, y = moment.values(plot, moment.of(Curve)[0][0].points)
    assert_allclose(y, np.polyval(fit, x), rtol=1e-6)
    assert sum(isinstance(mark, Fill) for mark in moment.of(Squares)[0]) == len(table)
    slope, intercept, cost = map(read_number, moment.readouts.values())
    assert [slope, intercept] == pytest.approx(fit, rel=0.005)
    assert cost == pytest.approx(np.mean((table.y - slope * table.x - intercept) ** 2), rel=0.005)
