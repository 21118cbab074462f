"""python-pptx's built-in template in the deck's shape, colours and font, for slides that a lecturer adds."""

import pptx
from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.presentation import Presentation

from fitreel.export.printable import printable
from fitreel.export.slides.deck import Deck, Palette

_SHORTER_SIDE = 6_858_000  # as in PowerPoint's own 16:9 and 4:3
_TYPE_SCALE = 0.65  # brings the template's 44-point titles near those of the deck


def themed(deck: Deck) -> Presentation:
    presentation = pptx.Presentation()
    _reshape(presentation, deck.size)
    _set_theme(presentation, deck)
    (titles,) = presentation.slide_master.element.xpath("//p:titleStyle/a:lvl1pPr")
    titles.set("algn", "l")
    titles.find(qn("a:defRPr")).set("b", "1")
    return presentation


def _reshape(presentation: Presentation, pixels: tuple[int, int]) -> None:
    size = presentation.element.sldSz
    width, height = (round(_SHORTER_SIDE * side / min(pixels)) for side in pixels)
    across, down = width / size.cx, height / size.cy
    size.cx, size.cy = width, height
    del size.attrib["type"]
    for template in (presentation.slide_master, *presentation.slide_layouts):
        for frame in template.element.xpath(".//p:sp//a:xfrm"):
            frame.x, frame.cx = round(frame.x * across), round(frame.cx * across)
            frame.y, frame.cy = round(frame.y * down), round(frame.cy * down)
        for style in template.element.xpath(".//a:defRPr[@sz > 1800]"):
            style.set("sz", str(max(1600, int(round(int(style.get("sz")) * _TYPE_SCALE, -2)))))


def _set_theme(presentation: Presentation, deck: Deck) -> None:
    master, palette = presentation.slide_master, deck.palette
    # A theme lists its dark and light colours, and the master says which of them is the ground.
    ground, ink = ("dk", "lt") if _is_dark(palette) else ("lt", "dk")
    roles = {"bg1": f"{ground}1", "bg2": f"{ground}2", "tx1": f"{ink}1", "tx2": f"{ink}2"}
    master.element.find(qn("p:clrMap")).attrib.update(roles)
    colours = {roles.get(role, role): colour for role, colour in scheme(palette).items()}

    part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme = etree.fromstring(part.blob)
    for slot in theme.find(".//{*}clrScheme"):
        slot[:] = [etree.Element(qn("a:srgbClr"), val=colours[etree.QName(slot).localname][1:])]
    for face in theme.iterfind(".//{*}fontScheme/*/{*}latin"):
        face.set("typeface", printable(deck.font.family))
    for named in (theme, *theme.iter("{*}clrScheme", "{*}fontScheme")):
        named.set("name", "fitreel")
    part.blob = etree.tostring(theme, encoding="UTF-8", standalone=True)


def scheme(palette: Palette) -> dict[str, str]:
    """The colours by the names that a slide calls them."""
    return {
        "tx1": palette.ink,
        "tx2": palette.quiet,
        "bg1": palette.background,
        "bg2": palette.panel,
        **{f"accent{number}": accent for number, accent in enumerate(palette.accents, 1)},
        "hlink": palette.accents[0],
        "folHlink": palette.accents[4],
    }


def _is_dark(palette: Palette) -> bool:
    return sum(bytes.fromhex(palette.background[1:])) < sum(bytes.fromhex(palette.ink[1:]))
