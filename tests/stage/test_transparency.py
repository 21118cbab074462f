from dataclasses import replace

import manim
import numpy as np
import pytest

from fitreel.data.catalog import bundled
from fitreel.scenes import scene_class
from fitreel.stage import LessonScene, appear
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.play import draw_frames, plan

BRIEF = Brief(bundled("crickets"), size=(480, 270), fps=4)


class Foreign(LessonScene):
    sentences = {"all": "A square over a picture."}

    def construct(self):
        picture = manim.ImageMobject(np.full((4, 4, 4), (140, 70, 0, 128), np.uint8)).scale_to_fit_height(3)
        with self.beat("all"):
            self.play(appear(picture, manim.Square(fill_opacity=0.5).shift(manim.RIGHT)), run_time=4)


def frames(scene, brief):
    wanted = {
        index: {beat.frames // 3, beat.frames - 1} for index, beat in enumerate(plan(scene, brief).beats)
    }
    drawn = []
    draw_frames(scene, brief, wanted, lambda frame: drawn.append(frame.pixels.astype(float)))
    return np.array(drawn)


@pytest.mark.parametrize("name", ["candidates", "squares", "brute-force", None])
def test_over_any_backdrop_it_is_the_picture_drawn_on_that_background(name):
    scene = scene_class(name) if name else Foreign
    clear = frames(scene, replace(BRIEF, transparent=True))
    on_green = frames(scene, replace(BRIEF, theme=replace(BRIEF.theme, background="#004000")))
    over_green = clear[..., :3] + (1 - clear[..., 3:] / 255) * (0, 0x40, 0)
    assert (clear[..., 3] == 0).mean() > 0.4
    assert (np.abs(over_green - on_green[..., :3]).max(axis=-1) > 6).mean() < 1e-4
