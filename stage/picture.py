"""An author's picture, such as a logo, fitted into a region."""

import numpy as np

from fitreel.stage.frame.brand import InputFile
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.picture_file import pixels_of, shape_of
from fitreel.stage.marks import Raster, picture_over
from fitreel.stage.text import Anchor, anchor_shares


def picture_in(room: Region, file: InputFile, anchor: Anchor = "center") -> Raster:
    """As large as fits, and never stretched."""
    shape, shares = np.array(shape_of(file)), anchor_shares(anchor)
    size = shape * min(room.width / shape[0], room.height / shape[1])
    place = Region.around(room.at(*shares) + size * (0.5 - np.array(shares)), *size)
    return picture_over(place, pixels_of(file, *(max(round(side / PX), 1) for side in size)), file=file)
