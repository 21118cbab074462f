"""The film against the frames that were drawn, while the bowl turns."""

import numpy as np
import pytest
from sample_film import decoded, psnr
from tables import CRICKETS

from fitreel.export.video.mp4 import write_mp4
from fitreel.export.video.quality import QUALITIES
from fitreel.export.video.segment import SegmentWriter
from fitreel.scenes import scene_class
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, plan

CUT = 40


@pytest.fixture(scope="module", params=[(640, 360), (270, 480)], ids=["wide", "upright"])
def turning(request):
    scene, brief, frames = scene_class("surface"), Brief(CRICKETS, size=request.param), []
    beat = [each.name for each in plan(scene, brief).beats].index("map")
    draw_frames(scene, brief, {beat: range(64)}, lambda frame: frames.append(frame.pixels.copy()))
    return frames


def luma_psnr(frames, quality, folder):
    height, width, _ = frames[0].shape
    segments = {folder / "first": frames[:CUT], folder / "second": frames[CUT:]}
    for path, part in segments.items():
        with SegmentWriter(path, (width, height), 30, QUALITIES[quality]) as writer:
            for pixels in part:
                writer.write(pixels, [(0, 0, width, height)])
    write_mp4(folder / "film", list(segments), 30)
    return [
        psnr((read.to_ndarray()[:height] - 16.0) * 255 / 219, drawn[..., :3] @ [0.2126, 0.7152, 0.0722])
        for read, drawn in zip(decoded(folder / "film"), frames, strict=True)
    ]


@pytest.mark.parametrize(("quality", "least"), [("draft", 36), ("standard", 38), ("high", 48)])
def test_quality_holds_and_does_not_pulse_even_at_a_cut(turning, tmp_path, quality, least):
    decibels = luma_psnr(turning, quality, tmp_path)
    assert min(decibels) > least
    assert abs(np.diff(decibels)).max() < 3
