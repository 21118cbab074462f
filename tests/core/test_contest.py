import pytest

from fitreel.core.studies.predict import Contest


@pytest.mark.parametrize(
    ("model", "mean", "winner", "lead", "explained"),
    [
        (0, 4, "model", 1, "all"),
        (1, 4, "model", 0.75, "most"),
        (3, 4, "model", 0.25, "some"),
        (3.8, 4, "model", 0.05, "little"),
        (3.99, 4, "neither", 0.0025, "nothing"),
        (5, 4, "mean", 0.2, "less"),
        (0, 0, "neither", 0, "nothing"),
    ],
)
def test_the_verdict_follows_the_two_costs(model, mean, winner, lead, explained):
    contest = Contest(model, mean)
    assert (contest.winner, contest.explained) == (winner, explained)
    assert contest.lead == pytest.approx(lead)
