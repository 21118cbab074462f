"""A slide's finished picture in fewer bytes."""

from io import BytesIO
from pathlib import Path

from PIL import Image


def as_jpeg(poster: Path, longest_side: int, container: str = "JPEG") -> bytes:
    """Colour is kept at full resolution, for the sake of thin lines. The container may also be "PDF"."""
    with Image.open(poster) as original:
        picture = original.convert("RGB")
    picture.thumbnail((longest_side, longest_side))
    file = BytesIO()
    picture.save(file, container, quality=90, subsampling="4:4:4", optimize=True)
    return file.getvalue()
