"""A PowerPoint deck: one slide a beat, whose clip starts by itself and rests on its result."""

import re
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from uuid import UUID

import pptx
from bidi import get_base_level
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.presentation import Presentation
from pptx.slide import Slide as Page
from pptx.text.text import TextFrame
from pptx.util import Emu

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Deck, Slide

_WIDTH, _HEIGHT = Emu(12_192_000), Emu(6_858_000)  # PowerPoint's own 16:9
_LONGEST_PROPERTY = 255
_OFFICE_2010 = "http://schemas.microsoft.com/office/powerpoint/2010/main"
_SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
_DECORATIVE = """
<extLst xmlns="http://schemas.openxmlformats.org/drawingml/2006/main">
  <ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}">
    <decorative xmlns="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/>
  </ext>
</extLst>"""
# PowerPoint reads _x0041_ as "A", unless it is split between two runs.
_INSIDE_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


def write_pptx(path: Path, deck: Deck) -> None:
    presentation = pptx.Presentation()
    _widen(presentation)
    _colour(presentation, deck)
    _describe(presentation, deck)
    layout = presentation.slide_layouts.get_by_name("Title Only")
    timing = Template((ASSETS / "timing.xml").read_text(encoding="utf-8"))
    sections = _add_section_list(presentation)
    for section in deck.sections:
        members = _add_section(sections, section.title)
        for title, slide in section.titled_slides():
            page = presentation.slides.add_slide(layout)
            _write(page.shapes.title.text_frame, title, deck.language)
            _write(page.notes_slide.notes_text_frame, slide.words, deck.language)
            _add_clip(page, slide, slide.words or title, timing)
            etree.SubElement(members, f"{{{_OFFICE_2010}}}sldId", id=str(page.slide_id))
    _list_notes_master(presentation)
    presentation.save(str(path))


def _add_clip(page: Page, slide: Slide, alt: str, timing: Template) -> None:
    """Cover the slide, title included, with the clip's first frame, and that with the clip.

    Previews and print show the clip's poster, which is its finished picture. A slide show would flash that
    too, so there the clip stays hidden for the moment that it needs to start.
    """
    box = Emu(0), Emu(0), _WIDTH, _HEIGHT
    first = page.shapes.add_picture(str(slide.first), *box)
    first.name = "First frame"
    (properties,) = first.element.xpath(".//p:cNvPr")
    del properties.attrib["descr"]
    properties.append(parse_xml(_DECORATIVE))

    # Given a path, python-pptx would take the clip's suffix and name from it.
    with slide.clip.open("rb") as file:
        clip = page.shapes.add_movie(file, *box, str(slide.poster), "video/mp4")
    clip.name = "Clip"
    clip.element.xpath(".//p:cNvPr")[0].set("descr", printable(alt))
    page.element.replace(page.element.find(qn("p:timing")), parse_xml(timing.substitute(clip=clip.shape_id)))


def _write(frame: TextFrame, text: str, language: str) -> None:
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


def _widen(presentation: Presentation) -> None:
    """The built-in template is 4:3. Its layouts must still fit, for slides that a lecturer adds."""
    size = presentation.element.sldSz
    stretch = _WIDTH / size.cx
    size.cx, size.cy = _WIDTH, _HEIGHT
    del size.attrib["type"]
    for template in (presentation.slide_master, *presentation.slide_layouts):
        for frame in template.element.xpath(".//p:sp//a:xfrm"):
            frame.x, frame.cx = round(frame.x * stretch), round(frame.cx * stretch)


def _colour(presentation: Presentation, deck: Deck) -> None:
    master = presentation.slide_master
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor.from_string(deck.background[1:])
    for colour in master.element.xpath(".//a:schemeClr[@val='tx1']"):
        colour.tag = qn("a:srgbClr")
        colour.set("val", deck.ink[1:])


def _describe(presentation: Presentation, deck: Deck) -> None:
    """Replace the template's own author, dates and thumbnail."""
    properties = presentation.core_properties
    properties.title = printable(deck.title)[:_LONGEST_PROPERTY]
    properties.language = deck.language
    properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    package = presentation.part.package
    package.drop_rel(
        package.relate_to(package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL), RELATIONSHIP_TYPE.THUMBNAIL)
    )


def _add_section_list(presentation: Presentation) -> etree._Element:
    extensions = etree.SubElement(presentation.element, qn("p:extLst"))
    extension = etree.SubElement(extensions, qn("p:ext"), uri=_SECTIONS)
    return etree.SubElement(extension, f"{{{_OFFICE_2010}}}sectionLst", nsmap={"p14": _OFFICE_2010})


def _add_section(sections: etree._Element, title: str) -> etree._Element:
    """Returns the new section's list of slides."""
    identity = f"{{{UUID(int=len(sections), version=4)}}}".upper()
    section = etree.SubElement(sections, f"{{{_OFFICE_2010}}}section", name=printable(title), id=identity)
    return etree.SubElement(section, f"{{{_OFFICE_2010}}}sldIdLst")


def _list_notes_master(presentation: Presentation) -> None:
    """python-pptx adds the notes master to the file but leaves it out of the presentation's list."""
    relation = presentation.part.relate_to(presentation.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = etree.Element(qn("p:notesMasterIdLst"))
    etree.SubElement(masters, qn("p:notesMasterId"), {qn("r:id"): relation})
    presentation.element.sldMasterIdLst.addnext(masters)
