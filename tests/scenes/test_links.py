import numpy as np
import pytest
from tables import AWKWARD
from watching import moments, numbers_in

from fitreel.core.training import Training
from fitreel.scenes.data import Data
from fitreel.scenes.film.links import linked
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import inspect


@pytest.mark.parametrize("options", [{}, {"degree": 2}, {"learning_rate": 50.0}])
def test_the_recap_runs_down_to_the_least_cost(options):
    data, degree = AWKWARD["falling"], options.get("degree", 1)
    seen = moments(Data, data, training=Training(**options), closes=True)
    first, last = (
        next(numbers_in(text)[0] for text in seen[name].texts if text.startswith("cost "))
        for name in ("recap", "closing")
    )
    fit = np.polynomial.Polynomial.fit(data.x, data.y, degree)
    assert first > last == pytest.approx(np.mean((data.y - fit(data.x)) ** 2), rel=5e-3)
    assert "?" in seen["recap"].texts
    assert "?" not in seen["closing"].texts


@pytest.mark.parametrize("table", ["billions", "constant", "dates", "long-names"])
def test_the_opening_and_closing_have_no_layout_faults(table):
    assert inspect(Data, linked(Brief(AWKWARD[table], size=(320, 180), fps=1), opens=True, closes=True)) == []
