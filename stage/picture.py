"""An author's picture, such as a logo, fitted into a region."""

import numpy as np
from PIL import Image

from fitreel.stage.frame.brand import InputFile
from fitreel.stage.frame.layout import Region
from fitreel.stage.marks import Raster, picture_over
from fitreel.stage.text import Anchor, anchor_shares
from fitreel.stage.type.outlines import premultiplied


def picture_in(room: Region, file: InputFile, anchor: Anchor = "center") -> Raster:
    """As large as fits, and never stretched."""
    pixels = premultiplied(np.asarray(Image.open(file.path).convert("RGBA")))
    size = np.array(pixels.shape[1::-1])
    size = size * min(room.width / size[0], room.height / size[1])
    shares = anchor_shares(anchor)
    return picture_over(Region.around(room.at(*shares) + size * (0.5 - np.array(shares)), *size), pixels)
