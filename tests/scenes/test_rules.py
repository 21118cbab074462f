import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.studies import rules as toys
from fitreel.data.catalog import bundled
from fitreel.scenes.props.rules.machine import Machine, rule_text
from fitreel.scenes.props.rules.rule_card import RuleCard, Trial
from fitreel.scenes.props.rules.sums import Sums
from fitreel.scenes.props.rules.vignettes import MazeWalks, Probe
from fitreel.scenes.rules import Rules


@pytest.fixture(scope="module")
def seen():
    return moments(Rules, bundled("crickets"))


def texts(marks):
    return [mark.text for mark in marks if hasattr(mark, "text")]


def test_each_answer_is_the_sum_of_its_row(seen):
    rows = np.reshape(numbers_in(" ".join(texts(seen["program"].of(Sums)[0]))), (-1, 3))
    assert len(rows) == 4
    assert (rows[:, 0] + rows[:, 1] == rows[:, 2]).all()


def test_the_rule_is_lost_and_then_found(seen):
    assert [texts(card) for card in seen["swap"].of(RuleCard)] == [["?"]]
    assert {"1.00a", "+ 1.00b", "+ 0.00"} <= set(seen["learn"].texts)
    assert [texts(card) for card in seen["found"].of(RuleCard)] == [["a + b"]]


def test_other_examples_teach_another_rule(monkeypatch):
    monkeypatch.setattr(toys, "SUM_ANSWERS", toys.SUM_INPUTS @ [2, 1] + 3)
    found = moments(Rules, bundled("crickets"))["found"]
    a, b, answer = numbers_in(" ".join(texts(found.of(Trial)[0])))
    assert "2a + b + 3" in found.words
    assert answer == 2 * a + b + 3


def test_a_rule_with_minus_signs():
    assert rule_text(np.array([-1, -2.5, 0]), ("a", "b")) == "−2.5a − 1"


def test_the_maze_counts_the_moves_that_it_draws(seen):
    *_, path, _, text = seen["reinforcement"].of(MazeWalks)[0]
    assert numbers_in(text.text)[1] == len(path.points) - 1 == 8


def test_the_predicted_mark_is_numpys(seen):
    pupils = toys.Pupils.made_up()
    mark = np.polyval(np.polyfit(pupils.hours[:, 0], pupils.marks, 1), 8)
    assert [texts(seen[key].of(Probe)[0]) for key in ("classification", "regression")] == [
        ["pass"],
        [f"{mark:.0f}"],
    ]


def test_it_does_not_speak_of_a_sample():
    assert not any(
        "20,000" in " ".join(moment.texts) for moment in moments(Rules, AWKWARD["many-rows"]).values()
    )


def test_upright_each_answer_stands_under_its_inputs_and_the_rule_under_the_machine():
    found = moments(Rules, bundled("crickets"), size=(180, 320), fps=1, extras=())["found"]
    chips = [mark for mark in found.of(Sums)[0] if getattr(mark, "text", "").isdigit()]
    places = np.reshape([mark.bounds.center for mark in chips], (4, 3, 2))
    assert np.ptp(places[..., 0], axis=1) == pytest.approx(0, abs=0.05)
    assert (np.diff(places[..., 1]) < 0).all()
    machine = np.vstack([mark.bounds.corners for mark in found.of(Machine)[0]])[:, 1]
    assert found.of(RuleCard)[0][0].bounds.top < machine.min() < machine.max() < places[..., 1].min()
