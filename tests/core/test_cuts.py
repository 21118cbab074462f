import numpy as np
import pytest

from fitreel.core.dataset import Column, Dataset
from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.gradient import Cut, in_scaled_x
from fitreel.core.studies.shared.pivot import Pivot

X, Y = np.array([2001.0, 2003, 2004, 2011]), np.array([3.0, 1, 6, 9])


@pytest.mark.parametrize("knob", [0, 1])
def test_a_cut_is_the_parabola_through_the_costs_along_one_weight(knob):
    cut, u = Cut(in_scaled_x(Polynomial(X, Y)), np.array([4.0, -2]), knob), (X - 2001) / 10
    values = np.array([-1.0, 0, 1])
    lines = [(value, -2) if knob == 0 else (4, value) for value in values]
    parabola = np.polynomial.Polynomial.fit(values, [np.mean((Y - h - r * u) ** 2) for h, r in lines], 2)
    assert cut.derivative == pytest.approx(parabola.deriv()(cut.here))
    assert cut.ends(50) == pytest.approx(tuple((parabola - 50).roots()))


def test_pinned_lines_pass_through_the_centre_and_include_the_best():
    pivot = Pivot(Dataset(X, Y, Column("x"), Column("y")))
    assert pivot.predict(pivot.best, X) == pytest.approx(np.polyval(np.polyfit(X, Y, 1), X))
    assert pivot.cost(3) == pytest.approx(np.var(Y - 3 * X))
    assert pivot.steepest == pytest.approx(Y.std() / X.std())
