import numpy as np
import pytest

from fitreel.core.models.polynomial import Polynomial
from fitreel.data.catalog import bundled


@pytest.fixture(scope="session")
def crickets():
    data = bundled("crickets")
    return Polynomial(data.x, data.y)


@pytest.fixture(params=range(12))
def table(request):
    """Seeded x and y of size about 1: even, bell-shaped, skewed or repeated x, and every kind of trend."""
    seed = request.param
    random = np.random.default_rng(seed)
    rows = random.integers(12, 200)
    shapes = [
        random.uniform(-1, 2, rows),
        random.normal(size=rows),
        random.lognormal(size=rows),
        np.arange(rows) % 7.0,
    ]
    x = shapes[seed % 4]
    return x, 1 + random.normal() * x + [0.01, 0.5, 5][seed % 3] * random.normal(size=rows)
