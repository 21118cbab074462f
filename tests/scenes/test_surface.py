import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import AWKWARD
from watching import moments, read_number

from fitreel.data.catalog import bundled
from fitreel.scenes.props.surface.pillars import Pillar, Scaffold
from fitreel.scenes.surface import Surface
from fitreel.stage.bowl import Bowl
from fitreel.stage.floor import CostPost, Floor
from fitreel.stage.markers import Ball, Ring
from fitreel.stage.marks import Letters, Raster
from fitreel.stage.series import Curve

TABLES = [bundled("crickets"), AWKWARD["falling"]]


def floor_values(moment, points):
    """Slope and height under scene points, from the floor's drawn grid lines and their labels."""
    (marks,) = moment.of(Floor)
    grids = [mark.points for mark in marks if mark.points.ndim == 3]
    orbit = moment.scene.orbit
    values = []
    for grid, ticks in zip(grids, (orbit.x_ticks, orbit.y_ticks), strict=True):
        across = (grid[0, 1] - grid[0, 0])[::-1] * (1, -1)
        scale = np.polyfit(grid[:, 0] @ across, [read_number(label) for _, label in ticks], 1)
        values.append(np.polyval(scale, points @ across))
    return values


def cost_per_unit(moment):
    ((post, ticks, name, *labels),) = moment.of(CostPost)
    top = read_number(labels[-1].text + name.text.removeprefix("cost").strip())
    return top / (ticks.points[-1, 0, 1] - post.points[0, 1])


def mse(table, slope, height):
    return np.mean(
        (table.y - np.multiply.outer(slope, table.x - table.x.min()) - np.array(height)[..., None]) ** 2, -1
    )


@pytest.mark.parametrize("table", TABLES)
def test_every_pillar_is_as_tall_as_the_cost_of_the_line_under_it(table):
    moment = moments(Surface, table)["pillars"]
    pillars = np.concatenate([mark.points for mark in moment.of(Scaffold)[0] if mark.points.ndim == 3])
    assert len(pillars) > 30
    heights = (pillars[:, 1, 1] - pillars[:, 0, 1]) * cost_per_unit(moment)
    assert_allclose(heights, mse(table, *floor_values(moment, pillars[:, 0])), rtol=1e-6)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("share", [0.4, 0.6, 1])
def test_the_ball_the_line_and_the_readouts_follow_the_run(table, share):
    moment = moments(Surface, table, share)["roll_converged"]
    (((foot, top),),) = [stems.points for stems, _ in moment.of(Pillar)]
    assert_allclose(moment.of(Ball)[-1][-1].points, top)
    slope, height = floor_values(moment, foot)
    x, y = moment.values(moment.scene.plot, moment.of(Curve)[0][0].points)
    assert_allclose(y, height + slope * (x - table.x.min()), rtol=1e-6)

    run, step = moment.scene.playback.run, int(read_number(moment.readouts["step"]))
    either_side = np.interp([step - 0.5, step, step + 0.5], range(run.steps + 1), run.coefficients[:, 1])
    assert either_side.min() - 1e-9 <= slope <= either_side.max() + 1e-9
    assert read_number(moment.readouts["cost"]) == pytest.approx(run.costs[step], rel=0.005)


@pytest.mark.parametrize("table", TABLES)
def test_from_above_the_rim_is_a_contour_round_the_best_line(table):
    moment = moments(Surface, table)["map"]
    (marks,) = moment.of(Bowl)
    (inside,) = (mark for mark in marks if isinstance(mark, Raster))
    rim = mse(table, *floor_values(moment, marks[-1].points))
    assert_allclose(rim, rim[0], rtol=1e-6)
    assert mse(table, *floor_values(moment, inside.points)).max() == pytest.approx(rim[0], rel=1e-3)
    slope, intercept = np.polyfit(table.x, table.y, 1)
    assert_allclose(
        floor_values(moment, moment.of(Ring)[0][0].points), [slope, intercept + slope * table.x.min()], 1e-6
    )
    assert "slope" in [mark.text for mark in moment.of(Floor)[0] if isinstance(mark, Letters)]
