"""The line on which the rows are seen to pull."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.rounding import multiple_of, round_unit
from fitreel.core.studies.shared.knobs import Knobs


def low_line(knobs: Knobs) -> Floats:
    """A round line under most of the dots, so that both pulls are plain."""
    drops = knobs.problem.y_size * np.array([0.35, 0.75 / knobs.leverage])
    return np.array(
        [
            multiple_of(round_unit(drop), best - drop)
            for best, drop in zip(knobs.problem.best, drops, strict=True)
        ]
    )
