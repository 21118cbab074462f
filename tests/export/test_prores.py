import av
import numpy as np
import pytest
from sample_film import BACKGROUND, SIZE, WHOLE, YELLOW, place_of_square, sliding

from fitreel.export.video.mov import write_mov
from fitreel.export.video.prores import ProResWriter


def footage(path, frames, fps=30, **options):
    with ProResWriter(path, SIZE, fps, **options) as writer:
        for pixels, changed in frames:
            writer.write(pixels, changed)
    return path


def frames_of(path):
    with av.open(path) as file:
        return list(file.decode(video=0))


def rgba(frame):
    """BT.709 in limited range, worked out from the standard's constants. FFmpeg decodes to 12 bits."""
    luma, blue, red, *alpha = (
        np.frombuffer(plane, np.uint16).reshape(frame.height, -1)[:, : frame.width] / 16
        for plane in frame.planes
    )
    luma, blue, red = (luma - 16) / 219, (blue - 128) / 224 * 1.8556, (red - 128) / 224 * 1.5748
    green = -(0.2126 * red + 0.0722 * blue) / 0.7152
    return 255 * np.dstack([luma + red, luma + green, luma + blue, *(each * 16 / 4095 for each in alpha)])


@pytest.mark.parametrize("fps", [1, 25, 60])
def test_holds_are_stored_once_and_play_at_a_constant_rate(tmp_path, fps):
    beats = [[10], [20, 22, *[24] * 9], [*[50] * 5, 60]]
    segments = [footage(tmp_path / str(number), sliding(beat), fps) for number, beat in enumerate(beats)]
    assert [len(frames_of(segment)) for segment in segments] == [1, 3, 2]
    write_mov(tmp_path / "film", segments, fps)
    frames = frames_of(tmp_path / "film")
    assert [place_of_square(rgba(frame)) for frame in frames] == np.concatenate(beats).tolist()
    assert [frame.pts * frame.time_base * fps for frame in frames] == list(range(18))
    with av.open(tmp_path / "film") as file:
        assert file.streams[0].average_rate == file.streams[0].base_rate == fps


def test_it_is_4444_in_bt709_and_keeps_thin_coloured_lines(tmp_path):
    write_mov(tmp_path / "film", [footage(tmp_path / "beat", sliding([0, 100]))], 30)
    *_, (drawn, _) = sliding([0, 100])
    frame, data = frames_of(tmp_path / "film")[-1], (tmp_path / "film").read_bytes()
    assert (frame.colorspace, frame.color_primaries, frame.color_trc, frame.color_range) == (1, 1, 1, 1)
    assert data[4:12] == b"ftypqt  " and b"ap4h" in data and b"colrnclc\0\1\0\1\0\1" in data
    assert abs(rgba(frame) - drawn[..., :3]).max() < 6
    assert abs(rgba(frame)[[10, 56], [10, 116]] - [BACKGROUND, YELLOW]).max() < 1


def test_alpha_is_straight_and_runs_from_clear_to_opaque(tmp_path):
    alpha = np.repeat([0, 64, 128, 200, 255], 64)
    pixels = np.tile((np.outer(alpha, [*YELLOW, 255]) / 255).round().astype(np.uint8), (SIZE[1], 1, 1))
    write_mov(tmp_path / "film", [footage(tmp_path / "beat", [(pixels, WHOLE)], transparent=True)], 30)
    (frame,) = frames_of(tmp_path / "film")
    data = (tmp_path / "film").read_bytes()
    assert data[data.rindex(b"ap4h") + 78 :][:2] == b"\0\x20"  # the depth by which editors know of alpha
    read = rgba(frame)[90, 32::64]
    assert read[:, 3] == pytest.approx(alpha[::64], abs=0.2)
    assert read[[0, -1], 3].tolist() == [0, 255]
    assert abs(read[1:, :3] - YELLOW).max() < 3
