from dataclasses import replace

import manim
import numpy as np
import pytest
from PIL import Image

from fitreel.data.catalog import bundled
from fitreel.scenes import scene_class
from fitreel.scenes.base import LessonScene
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.camera import StageCamera
from fitreel.stage.engine.cues import READING_RATE
from fitreel.stage.engine.play import draw_frames, plan, watch

BRIEF = Brief(bundled("crickets"), size=(480, 270), fps=4)


def every_frame(scene):
    return {index: range(beat.frames) for index, beat in enumerate(plan(scene, BRIEF).beats)}


@pytest.mark.parametrize("name", ["road", "surface"])
def test_redrawing_what_changed_gives_the_frame_that_a_fresh_camera_draws(name):
    differences = []

    def compare(scene, beat, frame):
        fresh = StageCamera(BRIEF.size, BRIEF.fps, BRIEF.theme.background)
        for camera in (fresh, scene.renderer.camera):
            camera.capture_mobjects(scene.mobjects)
        differences.append(np.abs(fresh.pixel_array.astype(int) - scene.renderer.camera.pixel_array).max())

    watch(scene_class(name), BRIEF, every_frame(scene_class(name)), compare)
    assert max(differences) <= 24  # an edge pixel's share of ink may round differently under a clip


def test_nothing_changes_outside_the_boxes_that_a_frame_reports():
    kept, holds = np.zeros((270, 480, 4), np.uint8), []

    def follow(frame):
        for left, top, right, bottom in frame.changed:
            assert not any(side % 2 for side in (left, top, right, bottom))
            kept[top:bottom, left:right] = frame.pixels[top:bottom, left:right]
        assert np.array_equal(kept, frame.pixels)
        holds.append(not frame.changed)

    draw_frames(scene_class("descent"), BRIEF, every_frame(scene_class("descent")), follow)
    assert 0.1 < np.mean(holds) < 0.9


def test_a_beat_drawn_alone_equals_the_same_beat_in_the_whole_scene():
    scene, whole, alone = scene_class("radio"), [], []
    wanted = every_frame(scene)
    draw_frames(scene, BRIEF, wanted, lambda frame: frame.beat == 5 and whole.append(frame.pixels.copy()))
    draw_frames(scene, BRIEF, {5: wanted[5]}, lambda frame: alone.append(frame.pixels.copy()))
    assert np.array_equal(whole, alone)


def test_manims_own_mobjects_are_drawn_in_their_colours_and_end_where_they_were_sent():
    class Plain(LessonScene):
        sentences = {"move": "A square moves."}

        def construct(self):
            square = manim.Square(1, fill_color="#FF8000", fill_opacity=1)
            with self.beat("move", hold=0):
                self.play(square.animate.shift(2 * manim.RIGHT), run_time=3)

    last = []
    draw_frames(Plain, BRIEF, {0: {11}}, lambda frame: last.append(frame.pixels.copy()))
    assert last[0][135, 240 + 67].tolist() == [255, 128, 0, 255]
    assert last[0][135, 240].tobytes() == bytes.fromhex(BRIEF.theme.background[1:] + "FF")


def test_manims_image_is_drawn(tmp_path):
    Image.new("RGB", (40, 40), "#FF8000").save(tmp_path / "logo.png")

    class Branded(LessonScene):
        sentences = {"logo": "Our logo."}

        def construct(self):
            with self.beat("logo"):
                self.play(manim.FadeIn(manim.ImageMobject(tmp_path / "logo.png").scale(8)))

    last = []
    draw_frames(Branded, BRIEF, {0: {BRIEF.fps}}, lambda frame: last.append(frame.pixels.copy()))
    assert last[0][135, 240].tolist() == [255, 128, 0, 255]


def test_with_a_voice_the_motion_slows_to_stay_with_its_words():
    scene = scene_class("descent")
    read = plan(scene, BRIEF).beats[5]
    seconds = 1.5 * len(read.words) / READING_RATE
    spoken = replace(BRIEF, captions=False, speech={read.name: seconds})

    def moving_frames(brief):
        steps = set()
        watch(scene, brief, {5: range(1000)}, lambda playing, *_: steps.add(playing.playback.step()))
        return len(steps)

    assert plan(scene, spoken).beats[5].frames / BRIEF.fps >= seconds
    assert moving_frames(spoken) == pytest.approx(1.5 * moving_frames(BRIEF), abs=2)
