"""What a GIF and a WebP share, read back by Pillow and by a browser's decoder."""

import base64

import numpy as np
import pytest
from PIL import Image, ImageSequence
from sample_film import SIZE, WHOLE, sliding

from fitreel.export.pictures.gif import GifWriter
from fitreel.export.pictures.webp import WebpWriter

THEME = ["#10141C", "#FFD166"]
DECODE = """async ([text, type]) => {
    const data = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    const decoder = new ImageDecoder({data, type});
    await decoder.tracks.ready; await decoder.completed;
    const track = decoder.tracks.selectedTrack, frames = [];
    for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
        const {image} = await decoder.decode({frameIndex});
        const pen = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
        pen.drawImage(image, 0, 0);
        frames.push([[...pen.getImageData(0, 50, image.displayWidth, 1).data], image.duration / 1000]);
    }
    return [track.repetitionCount === Infinity, frames];
}"""


def played(path):
    with Image.open(path) as loop:
        assert loop.info["loop"] == 0
        frames = [
            (np.array(each.convert("RGBA")), each.info["duration"]) for each in ImageSequence.Iterator(loop)
        ]
    return np.array([picture for picture, _ in frames]), [delay for _, delay in frames]


def clear_frames():
    """A solid block and a half-clear one move over nothing, past one that stands still. Then all go."""
    frames = np.zeros((7, *SIZE[::-1], 4), np.uint8)
    frames[:5, 30:70, 101:121] = 16, 20, 28, 255
    for step in range(5):
        frames[step, 41:61, 3 + 45 * step : 30 + 45 * step] = 255, 209, 102, 255
        frames[step, 41:61, 300 - 7 * step : 310 - 7 * step] = 128, 0, 64, 128
    frames[6, 50, 7] = 255, 209, 102, 255
    return frames


def test_a_webp_holds_flat_art_exactly_and_keeps_time(tmp_path):
    places = [*range(1, 60, 3), *[99] * 70]
    writer, expected = WebpWriter(SIZE, 30, THEME), []
    for pixels, changed in sliding(places):
        writer.write(pixels, changed)
        expected.append(pixels.copy())
    writer.save(tmp_path / "loop")
    pictures, delays = played(tmp_path / "loop")
    assert np.array_equal(pictures, expected[:21])
    assert (sum(delays), set(delays[:-1])) == (3000, {30, 40})


@pytest.mark.parametrize(
    ("kind", "writer", "half"),
    [
        ("webp", lambda: WebpWriter(SIZE, 25, THEME), (255, 0, 127, 128)),
        ("gif", lambda: GifWriter(SIZE, 25, THEME, matte="#10141C"), (136, 10, 78, 255)),
    ],
)
def test_what_moves_over_nothing_leaves_no_trail(kind, writer, half, tmp_path, browser):
    writer, expected, path = writer(), clear_frames(), tmp_path / f"loop.{kind}"
    for pixels in expected:
        writer.write(pixels, WHOLE)
    writer.save(path)
    expected[expected[..., 3] == 128] = half
    pictures, delays = played(path)
    assert np.abs(pictures * (pictures[..., 3:] > 0) - expected.astype(int)).max() <= 1

    page = browser.new_page()
    page.goto(path.as_uri())
    forever, frames = page.evaluate(DECODE, [base64.b64encode(path.read_bytes()).decode(), f"image/{kind}"])
    page.close()
    assert forever
    assert [delay for _, delay in frames] == delays == [40] * 6 + [2000]
    assert np.abs(np.reshape([row for row, _ in frames], (7, -1, 4)) - expected[:, 50]).max() <= 2


@pytest.mark.parametrize("writer", [GifWriter, WebpWriter])
def test_a_picture_that_never_moves_is_one_frame(writer, tmp_path):
    writer, still = writer(SIZE, 25, THEME), clear_frames()[0]
    writer.write(still, WHOLE)
    writer.open_on_result(3)
    writer.save(tmp_path / "loop")
    pictures, _ = played(tmp_path / "loop")
    assert (len(pictures), pictures[0, 50, 10].tolist()) == (1, [255, 209, 102, 255])
