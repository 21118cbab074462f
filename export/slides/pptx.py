"""A PowerPoint deck: one slide a beat, whose clip starts by itself and rests on its result."""

from datetime import UTC, datetime
from pathlib import Path
from string import Template
from uuid import UUID

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.presentation import Presentation
from pptx.shapes.base import BaseShape
from pptx.slide import Slide as Page
from pptx.util import Emu

from fitreel.export.printable import printable
from fitreel.export.slides.deck import ASSETS, Clip, Deck, Slide
from fitreel.export.slides.pptx_template import themed
from fitreel.export.slides.pptx_text import add_passage, write

_LONGEST_PROPERTY = 255
_OFFICE_2010 = "http://schemas.microsoft.com/office/powerpoint/2010/main"
_SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
_DECORATIVE = """
<extLst xmlns="http://schemas.openxmlformats.org/drawingml/2006/main">
  <ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}">
    <decorative xmlns="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/>
  </ext>
</extLst>"""


def write_pptx(path: Path, deck: Deck) -> None:
    presentation = themed(deck)
    _describe(presentation, deck)
    sections = _add_section_list(presentation)
    for section in deck.sections:
        members = _add_section(sections, section.title)
        for slide in section.slides:
            page = _add_page(presentation, slide, section.title, deck)
            etree.SubElement(members, f"{{{_OFFICE_2010}}}sldId", id=str(page.slide_id))
    _list_notes_master(presentation)
    presentation.save(str(path))


def _add_page(presentation: Presentation, slide: Slide, scene: str, deck: Deck) -> Page:
    page = presentation.slides.add_slide(presentation.slide_layouts.get_by_name("Title Only"))
    size = presentation.element.sldSz.cx, presentation.element.sldSz.cy
    picture: BaseShape
    if slide.clip:
        picture = _add_clip(page, slide.clip, slide.poster, size)
    else:
        picture = page.shapes.add_picture(str(slide.poster), Emu(0), Emu(0), *size)
    picture.element.xpath(".//p:cNvPr")[0].set("descr", printable(slide.words or scene))
    for passage in slide.passages:
        add_passage(page, passage, deck, size)
    if (title := page.shapes.title) and not title.text:
        # It stays under the picture, and names the slide in the outline and to a screen reader.
        write(title.text_frame, scene, deck.language)
    write(page.notes_slide.notes_text_frame, slide.words, deck.language)
    return page


def _add_clip(page: Page, clip: Clip, poster: Path, size: tuple[Emu, Emu]) -> BaseShape:
    """Cover the slide with the clip's first frame, and that with the clip.

    Previews and print show the clip's poster, which is its finished picture. A slide show would flash that
    too, so there the clip stays hidden for the moment that it needs to start.
    """
    box = Emu(0), Emu(0), *size
    first = page.shapes.add_picture(str(clip.first), *box)
    first.name = "First frame"
    (properties,) = first.element.xpath(".//p:cNvPr")
    del properties.attrib["descr"]
    properties.append(parse_xml(_DECORATIVE))

    # Given a path, python-pptx would take the clip's suffix and name from it.
    with clip.file.open("rb") as file:
        movie = page.shapes.add_movie(file, *box, str(poster), "video/mp4")
    movie.name = "Clip"
    timing = Template((ASSETS / "timing.xml").read_text(encoding="utf-8"))
    filled = timing.substitute(clip=movie.shape_id, milliseconds=round(1000 * clip.seconds))
    page.element.replace(page.element.find(qn("p:timing")), parse_xml(filled))
    return movie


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
