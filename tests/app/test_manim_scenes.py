"""A user's scene with Manim's text, updaters and sound in it, through workers of both kinds."""

import subprocess
import sys
import wave
from pathlib import Path

import av
import numpy as np
import pytest

import fitreel
from fitreel.pipeline import workers

SCENE = """
import numpy as np
from manim import *
from fitreel.stage import LessonScene

class Mine(LessonScene):
    sentences = {"one": "", "two": "", "three": ""}

    def construct(self):
        print("a scene may print")
        dot = Dot(radius=0.3).add_updater(lambda dot, dt: dot.shift(dt * np.random.normal(size=3)))
        self.add(dot, TracedPath(dot.get_center))
        for name in self.sentences:
            with self.beat(name, hold=0):
                self.play(Write(Text(name).to_edge(UP)), run_time=1)
"""
SOUNDING = """
from fitreel.stage import LessonScene

class Beeps(LessonScene):
    sentences = {"one": "", "two": ""}

    def construct(self):
        with self.beat("one", hold=0):
            self.wait(1)
            self.add_sound("beep", time_offset=0.5)
            self.wait(1)
        with self.beat("two", hold=0):
            self.wait(2)
"""


def test_the_film_is_the_same_for_any_workers_and_leaves_nothing(small, monkeypatch):
    Path("mine.py").write_text(SCENE)

    def film(jobs):
        return fitreel.render("mine.py", out="a.mp4", jobs=jobs, no_cache=True, **small).path.read_bytes()

    films = [film(1), film(3)]
    monkeypatch.setattr(workers, "CAN_FORK", False)
    assert len({*films, film(2), film(1)}) == 1
    assert sorted(path.name for path in Path().iterdir()) == ["a.mp4", "a.srt", "a.vtt", "mine.py"]


def test_a_script_needs_no_main_guard_where_workers_are_not_forked(frames_of):
    ending = """
import fitreel, fitreel.pipeline.workers
fitreel.pipeline.workers.CAN_FORK = False
open("runs", "a").write("once")
fitreel.render(Mine, out="a.mp4", jobs=2, size="320x180", fps=5)
"""
    Path("script.py").write_text(SCENE + ending)
    subprocess.run([sys.executable, "script.py"], check=True, capture_output=True)
    assert (Path("runs").read_text(), len(frames_of("a.mp4"))) == ("once", 15)


def test_a_longer_beat_redraws_the_later_ones_that_an_updater_reaches(small):
    Path("mine.py").write_text(SCENE)
    Path("longer.toml").write_text(
        'version = 1\n[sentences.mine]\none = "Words that take some time to read."'
    )
    fitreel.render("mine.py", out="a.mp4", **small)
    films = (
        fitreel.render("mine.py", out="a.mp4", lesson="longer.toml", no_cache=cold, **small)
        for cold in (False, True)
    )
    assert len({film.path.read_bytes() for film in films}) == 1


def beep(hertz):
    with wave.open("beep.wav", "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(
            (9000 * np.sin(2 * np.pi * hertz * np.arange(22_050) / 22_050)).astype("<i2").tobytes()
        )


def test_an_added_sound_plays_on_time_across_beats_and_follows_its_file(small):
    Path("beeps.py").write_text(SOUNDING)
    with pytest.raises(fitreel.SceneError, match="no such file"):
        fitreel.render("beeps.py", out="a.mp4", **small)
    for hertz in (440, 700):
        beep(hertz)
        with av.open(fitreel.render("beeps.py", out="a.mp4", **small).path) as film:
            samples = np.concatenate([frame.to_ndarray()[0] for frame in film.decode(audio=0)])
        loud = np.flatnonzero(np.abs(samples) > 0.05) / 48_000
        assert (loud[0], loud[-1]) == pytest.approx((1.5, 2.5), abs=0.01)
        assert np.abs(np.fft.rfft(samples)).argmax() * 48_000 / len(samples) == pytest.approx(hertz, abs=1)
    Path("beep.wav").write_text("no sound")
    with pytest.raises(fitreel.SceneError, match="cannot be read as sound"):
        fitreel.render("beeps.py", out="a.mp4", **small)
