import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from fitreel.core.errors import DataError
from fitreel.core.sampling import sample_rows, split_rows
from fitreel.core.studies.shared.holdout import hold_out, sweep_degrees


def test_a_sample_is_seeded_ordered_and_without_repeats():
    sample = sample_rows(10**7, 400, seed=1)
    assert len(sample) == 400
    assert (np.diff(sample) > 0).all()
    assert np.array_equal(sample, sample_rows(10**7, 400, seed=1))
    assert not np.array_equal(sample, sample_rows(10**7, 400, seed=2))
    assert list(sample_rows(3, 400, seed=1)) == [0, 1, 2]


@pytest.mark.parametrize(("rows", "held"), [(3, 1), (15, 3), (442, 88)])
def test_a_split_holds_out_a_fifth(rows, held):
    seen, unseen = split_rows(rows, seed=0)
    assert len(unseen) == held
    assert sorted([*seen, *unseen]) == list(range(rows))


def test_two_rows_cannot_be_split():
    with pytest.raises(DataError, match="at least 3 rows"):
        split_rows(2, seed=0)


def test_errors_on_both_sides_of_the_split_match_numpy(table):
    x, y = table
    for held in [hold_out(x, y, seed=4), *sweep_degrees(x, y, split_rows(len(x), 4)[0], highest=4)]:
        errors = y - Polynomial.fit(x[held.seen], y[held.seen], held.degree)(x)
        assert held.seen_cost == pytest.approx(np.mean(errors[held.seen] ** 2))
        assert held.unseen_cost == pytest.approx(np.mean(errors[held.unseen] ** 2))
        assert held.mean_cost == pytest.approx(np.mean((y[held.unseen] - y[held.seen].mean()) ** 2))


@pytest.mark.parametrize("intercept", [True, False])
def test_a_sweep_ends_with_the_curve_that_threads_every_seen_point(intercept):
    random = np.random.default_rng(0)
    x, y = 2000 + random.uniform(0, 30, 22), random.normal(size=22)
    sweep = sweep_degrees(x, y, np.arange(18), highest=20, intercept=intercept)
    last = sweep[-1]
    assert [held.degree for held in sweep] == list(range(1, 19 - intercept))
    assert_allclose(last.fit.predict(x[last.seen]), y[last.seen], atol=1e-10)
    assert (np.diff([held.seen_cost for held in sweep]) <= 0).all()


@pytest.mark.parametrize("seed", range(10))
def test_the_only_different_x_is_always_seen(seed):
    assert 4 in hold_out(np.array([8.0, 8, 8, 8, 19]), np.arange(5.0), seed).seen
