"""An author's picture file, as pixels of any size. A PNG or a JPEG is resampled, and an SVG is drawn afresh."""

import base64
import io
import re
import warnings
from functools import lru_cache
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from fitreel.stage.frame.brand import InputFile

MOST_PIXELS = 64_000_000
MOST_SVG_BYTES = 5_000_000
_SIGNATURES = (b"\x89PNG", b"\xff\xd8")
_SVG = "{http://www.w3.org/2000/svg}"
_NEVER_DRAWN = {f"{_SVG}script", f"{_SVG}foreignObject"}
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g)(;base64)?,(.*)", re.DOTALL)
_STYLE_LINK = re.compile(r"""@import|url\(\s*+["']?+(?!#|data:)""", re.IGNORECASE)
_DRAWING = '#image(bytes(sys.inputs.text), format: "svg", {})'


class Unfit(Exception):
    """Why a picture is not taken, to follow its name."""


@lru_cache(maxsize=32)
def svg_in(file: InputFile) -> str | None:
    """If it is an SVG: a copy that holds no script, and reads nothing outside itself."""
    data = file.path.read_bytes()
    if data.startswith(_SIGNATURES):
        return None
    root = ElementTree.fromstring(data)
    if len(data) > MOST_SVG_BYTES:
        raise Unfit(f"is an SVG of over {MOST_SVG_BYTES / 1e6:g} MB. Simplify it, or save it as a PNG")
    for element in root.iter():
        element[:] = [child for child in element if child.tag not in _NEVER_DRAWN]
        _refuse_links(element)
    return ElementTree.tostring(root, "unicode")


def _refuse_links(element: ElementTree.Element) -> None:
    kind = element.tag.rpartition("}")[2]
    is_linked = kind == "style" and bool(_STYLE_LINK.search(element.text or ""))
    for name, value in element.attrib.items():
        if name.rpartition("}")[2] != "href" or kind == "a":
            is_linked = is_linked or bool(_STYLE_LINK.search(value))
        elif embedded := _EMBEDDED.fullmatch(value):
            _opened(io.BytesIO((base64.b64decode if embedded[1] else unquote_to_bytes)(embedded[2])))
        else:  # an image takes even "#name" for a file's name
            is_linked = is_linked or kind == "image" or not value.startswith("#")
    if is_linked:
        raise Unfit("refers to another file or address. Embed that in it, or save it as a PNG")


def _opened(stream: IO[bytes]) -> Image.Image:
    """Only its header is read."""
    too_large = Unfit(f"has over {MOST_PIXELS / 1e6:g} million pixels. Save a smaller copy")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(stream, formats=("PNG", "JPEG"))
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > MOST_PIXELS:
        raise too_large
    return image


def _drawn(svg: str, sizing: str, **output: Any) -> bytes:
    from fitreel.stage.type.typst_outlines import compiled

    return compiled(_DRAWING.format(sizing), svg, **output)


@lru_cache(maxsize=32)
def shape_of(file: InputFile) -> tuple[float, float]:
    """Its width and height, the right way up."""
    if svg := svg_in(file):
        page = ElementTree.fromstring(_drawn(svg, "height: 1000pt", format="svg"))
        return float(page.attrib["viewBox"].split()[2]), 1000
    with file.path.open("rb") as stream:
        image = _opened(stream)
        is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        return (image.height, image.width) if is_on_its_side else image.size


@lru_cache(maxsize=8)
def pixels_of(file: InputFile, width: int, height: int) -> NDArray[np.uint8]:
    """Premultiplied RGBA."""
    if svg := svg_in(file):
        png = _drawn(svg, f'width: {width}pt, height: {height}pt, fit: "stretch"', format="png", ppi=72)
        return np.array(Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa"))
    with file.path.open("rb") as stream:
        image = _opened(stream)
        image.draft(None, (2 * max(width, height),) * 2)
        image = ImageOps.exif_transpose(image)
    if image.mode == "I;16":  # Pillow would clip it
        image = image.point(lambda level: level / 257)
    pixels = np.array(image.convert("RGBA").convert("RGBa").resize((width, height), Image.Resampling.LANCZOS))
    return np.minimum(pixels, pixels[..., 3:])  # the filter overshoots
