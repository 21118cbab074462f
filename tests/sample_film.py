"""Small drawn films for the exporters' tests, and ways to read the written files back."""

import av
import numpy as np

from fitreel.export.video.segment import SegmentWriter

SIZE = (320, 180)
WHOLE = ((0, 0, *SIZE),)
BACKGROUND, YELLOW, RED = (16, 20, 28), (255, 209, 102), (255, 122, 107)


def flat(color, size=SIZE):
    return np.full((size[1], size[0], 4), (*color, 255), np.uint8)


def sliding(places):
    """Frames of a square at each place in turn, above a thin line, drawn over one buffer as the stage does."""
    pixels, before = flat(BACKGROUND), None
    pixels[140:142, 10:310, :3] = RED
    for place in places:
        pixels[40:72, :, :3] = BACKGROUND
        pixels[40:72, place : place + 32, :3] = YELLOW
        if before is None:
            yield pixels, WHOLE
        else:
            yield pixels, () if place == before else tuple((x, 40, x + 32, 72) for x in (before, place))
        before = place


def place_of_square(rgb):
    return int(np.argmax(rgb[56, :, 0] > 128))


def segment(path, frames, fps=30, size=SIZE):
    with SegmentWriter(path, size, fps) as writer:
        for pixels, changed in frames:
            writer.write(pixels, changed)
    return path


def decoded(path):
    """Every frame, from a decoder that stops at any fault in the stream."""
    with av.open(path) as file:
        stream = file.streams.video[0]
        stream.codec_context.options = {"err_detect": "explode+bitstream+compliant"}
        return list(file.decode(stream))


def rgb(frame):
    """BT.709 in limited range, worked out from the standard's constants."""
    luma, blue, red = (
        frame.reformat(format="yuv444p", interpolation="POINT", threads=1).to_ndarray().astype(float)
    )
    luma, blue, red = (luma - 16) / 219, (blue - 128) / 224 * 1.8556, (red - 128) / 224 * 1.5748
    green = -(0.2126 * red + 0.0722 * blue) / 0.7152
    return np.clip(255 * np.dstack([luma + red, luma + green, luma + blue]), 0, 255)


def psnr(first, second):
    return 10 * np.log10(255**2 / np.mean((np.asarray(first, float) - second) ** 2))
