"""How a drawn picture is handed to a writer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows of RGBA, premultiplied
Size = tuple[int, int]  # width, height
Box = tuple[int, int, int, int]  # left, top, right, bottom; all even, right and bottom excluded


def bounds(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
