import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD
from watching import moments, numbers_in, read_number

from fitreel.data.catalog import bundled
from fitreel.scenes.candidates import Candidates
from fitreel.scenes.props.candidates.knob_panel import Setting
from fitreel.scenes.props.candidates.wrapped_equation import WrappedEquation
from fitreel.stage.markers import Ball
from fitreel.stage.series import Curve, Dots

TABLES = [bundled("crickets"), AWKWARD["falling"]]


@pytest.mark.parametrize("data", TABLES)
def test_each_printed_equation_gives_its_printed_cost_which_is_the_least(data):
    moment = next(each for name, each in moments(Candidates, data).items() if name.startswith("parabola"))
    costs = [numbers_in(text)[0] for text in moment.texts if text.startswith("cost")]
    assert len(costs) == 3
    for degree, (marks, cost) in enumerate(zip(moment.of(WrappedEquation), costs, strict=True)):
        written = numbers_in("".join(mark.text for mark in marks).replace("− ", "−"))
        for polynomial in (written, np.polyfit(data.x, data.y, degree)):
            assert np.mean((data.y - np.polyval(polynomial, data.x)) ** 2) == pytest.approx(cost, rel=6e-3)


@pytest.mark.parametrize("data", TABLES)
def test_one_knob_tilts_and_the_other_lifts(data):
    seen, best = moments(Candidates, data, share=0.5), np.polyfit(data.x, data.y, 1)
    for name, turned in (("slope", [True, False]), ("intercept", [False, True])):
        moment = seen[name]
        *line, cost = (read_number(marks[-1].text) for marks in moment.of(Setting))
        assert (~np.isclose(line, best, rtol=3e-3)).tolist() == turned
        assert np.mean((data.y - np.polyval(line, data.x)) ** 2) == pytest.approx(cost, rel=0.01)
        x, y = moment.values(moment.scene.plot, moment.of(Curve)[0][0].points)
        assert_allclose(y, np.polyval(line, x), atol=0.01 * np.ptp(data.y))


@pytest.mark.parametrize(("table", "pivot"), [("years", 1990), ("billions", 1e9)])
def test_an_x_far_from_zero_is_counted_from_a_round_value(table, pivot):
    data = AWKWARD[table]
    seen = moments(Candidates, data)
    assert numbers_in(seen["knobs_far"].words) == [pivot]
    for name in ("slope_far", "question"):
        *line, cost = (read_number(marks[-1].text) for marks in seen[name].of(Setting))
        assert np.mean((data.y - np.polyval(line, data.x - pivot)) ** 2) == pytest.approx(cost, rel=0.01)
        assert np.ptp(seen[name].of(Dots)[0][0].points[:, 0]) > seen[name].scene.plot.area.width / 2


@pytest.mark.parametrize(
    ("data", "beats"),
    [
        (bundled("crickets"), ["line_helps", "parabola_helps"]),
        (AWKWARD["perfect"], ["line_helps", "parabola_idle"]),
        (AWKWARD["constant"], ["line_idle", "parabola_idle"]),
        (bundled("anscombe", "x4", "y4"), ["line_helps", "knobs"]),
    ],
)
def test_the_words_follow_the_costs(data, beats):
    assert list(moments(Candidates, data))[2:4] == beats


@pytest.mark.parametrize("share", [0.3, 0.56])
def test_the_intercepts_dot_stays_in_the_plot(share):
    moment = moments(Candidates, bundled("diabetes"), share)["intercept"]
    assert moment.scene.plot.area.holds(moment.of(Ball)[0][-1].points).all()
