"""The moving view, the frame's shape, and parts that pass from scene to scene."""

from dataclasses import replace

import manim as m
import numpy as np
import pytest

from fitreel.data.catalog import bundled
from fitreel.stage import (
    Ball,
    Dial,
    Dots,
    Fill,
    Label,
    LessonScene,
    Region,
    Sketch,
    appear,
    draw,
    focus,
    turn,
)
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, inspect, plan, played

BRIEF = Brief(bundled("crickets"), size=(640, 360), fps=6, captions=False, heading=True)
RED, GREEN = "#FF0000", "#00FF00"


def frames_of(scene, brief=BRIEF):
    found = [[] for _ in plan(scene, brief).beats]
    wanted = dict.fromkeys(range(len(found)), range(10_000))
    draw_frames(scene, brief, wanted, lambda frame: found[frame.beat].append(frame.pixels.astype(int)))
    return found


def patch(frame, channel):
    """The middle and the width of what is strongly red or green, in scene units."""
    rows, columns = np.nonzero((frame[..., channel] > 200) & (frame[..., 2] < 50))
    unit = min(frame.shape[:2]) / 8
    middle = (
        (columns.mean() + 0.5 - frame.shape[1] / 2) / unit,
        (frame.shape[0] / 2 - rows.mean() - 0.5) / unit,
    )
    return (*middle, (np.ptp(columns) + 1) / unit)


def square(at, color):
    return Sketch(lambda: [Fill(Region.around(at() if callable(at) else at, 1, 1).corners, color)])


class Travels(LessonScene):
    labels = {"title": "Travels"}
    sentences = dict.fromkeys(("zoom", "follow", "focus", "home"), "")

    def construct(self):
        across = Dial(2)
        ours = square(lambda: (across(), -1), RED)
        theirs = m.Square(1, color=GREEN, fill_opacity=1, stroke_width=0).move_to([3.5, -1, 0])
        self.add(ours, theirs, Label("left behind", (-5, 0)))
        with self.beat("zoom", hold=0):
            self.play(self.view.go_to(ours, zoom=2))
        with self.beat("follow", hold=0):
            self.play(self.view.follow(ours), run_time=0.1)
            self.play(turn(across, 1))
        with self.beat("focus", hold=0):
            self.play(focus(ours), self.view.fit(ours, theirs, fill=1))
        with self.beat("home", hold=0):
            self.play(focus(), self.view.home())


def test_the_view_pans_zooms_follows_dims_and_comes_home():
    zoom, follow, focused, home = frames_of(Travels)
    stage = played(Travels, BRIEF).layout.stage
    x, y = stage.center
    assert patch(zoom[-1], 0) == pytest.approx((x, y, 2), abs=0.04)
    assert patch(zoom[-1], 1) == pytest.approx((x + 3, y, 2), abs=0.04)
    assert (np.diff([patch(frame, 0)[2] for frame in zoom]) > 0).all()
    assert all(patch(frame, 0) == pytest.approx((x, y, 2), abs=0.04) for frame in follow)
    assert patch(follow[-1], 1)[0] == pytest.approx(x + 5, abs=0.04)
    assert patch(focused[-1], 0)[2] == pytest.approx(stage.width / 3.5, abs=0.04)
    assert focused[-1][200, 550, 1] == pytest.approx(0.2 * 255 + 0.8 * 0x14, abs=2)
    assert [patch(home[-1], 0), patch(home[-1], 1)] == [
        pytest.approx(at, abs=0.04) for at in ((1, -1, 1), (3.5, -1, 1))
    ]
    assert np.abs(zoom[-1][:60] - home[-1][:60]).max() < 8  # the title stays
    assert inspect(Travels, BRIEF) == []


class TwoPlots(LessonScene):
    labels = {"title": "Two plots"}
    sentences = {"both": "The same rows twice, wherever there is room for them in a frame of any shape."}

    def construct(self):
        self.plots = [self.data_plot(room) for room in self.layout.split(1, 1)]
        edge = m.Square(0.4, color=GREEN, fill_opacity=1, stroke_width=0).to_corner(m.DR, buff=0)
        with self.beat("both"):
            self.play(appear(*self.plots, edge), draw(*(Dots(plot, self.x, self.y) for plot in self.plots)))


@pytest.mark.parametrize("size", [(360, 640), (360, 450), (480, 360), (840, 360)])
def test_regions_split_along_the_frames_longer_side(size):
    brief = replace(BRIEF, size=size, captions=True)
    first, second = (plot.region for plot in played(TwoPlots, brief).plots)
    assert first.right < second.left if size[0] > size[1] else first.bottom > second.top
    assert inspect(TwoPlots, brief) == []
    corner = np.array(size) / min(size) * 4 - 0.2
    assert patch(frames_of(TwoPlots, brief)[0][-1], 1) == pytest.approx(
        (corner[0], -corner[1], 0.4), abs=0.04
    )


class First(LessonScene):
    sentences = {"leave": ""}

    def construct(self):
        across = Dial(0)
        self.add(
            self.named("red", square(lambda: (across(), 0), RED)), self.named("green", square((-4, 2), GREEN))
        )
        self.add(Ball((0, -3), "#FFFFFF", 40))
        with self.beat("leave"):
            self.play(turn(across, 3))


class Second(LessonScene):
    sentences = {"go_on": ""}

    def construct(self):
        red = self.take_over("red", lambda: square((-1, 0), RED))
        green = self.named("green", square((-4, -2), GREEN))
        self.add(red, green)
        with self.beat("go_on"):
            self.wait(1)


def test_named_parts_stay_or_morph_and_the_rest_fades():
    ending = frames_of(First)[-1][-1]
    join, own = frames_of(Second, replace(BRIEF, before=lambda: played(First, BRIEF)))
    assert all(patch(frame, 0) == pytest.approx(patch(ending, 0)) for frame in [*join, *own])
    heights = [patch(frame, 1)[1] for frame in [ending, *join, *own]]
    assert (heights[0], heights[-1]) == pytest.approx((2, -2), abs=0.04)
    assert np.diff(heights).min() > -1.3 and np.diff(heights).max() <= 0
    assert join[0][315, 320, 2] > 150 > 40 > join[-1][315, 320, 2]


def test_a_join_starts_from_the_same_picture_when_only_one_scene_has_captions():
    captioned = replace(BRIEF, captions=True)
    join, _ = frames_of(Second, replace(BRIEF, captions=False, before=lambda: played(First, captioned)))
    assert patch(join[0], 0) == pytest.approx(patch(frames_of(First, captioned)[-1][-1], 0), abs=0.02)


def test_alone_a_scene_makes_what_it_would_take_over():
    (own,) = frames_of(Second)
    assert patch(own[-1], 0) == pytest.approx((-1, 0, 1), abs=0.04)
