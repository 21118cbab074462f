"""Four houses: a data set small enough to score by eye."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.models.polynomial import Polynomial

# Placed so that the walks to the road through the far house are whole numbers.
EAST, NORTH = np.array([1.0, 5.6, 7.4, 10.2]), np.array([1.3, 3.22, 5.58, 3.14])
FAR = 2  # the house that stands apart


def rival_roads() -> Floats:
    """The intercept and slope of the best road for the three near houses, and of its parallel through the far one."""
    three = Polynomial(np.delete(EAST, FAR), np.delete(NORTH, FAR))
    intercept, slope = three.coefficients(three.best)
    return np.array([[intercept, slope], [NORTH[FAR] - slope * EAST[FAR], slope]])
