import numpy as np
import pytest
from tables import CRICKETS, PLAIN
from textbook import costs_of, settles_at, steps_of
from watching import (
    brief_for,
    cost_of,
    gradient_of,
    knobs_of,
    moments,
    numbers_in,
    read_number,
    ruled,
    steps_until_close,
)

from fitreel.core.dataset import Dataset
from fitreel.core.training import Training
from fitreel.scenes.learning_rate import LearningRate
from fitreel.stage.engine.play import plan, watch
from fitreel.stage.markers import Trail
from fitreel.stage.part import Sketch


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(LearningRate, request.param)


def start_of(table, seen):
    return knobs_of(table, seen["ask"].line)


@pytest.mark.parametrize("key", ["zigzag", "blow_up"])
def test_the_cost_is_that_of_a_textbook_loop_at_the_stated_rate(shown, key):
    table, seen = shown
    knobs, rate = start_of(table, seen), read_number(seen[key].tags["learning rate"])
    for _ in range(seen[key].scene.runs[key].steps):
        knobs = knobs - rate * gradient_of(table, knobs)
    assert read_number(seen[key].tags["cost"]) == pytest.approx(cost_of(table, knobs), rel=5e-3)
    assert (cost_of(table, knobs) > cost_of(table, start_of(table, seen))) == (key == "blow_up")


@pytest.mark.parametrize("key", ["crawl", "right"])
def test_the_steps_needed_are_the_first_within_one_percent(shown, key):
    table, seen = shown
    rate, steps = (
        numbers_in(text)[0]
        for text in (seen[key].tags["learning rate"], seen[key].tags["to get within 1% of the lowest cost"])
    )
    assert steps == steps_until_close(ruled(table), table.y, start_of(table, seen), rate)


def test_the_limit_is_two_over_the_curvature_and_falls_as_the_valley_narrows(shown):
    table, seen = shown
    design = np.vander(ruled(table), 2)
    wide, narrow = (
        next(numbers_in(text)[0] for text in seen[key].texts if "limit" in text)
        for key in ("limit_plain", "curvature")
    )
    assert wide == pytest.approx(1 / np.linalg.eigvalsh(design.T @ design / len(design)).max(), rel=5e-3)
    before, after = (seen[key].of(Trail)[0][0].points for key in ("limit_plain", "curvature"))
    assert np.ptp([*before[:, 1], *after[:, 1]]) < 1e-6
    assert narrow / wide == pytest.approx((np.ptp(after[:, 0]) / np.ptp(before[:, 0])) ** 2, rel=0.01)


@pytest.mark.parametrize(("optimizer", "wildest"), [("adam", "thrown"), ("rmsprop", "rattles")])
def test_an_adaptive_method_takes_its_own_steps_and_has_no_limit(optimizer, wildest):
    seen, rows = (
        moments(LearningRate, CRICKETS, training=Training(optimizer=optimizer)),
        (ruled(CRICKETS), CRICKETS.y),
    )

    def path(key, count):
        return steps_of(
            optimizer, *rows, start_of(CRICKETS, seen), read_number(seen[key].tags["learning rate"]), count
        )

    needed = numbers_in(seen["right"].tags["to get within 1% of the lowest cost"])
    assert needed == [settles_at(path("right", 300), *rows)]
    wild = path(wildest, seen[wildest].scene.steps)
    drawn = seen[wildest].of(Trail)[0][0].points[:6]
    assert drawn == pytest.approx(seen[wildest].scene.world.orbit.place(wild[:6]), abs=1e-3)
    # When a rattle breaks out depends on rounding, so only its presence is compared.
    costs = costs_of(wild, *rows)
    assert (costs[-len(costs) // 5 :].max() > 2 * costs.min()) == (wildest == "rattles")
    before, after = (seen[key].of(Trail)[0][0].points for key in ("no_limit", "curvature_adaptive"))
    assert after[[0, -1], 0] == pytest.approx(before[[0, -1], 0])
    assert after[0, 1] > before[0, 1]


def test_the_limit_follows_the_momentum():
    seen = moments(LearningRate, CRICKETS, fps=1, training=Training(optimizer="momentum", momentum=0.5))
    (limit,) = (numbers_in(text)[0] for text in seen["limit_other"].texts if "limit" in text)
    rows = ruled(CRICKETS), CRICKETS.y
    below, above = (
        costs_of(steps_of("momentum", *rows, [20, 0], share * limit, 500, 0.5), *rows)[-1]
        for share in (0.99, 1.01)
    )
    assert below < 1 < 1000 < above
    assert "keeps 50% of its speed" in seen["coasting"].words


def test_momentums_hops_are_large_enough_to_be_seen_dying_down():
    brief, drawn = brief_for(LearningRate, CRICKETS, fps=1, training=Training(optimizer="momentum")), []
    beats = enumerate(plan(LearningRate, brief).beats)
    wanted = {index: [0] for index, beat in beats if beat.name == "sides"}
    watch(LearningRate, brief, wanted, lambda scene, *_: drawn.append(scene.hops() / scene.valley.x.high))
    assert np.abs(drawn[0][-5:]).max() < 0.25 < 0.5 < np.abs(drawn[0]).max() < 1


def test_plain_descent_openly_stands_in_where_y_is_too_tiny_to_adapt_to():
    table = Dataset(CRICKETS.x, 1e-12 * CRICKETS.y)
    assert (
        "Adam" in moments(LearningRate, table, fps=1, training=Training(optimizer="adam"))["stand_in"].words
    )


@pytest.mark.parametrize(("size", "columns"), [((320, 180), 2), ((180, 180), 2), ((180, 320), 1)])
def test_the_four_maps_stack_where_that_makes_them_larger(size, columns):
    maps = moments(LearningRate, CRICKETS, size=size, fps=1)["four"].of(Sketch)
    assert (len(maps), len({round(marks[0].bounds.left, 3) for marks in maps})) == (4, columns)
