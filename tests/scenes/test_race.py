import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, PLAIN
from watching import gradient_of, knobs_of, moments, numbers_in, ruled, steps_until_close

from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.scenes.descent import Descent
from fitreel.scenes.props.race.lanes import Lane
from fitreel.scenes.props.race.racers import Comet
from fitreel.scenes.race import Race
from fitreel.stage.marks import Letters
from fitreel.stage.part import Sketch


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Race, request.param)


def board(moment):
    """Each lane's name, rate and result, from the top."""
    lanes = ([mark for mark in marks if isinstance(mark, Letters)] for marks in moment.of(Lane))
    return [[mark.text for mark in lane] for lane in sorted(lanes, key=lambda lane: -lane[0].points[1])]


def watched(**options):
    return moments(Race, CRICKETS, fps=1, training=Training(**options))


def lit(moment):
    return [marks[1].text for marks in moment.of(Lane) if marks[0].opacity]


def test_plain_descent_takes_the_steps_that_it_takes_in_every_scene(shown):
    table, seen = shown
    start = knobs_of(table, seen["start"].line)
    for key in ("race", "rematch"):
        rate, steps = (numbers_in(text)[0] for text in board(seen[key])[0][1:])
        assert steps == steps_until_close(ruled(table), table.y, start, rate)
    assert numbers_in(board(seen["race"])[0][2]) == numbers_in(moments(Descent, table)["map"].words)


def test_lanes_stay_put_and_the_winner_is_lit_as_it_is_named(shown):
    _, seen = shown
    moment = seen.get("winner", seen.get("tie"))
    finishes = {name: numbers_in(result)[0] for name, _, result in board(moment) if result.startswith("step")}
    assert lit(moment) == [name for name, step in finishes.items() if step == min(finishes.values())]
    assert numbers_in(moment.words) == [min(finishes.values())]
    assert (
        [lane[0] for lane in board(moment)]
        == [lane[0] for lane in board(seen["lanes"])]
        == [lane[0] for lane in board(seen["rematch"])]
    )
    assert (lit(seen["race"]), lit(seen["rematch"])) == ([], ["plain descent"])


def test_a_runner_that_finishes_stands_just_inside_the_ring(shown):
    _, seen = shown
    moment = seen["race"]
    (ring,) = (marks[0].points for marks in moment.of(Sketch))
    to_circle = np.linalg.inv(np.linalg.cholesky(2 * np.cov(ring[:-1].T, bias=True)))
    finishes = [result.startswith("step") for *_, result in board(moment)]
    assert any(finishes)
    for marks, has_finished in zip(moment.of(Comet), finishes, strict=True):
        radius = np.hypot(*to_circle @ (marks[0].points[-1] - ring[:-1].mean(axis=0)))
        assert not has_finished or 0.4 < radius <= 1


def test_momentum_takes_the_line_where_a_textbook_loop_does(shown):
    table, seen = shown
    knobs, speed, (rate,) = knobs_of(table, seen["start"].line), 0, seen["momentum"].after("rate")
    for _ in range(int(numbers_in(board(seen["race"])[2][2])[0])):
        speed = 0.9 * speed + gradient_of(table, knobs)
        knobs = knobs - rate * speed
    assert_allclose(knobs_of(table, seen["momentum"].line), knobs, rtol=1e-5)


def test_a_logged_run_joins_without_a_rate_and_sets_the_start():
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    seen = watched(run=((5.0, 0.1, 0), (2.0, 0.15, 10), (intercept, slope, 20)))
    assert board(seen["winner"])[-1] == ["your run", "", "step 20"]
    for run in seen["winner"].scene.runs.values():
        assert run.coefficients[0] == pytest.approx([5, 0.1])


def test_a_logged_run_is_met_up_to_its_finish_whatever_its_step_numbers():
    slope, intercept = np.polyfit(CRICKETS.x, CRICKETS.y, 1)
    seen = watched(run=((5.0, 0.1, 0), (intercept + 0.03, slope, 10), (intercept, slope, 20)))
    assert_allclose(seen["logged"].line, [slope, intercept + 0.03], atol=1e-6)


def test_a_chosen_rate_joins_and_may_blow_up():
    assert board(watched(learning_rate=0.9)["winner"])[-1] == ["your plain descent", "rate 0.9", "blown up"]


def test_only_a_method_that_is_not_racing_yet_adds_a_racer():
    assert len(board(watched(optimizer="adam")["lanes"])) == 5
    assert board(watched(optimizer="nesterov")["lanes"])[-1][0] == "your Nesterov"


def test_a_short_race_has_no_winner():
    assert watched(steps=5)["nobody"].words == "By step 5, nobody has finished."


def test_a_batch_must_be_smaller_than_the_table():
    with pytest.raises(SceneError, match="below 15"):
        watched(batch_size=15)


@pytest.mark.parametrize("size", [(180, 320), (180, 180), (240, 180)])
def test_six_lanes_keep_their_words_and_line_up_in_a_narrow_frame(size):
    wide, narrow = (
        moments(Race, CRICKETS, fps=1, size=each, training=Training(learning_rate=0.9))["winner"]
        for each in ((320, 180), size)
    )
    assert board(narrow) == board(wide)
    ends = np.array([marks[3].points[:, 0] for marks in narrow.of(Lane)])
    assert np.ptp(ends, axis=0) == pytest.approx([0, 0])
    assert np.ptp(ends) > 0.18 * narrow.scene.layout.frame.width
