import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from tables import AWKWARD, PLAIN
from watching import moments, numbers_in, read_number

from fitreel.core.dataset import Column, Dataset
from fitreel.core.errors import SceneError
from fitreel.core.training import Training
from fitreel.data.catalog import bundled
from fitreel.scenes.predict import Predict
from fitreel.scenes.props.predict.scores import Guesses
from fitreel.scenes.props.shared.query import Answer
from fitreel.scenes.world.equation import Equation
from fitreel.scenes.world.mean_square import MeanSquare
from fitreel.stage.frame.look import em
from fitreel.stage.series import Curve
from fitreel.stage.text import Maths


@pytest.fixture(scope="module", params=PLAIN, ids=["crickets", "falling"])
def shown(request):
    return request.param, moments(Predict, request.param)


def test_a_small_table_leaves_each_row_out_in_turn(shown):
    table, seen = shown
    rows = table.x[:, None], table.y
    guesses = [
        cross_val_predict(model, *rows, cv=LeaveOneOut()) for model in (LinearRegression(), DummyRegressor())
    ]
    assert seen["baseline"].after("cost") == pytest.approx(
        [np.mean((table.y - each) ** 2) for each in guesses], rel=5e-3
    )
    drawn = seen["test_each"].on_scatter(seen["test_each"].of(Guesses)[0][0].points)[1]
    assert_allclose(np.sort(drawn[:, 1]), np.sort(guesses[0]))
    ours, theirs = (np.ptp(marks[-1].points[:, 0]) ** 2 for marks in seen["baseline"].of(MeanSquare))
    assert ours / theirs == pytest.approx(np.divide(*seen["baseline"].after("cost")), rel=0.01)


def test_a_large_table_is_fitted_on_four_fifths_and_scored_on_the_rest():
    table = bundled("diabetes")
    moment = moments(Predict, table)["test"]
    x, y = moment.on_scatter(moment.of(Guesses)[0][0].points[:, 0])
    hidden = moment.scene.fits[0].unseen
    assert_allclose([x, y], [table.x[hidden], table.y[hidden]])
    assert len(hidden) == round(len(table) / 5)
    assert_allclose(moment.line, np.polyfit(np.delete(table.x, hidden), np.delete(table.y, hidden), 1))
    assert moment.after("cost") == pytest.approx([np.mean((y - np.polyval(moment.line, x)) ** 2)], rel=5e-3)


def test_the_score_on_seen_rows_is_extra_and_is_called_no_test(shown):
    table, seen = shown
    assert numbers_in(seen["explains_most"].words) == [round(100 * np.corrcoef(table.x, table.y)[0, 1] ** 2)]
    assert "no test" in seen["explains_most"].words
    assert "explains_most" not in moments(Predict, table, extras=())


def test_the_answer_is_the_largest_thing_written(shown):
    table, moment = shown[0], shown[1]["answer"]
    (asked, said), large = numbers_in(moment.words), moment.of(Answer)[0][0]
    assert (
        read_number(large.text)
        == said
        == pytest.approx(np.polyval(np.polyfit(table.x, table.y, 1), asked), rel=5e-3)
    )
    assert large.size > 2 * em("title")


def test_the_other_curves_agree_on_the_data_and_part_beyond_it(shown):
    table, moment = shown[0], shown[1]["warning"]
    x, y = moment.on_scatter(np.array([marks[0].points for marks in moment.of(Curve)]))
    inside = x[0] <= table.x.max()
    assert_allclose(y[:, inside], np.polyval(np.polyfit(table.x, table.y, 1), x[:, inside]))
    assert np.ptp(y[:, -1]) > np.ptp(table.y)


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("first", [0, 1985, 1.8e9])
def test_the_equation_in_the_datas_units_gives_the_answer(degree, first):
    x = first + np.arange(30.0)
    dataset = Dataset(x, 340 + 1.5 * (x - first) + np.sin(x), Column("Year"))
    seen = moments(Predict, dataset, fps=1, training=Training(degree=degree))
    asked, said = numbers_in(seen.get("answer", seen.get("answer_again")).words)
    sums = "".join(
        mark.text for mark in seen["units"].of(Equation)[0] if isinstance(getattr(mark, "text", ""), Maths)
    )
    assert sums or degree == 4 or (degree, first) == (2, 1.8e9)  # one too long to read is left out
    if sums:
        sums = sums.partition("=")[2].replace(",", "").replace("×10", "e")
        sums = re.sub(r"(?<=[x)])[²³⁴]", lambda power: f"**{power[0]}", sums).translate(
            str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
        )
        assert eval(re.sub(r"(?<=\d) ?(?=[x(])", "*", sums), {"x": asked}) == pytest.approx(said, abs=0.5)


@pytest.mark.parametrize(
    ("dataset", "options", "keys"),
    [
        (bundled("diabetes"), {}, {"model_wins", "explains_some"}),
        (bundled("diabetes", "age"), {}, {"mean_wins", "explains_little"}),
        (AWKWARD["perfect"], {}, {"model_wins", "explains_all"}),
        (AWKWARD["constant"], {}, {"neither_wins", "explains_nothing"}),
        (AWKWARD["falling"], {"no_intercept": True}, {"mean_wins", "explains_less"}),
        (Dataset(np.array([1.0, 1, 1, 1, 5]), np.arange(5.0)), {}, {"split"}),
    ],
)
def test_the_verdict_follows_the_outcome(dataset, options, keys):
    assert keys <= moments(Predict, dataset, fps=1, training=Training(**options)).keys()


def test_two_rows_cannot_be_split():
    with pytest.raises(SceneError, match="at least 3 rows"):
        moments(Predict, Dataset(np.array([1.0, 2]), np.array([3.0, 5])))
