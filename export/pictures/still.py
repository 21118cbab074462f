"""Single pictures, and contact sheets of many."""

import math
from collections.abc import Iterable
from pathlib import Path

import fontpkg
import imageio.v3 as imageio
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fitreel.export.pixels import Pixels

THUMBNAIL_WIDTH = 640
FEWEST_COLUMNS = 4
GAP = 8
LABEL_HEIGHT = 28
LABEL_SIZE = 17


def write_png(path: Path, pixels: Pixels) -> None:
    # On flat art, higher levels take twice as long to save a tenth of the bytes.
    imageio.imwrite(path, straight(pixels), extension=".png", compress_level=3)


def straight(pixels: Pixels) -> Pixels:
    """As picture files hold them: not premultiplied, and without alpha if they are opaque."""
    if pixels[..., 3:].min(initial=255) == 255:
        return pixels[..., :3]
    return np.asarray(
        Image.frombytes("RGBa", (pixels.shape[1], pixels.shape[0]), pixels.tobytes()).convert("RGBA")
    )


def write_thumbnail(path: Path, pixels: Pixels) -> None:
    picture = Image.fromarray(pixels).convert("RGB")
    picture.thumbnail((THUMBNAIL_WIDTH, THUMBNAIL_WIDTH), reducing_gap=1)
    write_png(path, np.asarray(picture))


def write_sheet(path: Path, thumbnails: Iterable[tuple[str, Path]]) -> None:
    """A grid of labelled thumbnails, in reading order."""
    font = ImageFont.truetype(fontpkg.path("Inter"), LABEL_SIZE)
    cells = [_cell(label, thumbnail, font) for label, thumbnail in thumbnails]
    columns = min(len(cells), max(FEWEST_COLUMNS, math.isqrt(len(cells) // 2)))
    width, height = cells[0].width + GAP, cells[0].height + GAP
    sheet = Image.new("RGB", (GAP + columns * width, GAP + math.ceil(len(cells) / columns) * height), "gray")
    for place, cell in enumerate(cells):
        row, column = divmod(place, columns)
        sheet.paste(cell, (GAP + column * width, GAP + row * height))
    write_png(path, np.asarray(sheet))


def _cell(label: str, thumbnail: Path, font: ImageFont.FreeTypeFont) -> Image.Image:
    picture = Image.fromarray(imageio.imread(thumbnail))
    cell = Image.new("RGB", (picture.width, picture.height + LABEL_HEIGHT), "white")
    cell.paste(picture)
    middle = picture.height + LABEL_HEIGHT / 2
    ImageDraw.Draw(cell).text((GAP, middle), " ".join(label.split()), fill="black", font=font, anchor="lm")
    return cell
