"""Landscapes, read back from their marks and pixels and compared with rays cast at the true function."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fitreel import SceneError
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.regression import regression_for
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.stage import PX, Bowl, ContourMap, Landscape, Orbit, Region, Stroke, SurfaceTrail
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.terrain.line_landscape import LineLandscape

ROOM = Region(-6, -3.5, 6, 3.5)


def hills(x, y):
    return np.sin(2 * x) * np.cos(2 * y) + 0.1 * x


def orbit_at(turn, tilt=22):
    return Orbit(ROOM, Landscape(hills, (-3, 3), (-3, 3)), swing=(turn, turn), tilt=tilt, axes=False)


def hidden_by(orbit, points):
    """How far the ground rises above the ray from each point to the viewer, or sinks under it, whichever is less."""
    turn, tilt = orbit.view().turn, orbit.view().tilt
    travelled = np.linspace(0.02, 3, 600)[:, None]
    along = points + 3 * travelled[..., None] * (-np.sin(turn), -np.cos(turn))
    ray = orbit.height(hills(*points.T)) + travelled * np.tan(tilt)
    gaps = np.where(
        np.abs(along).max(axis=-1) <= 3, orbit.height(hills(along[..., 0], along[..., 1])) - ray, np.nan
    )
    return np.minimum(np.fmax.reduce(gaps, initial=-1), -np.fmin.reduce(gaps, initial=1))


@pytest.mark.parametrize("turn", [0, 25, 90, 200, -70])
def test_a_path_is_drawn_just_where_a_ray_to_the_viewer_is_clear(turn):
    orbit, shares = orbit_at(turn), np.linspace(0, 1, 40)
    run = 2.8 * shares[:, None] * np.column_stack([np.cos(14 * shares), np.sin(14 * shares)])
    path = SurfaceTrail(Bowl(orbit), run, 39).marks()[1]
    points = np.column_stack([np.interp(np.linspace(0, 39, 500), range(40), knob) for knob in run.T])
    drawn = np.vstack([np.linspace(line[:-1], line[1:], 8).reshape(-1, 2) for line in path.lines])
    is_drawn = np.linalg.norm(orbit.place(points)[:, None] - drawn, axis=-1).min(axis=1) < 2 * PX
    depth = hidden_by(orbit, points)
    assert (depth > 0.02).sum() > 50 and (depth < 0).sum() > 50
    assert is_drawn[depth < 0].mean() > 0.995
    assert is_drawn[depth > 0.02].mean() < 0.05  # a stretch in view may cross in front of a hidden one


def test_each_pixel_has_the_tone_of_the_nearest_ground():
    orbit, camera = orbit_at(30), StageCamera((1920, 1080), 1, "#000000")
    camera.capture_mobjects([Bowl(orbit)])
    points = np.random.default_rng(0).uniform(-2.9, 2.9, (3000, 2))
    points = points[hidden_by(orbit, points) < -0.003]
    columns, rows = (orbit.place(points) * (1, -1) / PX + (960, 540)).astype(int).T
    red, green, blue, _ = camera.pixel_array[rows, columns].astype(float).T
    assert (blue > 20).all()
    assert np.corrcoef((red - green) / blue, hills(*points.T))[0, 1] > 0.93  # from teal up to purple


def test_a_ball_behind_a_hill_is_only_an_outline():
    orbit, points = orbit_at(10), np.random.default_rng(1).uniform(-2.9, 2.9, (200, 2))
    depth, bowl = hidden_by(orbit, points), Bowl(orbit)
    seen, hidden = (bowl.ball(points[at]).marks() for at in (depth.argmin(), depth.argmax()))
    assert [mark.opacity for mark in seen] == [1]
    assert [(mark.opacity > 0, getattr(mark, "hollow", 0) > 0) for mark in hidden] == [
        (True, True),
        (False, False),
    ]


CRICKETS = bundled("crickets")
U = (CRICKETS.x - CRICKETS.x.mean()) / CRICKETS.x.std()


@pytest.mark.parametrize(
    ("cost", "true", "x", "y"),
    [
        (hills, hills, (-3, 3), (-2, 2)),
        ("(1-x)^2 + 100*(y-x^2)^2", lambda x, y: (1 - x) ** 2 + 100 * (y - x * x) ** 2, (-2, 2), (-1, 3)),
        (
            regression_for(CRICKETS, Training(loss="mae", scale="standard")),
            lambda c, m: np.abs(CRICKETS.y - c[:, None] - m[:, None] * U).mean(axis=1),
            (12, 20),
            (-2, 4),
        ),
    ],
)
def test_a_maps_rings_join_equal_costs(cost, true, x, y):
    chart = ContourMap(ROOM, Landscape(cost, x, y))
    area, levels = chart.area, []
    for ring in (mark for mark in chart.marks() if isinstance(mark, Stroke)):
        points = ring.points[area.holds(ring.points)]
        weights = (points - area.at(0, 0)) / (area.width, area.height) * (np.ptp(x), np.ptp(y)) + (x[0], y[0])
        assert_allclose(chart.place(weights), points, atol=1e-9)
        if len(points):
            levels.append(np.quantile(true(*weights.T), [0.02, 0.98]))
    assert len(levels) >= 10
    assert (np.diff(np.ravel(levels[::-1])) >= 0).all()
    assert (np.diff(levels[1:]).ravel() < 0.3 * -np.diff(np.mean(levels, axis=1))).all()


def test_ground_is_drawn_only_where_the_cost_exists():
    orbit = Orbit(ROOM, Landscape("log(x) + y^2", (-2, 2), (-2, 2)), axes=False)
    orbit.overhead.value = 1
    surface = Bowl(orbit).marks()[0]
    assert surface.finite
    assert surface.bounds.left == pytest.approx(orbit.view().project(orbit.on_floor([0, 0]), 0.0)[0], abs=0.1)
    with pytest.raises(SceneError, match="not defined anywhere"):
        Landscape("log(x)", (-2, -1), (0, 1))


def test_the_edge_of_where_a_cost_exists_is_no_staircase():
    orbit = Orbit(ROOM, Landscape("sqrt(1 - x^2 - y^2)", (-1.5, 1.5), (-1.5, 1.5)), axes=False)
    orbit.overhead.value = 1
    middle, edge = orbit.place([[0, 0], [1, 0]])
    radii = np.hypot(*(Bowl(orbit).marks()[0].points - middle).T)
    assert_allclose(radii, edge[0] - middle[0], atol=2 * PX)  # a sample is 9 pixels wide


@pytest.mark.parametrize(
    "cost",
    [
        "0*x + 3",
        "x",
        "1/(x^2 + y^2)",
        "-1/(x^2+y^2)",
        "tan(x*y)",
        "exp(200*x)",
        "sqrt(1-x^2-y^2)",
        "1e-30*x*y",
    ],
)
def test_any_cost_can_be_drawn_from_any_side(cost):
    landscape = Landscape(cost, (-2, 2), (-2, 2))
    orbit, camera = Orbit(ROOM, landscape, swing=(0, 360)), StageCamera((320, 180), 1, "#000000")
    bowl = Bowl(orbit)
    for orbit.swing.value in (0, 0.25, 0.4):
        parts = [
            bowl,
            SurfaceTrail(bowl, np.array([[-3, -1], [0, 0], [0.5, 0.2]]), 2),
            bowl.ball(np.zeros(2)),
        ]
        camera.capture_mobjects(parts)
        assert all(mark.finite for part in [*parts, ContourMap(ROOM, landscape)] for mark in part.marks())
        assert 0.01 < (camera.pixel_array[..., 2] > 30).mean() < 0.8


@pytest.mark.parametrize("offset", [0, 1e3, 1e9])
def test_the_narrowest_valley_is_coloured_by_its_height(offset):
    problem = Polynomial(CRICKETS.x + offset, CRICKETS.y, scale="none")
    landscape = LineLandscape(problem, problem.default_start[None], "c", "m")
    colors = Bowl(Orbit(ROOM, landscape)).relief().marks()
    red, green, blue, _ = np.moveaxis(next(colors).pixels.astype(int), -1, 0)
    hues = (red - green) / blue
    assert hues.min() < -0.7 and hues.max() > 0.3  # teal at the bottom, and purple at the rim
