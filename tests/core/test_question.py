import numpy as np
import pytest

from fitreel.core.dataset import Dataset
from fitreel.core.studies.shared.question import asked_x, is_measured


def table_of(x):
    return Dataset(np.array(x, float), np.zeros(len(x)))


@pytest.mark.parametrize(
    ("x", "question"),
    [
        ([1, 2, 3, 17, 18], 3),
        ([1, 2, 4, 5, 6], 3),
        ([0.5, 1, 1, 1.5], 0.8),
        ([-3, 4], 0),
        ([1.1e-6, 1.5e-6], 1.3e-6),
        ([1e9, 1e9 + 2], 1e9 + 1),
        (range(1, 12), 6),
    ],
)
def test_the_question_is_a_round_number_near_the_rows(x, question):
    assert asked_x(table_of(x)) == question
    assert is_measured(table_of(x)) == (question in x)


@pytest.mark.parametrize("seed", range(60))
def test_the_question_lies_among_the_bulk_and_is_whole_if_the_rows_are(seed):
    random = np.random.default_rng(seed)
    rows = random.choice([20, 60, 400, 5000])
    x = (
        random.lognormal(2.5, 1, rows)
        if seed % 3
        else random.normal(30, 3, rows) + 900 * (np.arange(rows) % 2)
    )
    x = x.round(seed % 2 * 2)
    asked = asked_x(table_of(x))
    assert min((x <= asked).mean(), (x >= asked).mean()) >= 0.15
    assert np.abs(x - asked).min() <= x.std() / 3
    assert seed % 2 or asked.is_integer()
