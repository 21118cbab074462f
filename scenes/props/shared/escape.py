"""Drawing a run that blows up."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.layout import Region


def until_gone(route: Floats, area: Region) -> Floats:
    """The route, up to two points past its last one inside the area.

    A run that blows up goes on crossing the picture from far outside, which would only paint it over.
    """
    inside = np.flatnonzero(area.holds(route))
    return route[: int(inside.max(initial=0)) + 3]
