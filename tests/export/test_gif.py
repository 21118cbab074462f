import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence
from sample_film import BACKGROUND, SIZE, WHOLE, decoded, flat, place_of_square, psnr, sliding

from fitreel.export.pictures.gif import GifWriter

THEME = ["#10141C", "#FFD166", "#FF7A6B", "#11141C"]


def drawn(frames, fps=25):
    writer = GifWriter(SIZE, fps, THEME)
    for pixels, changed in frames:
        writer.write(pixels, changed)
    return writer


def played(writer, path, every=1):
    writer.save(path, every)
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = [
            (np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)
        ]
    return [picture for picture, _ in frames], [delay for _, delay in frames]


def bowl(turn):
    """A shaded disc in thousands of colours."""
    y, x = np.mgrid[-1:1:180j, -1.78:1.78:320j]
    height, light = np.hypot(x, y)[..., None], 0.8 + 0.25 * (x * np.cos(turn) + y * np.sin(turn))[..., None]
    pixels = flat(BACKGROUND)
    pixels[..., :3] = np.where(height < 0.8, light * ((23, 149, 156) + height * (115, -80, 16)), BACKGROUND)
    return pixels


def test_flat_art_is_exact_in_two_decoders(tmp_path):
    places = range(0, 60, 6)
    expected = [pixels[..., :3].copy() for pixels, _ in sliding(places)]
    pictures, _ = played(drawn(sliding(places)), tmp_path / "loop.part")
    assert np.array_equal(pictures, expected)
    assert np.array_equal(
        [frame.to_ndarray(format="rgb24") for frame in decoded(tmp_path / "loop.part")], expected
    )


def test_gradients_are_close_and_theme_colours_stay_exact_beside_them(tmp_path):
    frames = [bowl(turn / 5) for turn in range(8)]
    frames[3][0, :2, :3] = (17, 20, 28), (255, 209, 102)
    pictures, _ = played(drawn((frame, WHOLE) for frame in frames), tmp_path / "loop")
    assert psnr(pictures, np.array(frames)[..., :3]) > 45
    assert np.array_equal(pictures[3][:10], frames[3][:10, :, :3])


def test_a_small_brief_mark_keeps_its_hue(tmp_path):
    frames = [flat(BACKGROUND) for _ in range(200)]
    frames[77][50:52, 50:52, :3] = (40, 220, 90)
    pictures, _ = played(drawn((frame, WHOLE) for frame in frames), tmp_path / "loop")
    assert abs(pictures[1][50, 50].astype(int) - (40, 220, 90)).max() <= 4


@pytest.mark.parametrize(("fps", "every"), [(20, 1), (25, 1), (25, 3), (30, 1), (60, 1), (120, 1)])
def test_delays_are_playable_and_sum_to_the_length(tmp_path, fps, every):
    places = [*range(0, 2 * fps, 2), *[280] * 3 * fps]
    pictures, delays = played(drawn(sliding(places), fps), tmp_path / "loop", every)
    assert sum(delays) == 4000
    assert min(delays) >= 20
    for picture, start in zip(pictures[:-1], np.cumsum([0, *delays]), strict=False):
        assert places.index(place_of_square(picture)) / fps == pytest.approx(start / 1000, abs=0.0051)


def test_the_result_is_kept_and_held_even_when_frames_are_dropped(tmp_path):
    writer = drawn(sliding(range(0, 16, 2)))
    for every, places in (3, [0, 6, 12, 14]), (1, list(range(0, 16, 2))):
        pictures, delays = played(writer, tmp_path / "loop", every)
        assert list(map(place_of_square, pictures)) == places
        assert delays[-1] >= 1000


def test_only_what_changed_is_kept_and_written(tmp_path):
    tracemalloc.start()
    writer = drawn(sliding(range(0, 280, 2)))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 140 * flat(BACKGROUND).nbytes / 5
    writer.save(tmp_path / "loop")
    with Image.open(tmp_path / "loop") as gif:
        gif.seek(5)
        assert gif.dispose_extent == (8, 40, 42, 72)
