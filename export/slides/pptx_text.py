"""Text that can be edited, standing where the picture would have had it."""

import re
from typing import cast

from bidi import get_base_level
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.shapes.autoshape import Shape
from pptx.shapes.placeholder import LayoutPlaceholder
from pptx.slide import Slide as Page
from pptx.text.text import Font, TextFrame
from pptx.util import Centipoints, Emu

from fitreel.export.printable import printable
from fitreel.export.slides.deck import Deck, Passage
from fitreel.export.slides.pptx_template import scheme

_LEADING = 1.3  # ems, for a passage of one line
_ASCENT = 0.8  # the share of an exact line spacing that lies above the baseline
_SLACK = 0.3  # ems by which a box outgrows its text, lest that be wrapped again or shrunk
_MARGIN = 0.03  # of the slide's width
_ALIGNMENTS = [PP_ALIGN.LEFT, PP_ALIGN.CENTER, PP_ALIGN.RIGHT]
# PowerPoint reads _x0041_ as "A", unless it is split between two runs.
_INSIDE_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


def write(frame: TextFrame, text: str, language: str) -> None:
    (paragraph,) = frame.paragraphs
    for number, line in enumerate(printable(text).split("\n")):
        if number:
            paragraph = frame.add_paragraph()
        if line and get_base_level(line):
            paragraph._p.get_or_add_pPr().set("rtl", "1")
        for piece in _INSIDE_ESCAPE.split(line):
            run = paragraph.add_run()
            run.text = piece
            run.font._element.set("lang", language)


def add_passage(page: Page, passage: Passage, deck: Deck, slide_size: tuple[int, int]) -> None:
    """On top of all that the slide has so far."""
    shape = _shape_for(page, passage.role)
    shape.element.getparent().insert_element_before(shape.element, "p:extLst")
    width, height = slide_size
    lines, em = passage.lines, passage.size * height
    spanned = (lines[-1].baseline - lines[0].baseline) * height
    leading = spanned / (len(lines) - 1) if spanned else _LEADING * em
    room = _room(passage, _SLACK * em / width)
    shape.left, shape.width = (
        Emu(round((lines[0].x - passage.across * room) * width)),
        Emu(round(room * width)),
    )
    shape.top = Emu(round(lines[0].baseline * height - _ASCENT * leading))
    shape.height = Emu(round(spanned + leading + _SLACK * em))

    frame = shape.text_frame
    frame.margin_left = frame.margin_top = frame.margin_right = frame.margin_bottom = Emu(0)
    frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.TOP
    frame.auto_size = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE  # in a wider font it would run into what is under it
    write(frame, passage.text, deck.language)
    for paragraph in frame.paragraphs:
        paragraph.alignment = _ALIGNMENTS[round(2 * passage.across)]
        paragraph.line_spacing = Centipoints(Emu(round(leading)).centipoints)
        for run in paragraph.runs:
            run.font.size, run.font.bold = Emu(round(em)), passage.bold
            _colour(run.font, passage.color, deck)


def _shape_for(page: Page, role: str) -> Shape:
    """The title and the footer are placeholders, which the outline and the footer's dialog know."""
    if role == "title" and (title := page.shapes.title) and not title.text:
        return title
    if role == "footer" and not page.element.xpath(".//p:ph[@type='ftr']"):
        (footer,) = page.slide_layout.element.xpath(".//p:sp[.//p:ph[@type='ftr']]")
        page.shapes.clone_placeholder(LayoutPlaceholder(footer, page.slide_layout))
        return cast(Shape, page.shapes[-1])
    box = page.shapes.add_textbox(Emu(0), Emu(0), Emu(0), Emu(0))
    box.name = role.capitalize()
    return box


def _room(passage: Passage, slack: float) -> float:
    """A paragraph's box keeps its breaks. One line gets more, for a wider font or a longer title."""
    needed, x = max(line.width for line in passage.lines) + slack, passage.lines[0].x
    if len(passage.lines) > 1:
        return needed
    before, after = x - _MARGIN, 1 - _MARGIN - x
    free = [after, 2 * min(before, after), before][round(2 * passage.across)]
    return max(needed, free if passage.role == "title" else min(free, 1.3 * needed))


def _colour(font: Font, colour: str, deck: Deck) -> None:
    """By its name in the theme if it has one, so that it follows a change of theme."""
    if names := [name for name, each in scheme(deck.palette).items() if each == colour]:
        font.color.theme_color = MSO_THEME_COLOR.from_xml(names[0])
    else:
        font.color.rgb = RGBColor.from_string(colour[1:])
