"""Every scene in frames of other shapes, and under other notations."""

import re

import numpy as np
import pytest
from rotation import in_rotation
from tables import AWKWARD, CRICKETS
from watching import brief_for, moments

from fitreel.core.errors import SceneError
from fitreel.scenes import DEFAULT_LESSON, SUMMARIES, scene_class
from fitreel.scenes.links import linked
from fitreel.scenes.world.tags import Tag
from fitreel.stage.engine.faults import drawn_text
from fitreel.stage.engine.headings import Caption
from fitreel.stage.engine.play import draw_frames, inspect, plan, watch
from fitreel.stage.frame.brand import Brand
from fitreel.stage.frame.layout import PX, Layout, frame_of
from fitreel.stage.type.notation import NOTATIONS

SHAPES = {"9:16": (180, 320), "4:5": (180, 225), "1:1": (180, 180), "4:3": (240, 180), "21:9": (420, 180)}
UPRIGHT, FOOTER = SHAPES["9:16"], Brand(footer="Statistics for biology")
USES = {
    "film": {},
    "slide": {"captions": False, "heading": True, "notation": NOTATIONS["beta"]},
    "gif": {"captions": False, "heading": True, "compact": True},
    "footer": {"brand": FOOTER, "notation": NOTATIONS["theta"], "earlier": ()},
    "bare": {"captions": False, "bare": True},
}
every_scene = pytest.mark.parametrize("name", SUMMARIES)


def in_the_film(name, dataset=CRICKETS, **brief):
    """The scene and its brief, with the film's opening before the first and its closing after the last."""
    scene = scene_class(name)
    return scene, linked(brief_for(scene, dataset, fps=1, **brief), name == "data", name == "predict")


def ends_of(scene, brief):
    return {index: {beat.frames - 1} for index, beat in enumerate(plan(scene, brief).beats)}


@pytest.mark.parametrize(("name", "shape", "use"), in_rotation(SUMMARIES, SHAPES, USES, one_in=13))
def test_no_layout_faults_in_any_shape(name, shape, use):
    assert inspect(*in_the_film(name, size=SHAPES[shape], **USES[use])) == []


@pytest.mark.sweep
@every_scene
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("table", AWKWARD)
def test_no_layout_faults_on_any_table_in_any_shape(name, shape, table):
    try:
        assert inspect(*in_the_film(name, AWKWARD[table], size=SHAPES[shape])) == []
    except SceneError:
        assert table in ("three-rows", "constant", "repeated")


@pytest.mark.sweep
@pytest.mark.parametrize("name", DEFAULT_LESSON)
@pytest.mark.parametrize("size", [(180, 270), (180, 240), (214, 180), (216, 180), (270, 180), (360, 180)])
def test_no_layout_faults_in_the_shapes_between(name, size):
    assert inspect(*in_the_film(name, size=size)) == []


@every_scene
def test_the_picture_fills_an_upright_frame(name):
    scene, brief = in_the_film(name, size=UPRIGHT, **USES["bare"])
    extents = []

    def measure(frame):
        inked = (frame.pixels != frame.pixels[-1, 0]).any(axis=2)
        extents.append([np.ptp(places) for places in np.nonzero(inked)])

    draw_frames(scene, brief, ends_of(scene, brief), measure)
    # A wide picture that was shrunk to fit would be a third of the frame high.
    height, width = np.median(extents, axis=0) / UPRIGHT[::-1]
    assert height > 0.55
    assert width > 0.8


@pytest.mark.parametrize(("name", "heading"), in_rotation(SUMMARIES, [False, True], one_in=2))
def test_upright_words_are_large_and_keep_out_of_what_a_phone_covers(name, heading):
    scene, brief = in_the_film(name, size=UPRIGHT, brand=FOOTER, captions=not heading, heading=heading)
    marks = []

    def read(playing, *_):
        marks.extend(mark for _, mark in drawn_text(playing.mobjects, playing.view.matrix))

    watch(scene, brief, ends_of(scene, brief), read)
    assert FOOTER.footer in {mark.text for mark in marks}
    assert min(mark.size for mark in marks) / PX > 35.9
    assert min(960 - mark.bounds.top / PX for mark in marks) >= 0.1 * 1920
    assert min(960 + mark.bounds.bottom / PX for mark in marks) >= 0.15 * 1920


def test_upright_the_plot_stands_over_the_bowl_and_can_be_read():
    moment = moments(scene_class("surface"), CRICKETS, size=UPRIGHT, fps=1)["roll_converged"]
    world = moment.scene.world
    dots = moment.marks[world.dots][0].points
    x, y = moment.values(world.scatter, dots)
    assert x == pytest.approx(CRICKETS.x, abs=0.01)
    assert y == pytest.approx(CRICKETS.y, abs=0.01)
    assert np.ptp(dots[:, 0]) / PX > 700
    (cost,) = (marks[0] for marks in moment.of(Tag) if marks[0].text.startswith("cost"))
    assert cost.bounds.top < dots[:, 1].min()


def test_an_upright_caption_breaks_between_its_sentences():
    moment = moments(scene_class("surface"), CRICKETS, size=UPRIGHT, fps=1)["bowl"]
    _plate, *lines = moment.of(Caption)[0]
    assert [line.text for line in lines] == ["They make a bowl.", "Each ring is one level of cost."]


@pytest.mark.parametrize("shape", SHAPES)
def test_without_heading_and_captions_the_stage_takes_their_room(shape):
    layout = Layout.of(frame_of(SHAPES[shape]), captions=False, compact=False, heading=False)
    assert layout.stage.height > 0.89 * layout.safe.height
    assert (layout.safe == layout.frame) == (shape != "9:16")


@every_scene
def test_another_notation_leaves_no_m_or_c(name):
    seen = moments(scene_class(name), CRICKETS, fps=1, earlier=(), notation=NOTATIONS["beta"]).values()
    texts = [text for moment in seen for text in (moment.words, *moment.texts)]
    assert [text for text in texts if re.search(r"(?<![\w'])[mc]x?(?!\w)", text)] == []
    assert any("β₁" in text for text in texts) or "knobs" not in scene_class(name).needs
