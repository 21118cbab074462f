"""The SVG painter against the pixel painter, through a real browser."""

from pathlib import Path
from xml.etree import ElementTree

import imageio.v3 as imageio
import manim as m
import numpy as np
import pytest

import fitreel
from fitreel.stage import Label, LessonScene, appear

TEXT = "</g><script>alert('x')</script> & 🍅"


class Mixed(LessonScene):
    labels = {"title": TEXT}
    sentences = {"all": ""}

    def construct(self):
        picture = (
            m.ImageMobject(np.full((4, 4, 4), (140, 70, 0, 255), np.uint8))
            .scale_to_fit_height(1)
            .shift(2 * m.LEFT)
        )
        shapes = (
            m.Annulus(0.4, 0.8, color=m.BLUE),
            m.Text("Manim").shift(m.DOWN * 1.5),
            m.Circle(0.5).shift(2 * m.RIGHT),
        )
        with self.beat("all"):
            self.play(
                appear(picture, *shapes, Label("turned", (0, 1.3)).rotate(0.3)), self.view.go_to((0, 0), 1.5)
            )


EXAMPLE = Path(__file__).parents[2] / "examples/four_valleys.py"


@pytest.mark.parametrize(
    "scene", ["road", "surface", "gradient", EXAMPLE, Mixed], ids=lambda scene: str(scene)[-16:]
)
def test_a_browser_draws_the_svg_as_the_png_is_drawn(scene, browser):
    svg, png = (fitreel.render(scene, out=out, size="960x540", jobs=1).path for out in ("a.svg", "a.png"))
    page = browser.new_page(viewport={"width": 960, "height": 540})
    page.goto(svg.absolute().as_uri())
    # Level lines lie on whole pixels in only one of the two, so pixels are compared in blocks.
    shown, drawn = (
        imageio.imread(each, mode="RGB").reshape(135, 4, 240, 4, 3).mean(axis=(1, 3))
        for each in (page.screenshot(), png)
    )
    page.close()
    assert (np.abs(drawn - drawn[0, 0]).max(axis=-1) > 40).sum() > 1000
    assert (np.abs(shown - drawn).max(axis=-1) > 40).sum() < 20


def test_users_text_stays_text():
    elements = list(ElementTree.parse(fitreel.render(Mixed, out="a.svg").path).iter())
    assert TEXT in [each.get("aria-label") for each in elements]
    assert not any("script" in each.tag for each in elements)
