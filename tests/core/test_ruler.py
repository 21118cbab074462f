import numpy as np
import pytest
from numpy.testing import assert_allclose
from tables import CRICKETS, extreme

from fitreel.core.models.polynomial import Polynomial
from fitreel.core.studies.shared.knobs import knobs_for
from fitreel.core.train import train
from fitreel.core.training import Training


@pytest.mark.parametrize("seed", range(60))
def test_the_ruler_is_round_and_leaves_a_valley_that_descent_can_cross(seed):
    table = extreme(seed)
    line = Polynomial(table.x, table.y)
    origin, unit = line.scaling.origin, line.scaling.span
    assert f"{unit:.12e}"[:14] in ("1.000000000000", "2.000000000000", "5.000000000000")
    assert origin / unit == pytest.approx(round(origin / unit), abs=1e-5) or unit == 1
    assert np.linalg.cond(np.vander((table.x - origin) / unit, 2)) ** 2 < 50
    run = train(line, Training())
    assert (run.status, run.learning_rate) == ("converged", float(f"{run.learning_rate:.0e}"))


def test_the_valley_is_the_cost_of_each_m_with_c_held():
    valley, x = knobs_for(CRICKETS, "auto").valley, (CRICKETS.x - 70) / 10
    slopes = np.array([-1.0, 0.5, 3])
    errors = CRICKETS.y - valley.held - np.outer(slopes, x)
    assert_allclose(
        [valley.cost(slopes), valley.steepness(slopes)], [(errors**2).mean(axis=1), -2 * errors @ x / 15]
    )
    assert valley.descend(-1, Training()).weights[-1] == pytest.approx(
        x @ (CRICKETS.y - valley.held) / (x @ x)
    )
