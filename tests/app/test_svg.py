"""The SVG painter against the pixel painter, through a real browser."""

import io
from pathlib import Path
from xml.etree import ElementTree

import imageio.v3 as imageio
import manim as m
import numpy as np
import pytest
from PIL import Image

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


@pytest.mark.parametrize(("scene", "size"), [("descent", (640, 360)), ("scaling", (360, 640))])
def test_a_transparent_svg_lets_through_what_the_png_does(scene, size, browser):
    Path("logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2" fill="red"/></svg>'
    )
    look = {"size": size, "transparent": True, "logo": "logo.svg", "footer": "Mine", "jobs": 1}
    svg, png = (fitreel.render(scene, out=out, **look).path for out in ("a.svg", "a.png"))
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(svg.absolute().as_uri())
    shown, drawn = (
        np.asarray(Image.open(each).convert("RGBa").reduce(4), int)
        for each in (io.BytesIO(page.screenshot(omit_background=True)), png)
    )
    page.close()
    assert 0.3 < (drawn[..., 3] == 0).mean() < 0.97
    assert (np.abs(shown - drawn).max(axis=-1) > 50).sum() < 20
