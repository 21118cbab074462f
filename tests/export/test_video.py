import av
import numpy as np
import pytest
from sample_film import BACKGROUND, SIZE, WHOLE, decoded, flat, place_of_square, rgb, segment, sliding

from fitreel.export.video.yuv import YuvPicture


def test_stream_is_high_profile_and_tagged_bt709(tmp_path):
    with av.open(segment(tmp_path / "beat.part", sliding([0, 2, 4]))) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "High", "yuv420p")
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)


def test_flat_colours_survive_at_first_and_after_a_fade(tmp_path):
    first, last = np.random.default_rng(0).integers(256, size=(2, 3, 5, 4))

    def tiles(share):
        return (first + share * (last - first)).round().astype(np.uint8).repeat(60, 0).repeat(64, 1)

    frames = decoded(segment(tmp_path / "beat", ((tiles(min(step / 20, 1)), WHOLE) for step in range(40))))
    for frame, colors in (frames[0], first), (frames[-1], last):
        assert abs(rgb(frame)[30::60, 32::64] - colors[..., :3]).max() <= 3


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_holds_and_motion_plays_frame_for_frame(tmp_path, seed):
    random = np.random.default_rng(seed)
    stays = random.choice([1, 1, 1, 1, 2, 17, 18, 33, 50], 20)
    places = np.repeat(2 * random.permutation(140)[:20], stays).tolist()
    frames = decoded(segment(tmp_path / "beat", sliding(places)))
    assert [frame.pts * frame.time_base * 30 for frame in frames] == list(range(len(places)))
    assert [int(np.argmax(frame.to_ndarray()[56] > 128)) for frame in frames] == places


def test_a_hold_is_still_and_motion_leaves_no_trail(tmp_path):
    frames = decoded(segment(tmp_path / "beat", sliding([*range(0, 240, 6), *[240] * 60])))
    assert all(np.array_equal(frame.to_ndarray(), frames[-1].to_ndarray()) for frame in frames[-40:])
    assert place_of_square(rgb(frames[-1])) == 240
    assert abs(rgb(frames[-1])[:128, :224] - BACKGROUND).max() <= 3


def test_the_same_frames_give_the_same_bytes_however_changes_are_reported(tmp_path):
    places = [*range(0, 40, 2), *[40] * 30]
    boxed = segment(tmp_path / "boxed", sliding(places))
    whole = segment(tmp_path / "whole", ((pixels, WHOLE) for pixels, _ in sliding(places)))
    assert boxed.read_bytes() == whole.read_bytes()


def test_boxes_convert_exactly_as_the_whole_picture_does():
    random = np.random.default_rng(0)
    pixels, patched, whole = flat(BACKGROUND), YuvPicture(SIZE), YuvPicture(SIZE)
    patched.update(pixels, WHOLE)
    for _ in range(100):
        left, top = (2 * random.integers([160, 90])).tolist()
        width, height = (2 * random.choice([1, 2, 3, 5, 9, 40], 2)).tolist()
        patch = pixels[top : top + height, left : left + width, :3]
        patch[...] = random.integers(256, size=patch.shape)
        patched.update(pixels, [(left, top, left + patch.shape[1], top + patch.shape[0])])
        whole.update(pixels, WHOLE)
        assert np.array_equal(patched.frame.to_ndarray(), whole.frame.to_ndarray())


@pytest.mark.parametrize(("size", "fps"), [((854, 480), 25), ((1920, 1080), 60), ((162, 90), 1)])
def test_holds_work_at_any_size_and_rate(tmp_path, size, fps):
    frames = decoded(segment(tmp_path / "beat", [(flat((200, 40, 90), size), ())] * 3, fps, size))
    assert [frame.pts * frame.time_base * fps for frame in frames] == [0, 1, 2]
    assert abs(rgb(frames[-1]) - (200, 40, 90)).max() <= 3
