"""How close a file is to the frames that were drawn, and what the encoder alone costs."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageSequence

from fitreel.export.video.segment import SegmentWriter
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, plan
from fitreel.stage.engine.record import Frame
from fitreel.stage.engine.scene import BeatScene

BT709 = {"dst_colorspace": "itu709", "dst_color_range": "MPEG"}


def each_frame(scene: type[BeatScene], brief: Brief, sink: Callable[[Frame], object]) -> None:
    beats = plan(scene, brief).beats
    draw_frames(scene, brief, {index: range(beat.frames) for index, beat in enumerate(beats)}, sink)


def encode_as_the_peers_do(scene: type[BeatScene], brief: Brief, path: Path) -> None:
    with av.open(path, "w") as film:
        options = {"preset": "medium", "crf": "23"}
        stream = film.add_stream("libx264", brief.fps, options, width=brief.size[0], height=brief.size[1])

        def keep(frame: Frame) -> None:
            picture = av.VideoFrame.from_ndarray(frame.pixels, "rgba").reformat(format="yuv420p", **BT709)
            film.mux(stream.encode(picture))

        each_frame(scene, brief, keep)
        film.mux(stream.encode())


def encoder_seconds(scene: type[BeatScene], brief: Brief, path: Path) -> float:
    """Processor time spent converting and encoding, with the drawing left out."""
    spent = []
    with SegmentWriter(path, brief.size, brief.fps) as writer:

        def keep(frame: Frame) -> None:
            began = time.process_time()
            writer.write(frame.pixels, frame.changed)
            spent.append(time.process_time() - began)

        each_frame(scene, brief, keep)
    return sum(spent)


def video_frames(path: Path) -> Iterator[np.ndarray]:
    with av.open(path) as film:
        for frame in film.decode(video=0):
            yield frame.to_ndarray(format="rgb24", src_colorspace="itu709", interpolation="BICUBIC")


def gif_frames(path: Path, fps: int) -> Iterator[np.ndarray]:
    for frame in ImageSequence.Iterator(Image.open(path)):
        yield from [np.asarray(frame.convert("RGB"))] * round(frame.info["duration"] * fps / 1000)


def psnr(scene: type[BeatScene], brief: Brief, decoded: Iterator[np.ndarray]) -> float:
    """In RGB, over every frame."""
    errors = []

    def compare(frame: Frame) -> None:
        errors.append(np.mean(np.square(frame.pixels[..., :3].astype(np.float32) - next(decoded))))

    each_frame(scene, brief, compare)
    return float(10 * np.log10(255**2 / np.mean(errors)))
