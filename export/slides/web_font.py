"""A font cut down to the letters that a page uses."""

from pathlib import Path

import uharfbuzz as hb

_OPTICAL_SIZE = 18  # as in the pictures, at any size of window


def subset(font: Path, letters: str) -> tuple[bytes, str]:
    """The font, and its weights as CSS gives them."""
    face = hb.Face(hb.Blob.from_file_path(str(font)))
    wanted, weights = hb.SubsetInput(), "normal"
    wanted.unicode_set.update(set(map(ord, letters)))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    for axis in face.axis_infos:
        if axis.tag == "wght":
            weights = f"{axis.min_value:g} {axis.max_value:g}"
        elif axis.tag == "opsz":
            wanted.pin_axis_location(face, axis.tag, _OPTICAL_SIZE)
    return hb.subset(face, wanted).blob.data, weights
