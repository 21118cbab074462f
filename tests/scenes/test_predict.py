import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.dataset import Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.film.links import linked
from fitreel.scenes.predict import Predict
from fitreel.scenes.props.predict.score_bars import ScoreBar
from fitreel.scenes.props.shared.query import Query
from fitreel.scenes.props.shared.unseen import Unseen
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import plan
from fitreel.stage.series import Curve, Dots

THREE_FIGURES = 5e-3


@pytest.fixture(
    scope="module", params=[(bundled("crickets"), 1), (AWKWARD["falling"], 2)], ids=["line", "curve"]
)
def played(request):
    dataset, degree = request.param
    return dataset, degree, moments(Predict, dataset, training=Training(degree=degree))


def words(dataset, **options):
    brief = Brief(dataset, Training(**options), size=(320, 180))
    return {beat.sentence: beat.words for beat in plan(Predict, brief).beats}


def drawn(moment, kind):
    return moment.values(moment.scene.plot, moment.of(kind)[0][0].points)


def assert_bars_show(moment, costs):
    bars = moment.of(ScoreBar)
    shown = [numbers_in(value.text)[0] for *_, value in bars]
    assert shown == pytest.approx(costs, rel=THREE_FIGURES)
    first, second = (np.ptp(bar.points[:, 0]) for _, bar, _ in bars)
    assert first / second == pytest.approx(costs[0] / costs[1], rel=THREE_FIGURES)
    assert first / second == pytest.approx(shown[0] / shown[1])


def test_the_fit_sees_four_fifths_and_is_scored_on_the_rest(played):
    dataset, degree, seen = played
    (x, y), (new_x, new_y) = drawn(seen["fit"], Dots), drawn(seen["test"], Unseen)
    assert len(new_x) == round(len(dataset) / 5)
    np.testing.assert_allclose(np.sort([*y, *new_y]), np.sort(dataset.y))
    fit, (along, heights) = np.polynomial.Polynomial.fit(x, y, degree), drawn(seen["fit"], Curve)
    np.testing.assert_allclose(heights, fit(along))
    assert_bars_show(seen["baseline"], [np.mean((new_y - guess) ** 2) for guess in (fit(new_x), y.mean())])


def test_the_refit_is_scored_on_every_row(played):
    dataset, degree, seen = played
    fit = np.polynomial.Polynomial.fit(dataset.x, dataset.y, degree)
    cost = np.mean((dataset.y - fit(dataset.x)) ** 2)
    assert_bars_show(seen["explains_most"], [cost, dataset.y.var()])
    assert numbers_in(seen["explains_most"].words) == [round(100 * (1 - cost / dataset.y.var()))]


@pytest.mark.parametrize("name", ["answer", "beyond"])
def test_answers_come_from_the_fit_to_every_row(played, name):
    dataset, degree, seen = played
    moment, fit = seen[name], np.polynomial.Polynomial.fit(dataset.x, dataset.y, degree)
    asked, answer = numbers_in(moment.words)
    assert (asked > dataset.x.max()) == (name == "beyond")
    assert answer == pytest.approx(fit(asked), rel=THREE_FIGURES)
    assert moment.values(moment.scene.plot, moment.of(Query)[0][-1].points) == pytest.approx(
        (asked, fit(asked))
    )


def test_the_other_curves_agree_on_the_data_and_part_beyond_it(played):
    dataset, _, seen = played
    moment = seen["warning"]
    x, y = moment.values(moment.scene.plot, [marks[0].points for marks in moment.of(Curve)])
    spread = np.ptp(y, axis=0) / np.ptp(dataset.y)
    assert spread[x[0] <= dataset.x.max()].max() < 1e-9
    assert spread[-1] > 1


def test_the_printed_equation_gives_the_printed_answer():
    moment = moments(Predict, AWKWARD["falling"])["beyond"]
    start = moment.texts.index("ŷ = ")
    slope, intercept = numbers_in("".join(moment.texts[start : start + 5]))
    asked, answer = numbers_in(moment.words)
    assert round(slope * asked + intercept) == answer


@pytest.mark.parametrize("options", [{}, {"degree": 3}, {"no_intercept": True}])
def test_the_answer_is_the_one_that_closes_the_film(options):
    brief = linked(Brief(bundled("crickets"), Training(**options), size=(320, 180)), closes=True)
    said = {beat.name.partition("_")[0]: beat.words for beat in plan(Predict, brief).beats}
    assert numbers_in(said["answer"]) == numbers_in(said["closing"])[1:]


@pytest.mark.parametrize(
    ("dataset", "names"),
    [
        (bundled("crickets"), {"model_wins_few", "explains_most"}),
        (bundled("diabetes"), {"model_wins", "explains_some"}),
        (bundled("diabetes", "age"), {"mean_wins", "explains_little"}),
        (AWKWARD["perfect"], {"model_wins", "explains_all"}),
        (AWKWARD["constant"], {"neither_wins_few", "explains_nothing"}),
    ],
)
def test_the_verdict_follows_the_outcome(dataset, names):
    assert names <= words(dataset).keys()


def test_a_line_through_the_origin_may_lose_to_the_mean():
    assert "explains_less" in words(AWKWARD["falling"], no_intercept=True)


def test_two_rows_cannot_be_split():
    with pytest.raises(SceneError, match="at least 3 rows"):
        words(Dataset(np.array([1.0, 2]), np.array([3.0, 5])))
