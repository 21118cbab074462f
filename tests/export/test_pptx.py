import posixpath
import shutil
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pptx
import pypdfium2
import pytest
from lxml import etree
from pptx.enum.shapes import MSO_SHAPE_TYPE, PP_PLACEHOLDER
from pptx.enum.text import PP_ALIGN
from sample_deck import (
    ACCENTS,
    AWKWARD_SHOWN,
    DARK,
    END,
    SHAPES,
    SIZE,
    awkward,
    lesson,
    lettered,
    make_deck,
    own_font,
    red,
)

from fitreel.export.slides.pptx import write_pptx


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return lesson(tmp_path_factory.mktemp("clips"))


@pytest.fixture(scope="module")
def path(deck, tmp_path_factory):
    path = tmp_path_factory.mktemp("pptx") / "deck.pptx"
    write_pptx(path, deck)
    return path


@pytest.fixture
def presentation(path):
    return pptx.Presentation(path)


def reopened(folder, deck):
    write_pptx(folder / "deck.part", deck)
    return pptx.Presentation(folder / "deck.part")


def alt_text(page):
    (text,) = page.element.xpath("//p:cNvPr/@descr")
    return text


def sections_of(presentation):
    return {
        section.get("name"): [int(member.get("id")) for member in section.iter("{*}sldId")]
        for section in presentation.element.iter("{*}section")
    }


def test_slides_have_titles_notes_and_alt_text(presentation):
    found = [
        (page.shapes.title.text, page.notes_slide.notes_text_frame.text, alt_text(page))
        for page in presentation.slides
    ]
    assert found == [
        ("The road", "Four houses.", "Four houses."),
        ("The road", "", "The road"),
        ("The road", "One road.", "One road."),
        ("The radio", "Tune in.", "Tune in."),
    ]


def test_a_section_a_scene(presentation):
    ids = [page.slide_id for page in presentation.slides]
    assert sections_of(presentation) == {"The road": ids[:3], "The radio": ids[3:]}


@pytest.mark.parametrize("size", [SIZE, *SHAPES])
def test_each_clip_fills_a_slide_of_its_shape_over_its_first_frame(tmp_path, size):
    presentation = reopened(tmp_path, deck := make_deck(tmp_path, {"Scene": ["One", "Two"]}, size=size))
    whole = (0, 0, presentation.slide_width, presentation.slide_height)
    assert presentation.slide_width * size[1] == presentation.slide_height * size[0]
    for placeholder in (each for layout in presentation.slide_layouts for each in layout.placeholders):
        assert placeholder.left + placeholder.width <= presentation.slide_width
        assert placeholder.top + placeholder.height <= presentation.slide_height
    for page, slide in zip(presentation.slides, deck.slides, strict=True):
        title, first, clip = page.shapes
        video = page.part.related_part(clip.element.xpath(".//a:videoFile/@r:link")[0])
        assert title == page.shapes.title
        assert {(shape.left, shape.top, shape.width, shape.height) for shape in (first, clip)} == {whole}
        assert first.image.blob == slide.clip.first.read_bytes()
        assert clip.poster_frame.blob == slide.poster.read_bytes()
        assert (video.blob, video.partname.ext) == (slide.clip.file.read_bytes(), "mp4")


def test_each_clip_starts_by_itself_and_holds_its_last_frame(presentation):
    for page in presentation.slides:
        call = "//p:cTn[@nodeType='mainSeq']//p:cTn[@presetClass='mediacall']"
        assert page.element.xpath(f"{call}/@nodeType") == ["afterEffect"]
        assert page.element.xpath(f"{call}//p:cond/@delay") == ["0"]
        assert page.element.xpath(f"{call}//p:cmd/@cmd") == ["playFrom(0.0)"]
        assert page.element.xpath(f"{call}//p:cBhvr/p:cTn/@dur") == ["550"]
        begun_by = page.element.xpath(f"{call}/ancestor::p:cTn/p:stCondLst/p:cond[@evt='onBegin']/p:tn/@val")
        assert begun_by == page.element.xpath("//p:cTn[@nodeType='mainSeq']/@id")
        assert page.element.xpath("//p:video//p:cTn/@fill") == ["hold"]
        assert not page.element.xpath("//*[@repeatCount or @nodeType='clickEffect']")
        assert set(page.element.xpath("//p:spTgt/@spid")) == {str(page.shapes[-1].shape_id)}


@pytest.mark.parametrize("make", [lesson, lettered])
def test_nothing_that_powerpoint_would_repair(tmp_path, make):
    presentation, path = reopened(tmp_path, make(tmp_path)), tmp_path / "deck.part"
    for page in presentation.slides:
        assert len(page.element.xpath("//p:timing")) <= 1
        for ids in (page.element.xpath("//p:cNvPr/@id"), page.element.xpath("//p:cTn/@id")):
            assert len(ids) == len(set(ids))
    for owner in (presentation, *presentation.slides):
        assert set(owner.element.xpath("//@r:id | //@r:embed | //@r:link")) - {""} <= set(owner.part.rels)
    lists = [etree.QName(child).localname for child in presentation.element]
    assert lists[:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    assert lists[-1] == "extLst"
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        assert len(names) == len(set(names))
        for name in (name for name in names if name.endswith(".rels")):
            for relation in etree.fromstring(archive.read(name)):
                assert posixpath.normpath(posixpath.join(name, "../..", relation.get("Target"))) in names


def theme_of(master):
    (part,) = (link.target_part for link in master.part.rels.values() if link.reltype.endswith("theme"))
    return etree.fromstring(part.blob)


def colour_called(master, name):
    slot = master.element.xpath(f"//p:clrMap/@{name}")[0]
    return "#" + theme_of(master).find(f".//{{*}}{slot}/{{*}}srgbClr").get("val")


@pytest.mark.parametrize("palette", [DARK, replace(DARK, background="#FBFAF7", ink="#171B24")])
def test_a_lecturers_own_slide_or_text_box_gets_the_decks_colours_and_font(tmp_path, deck, palette):
    presentation = reopened(tmp_path, replace(deck, palette=palette, font=own_font(tmp_path)))
    master = presentation.slide_master
    (ground,) = master.element.xpath("//p:bg//a:schemeClr/@val")
    inks = master.element.xpath("//p:txStyles//a:schemeClr/@val")
    inks += presentation.element.xpath("//p:defaultTextStyle//a:schemeClr/@val")
    assert colour_called(master, ground) == palette.background
    assert {colour_called(master, ink) for ink in inks} == {palette.ink}
    assert tuple(colour_called(master, f"accent{number}") for number in range(1, 7)) == ACCENTS
    assert [face.get("typeface") for face in theme_of(master).iter("{*}latin")] == ["Ownly"] * 2


def test_titles_cards_and_footers_are_text_over_the_picture(tmp_path):
    presentation = reopened(tmp_path, lettered(tmp_path))
    width, height = presentation.slide_width, presentation.slide_height
    for page in presentation.slides:
        *pictures, title, body, footer = page.shapes
        assert not any(picture.has_text_frame for picture in pictures)
        assert (title, footer.placeholder_format.type) == (page.shapes.title, PP_PLACEHOLDER.FOOTER)
        texts = [shape.text for shape in (title, body, footer)]
        assert texts == ["HELD TITLE", "A paragraph that was wrapped.", "Statistics 101"]
        anchors = title.left, body.left + body.width / 2, footer.left + footer.width
        assert np.divide(anchors, width) == pytest.approx([0.05, 0.5, 0.95], abs=1e-4)
        assert title.top < 0.05 * height < 0.15 * height < title.top + title.height
        assert body.text_frame.word_wrap and 0.4 < body.width / width < 0.42
        paragraphs = [shape.text_frame.paragraphs[0] for shape in (title, body, footer)]
        assert [each.alignment for each in paragraphs] == [PP_ALIGN.LEFT, PP_ALIGN.CENTER, PP_ALIGN.RIGHT]
        fonts = [(each.runs[0].font.size.pt, each.runs[0].font.bold) for each in paragraphs]
        assert fonts == [(54, True), (27, False), (21.6, False)]
        names = page.element.xpath("//a:rPr//a:schemeClr/@val")
        assert [colour_called(presentation.slide_master, name) for name in names] == [DARK.ink, DARK.quiet]
        assert page.element.xpath("//a:rPr//a:srgbClr/@val") == ["FFFF00"]


def test_a_slide_that_does_not_move_is_a_plain_picture(tmp_path):
    _, card = reopened(tmp_path, deck := lettered(tmp_path)).slides
    assert card.shapes[0].shape_type == MSO_SHAPE_TYPE.PICTURE
    assert card.shapes[0].image.blob == deck.sections[0].slides[1].poster.read_bytes()
    assert not card.element.xpath("//p:timing | //a:videoFile")


def test_text_stays_text(tmp_path):
    presentation = reopened(tmp_path, awkward(tmp_path))
    (page,) = presentation.slides
    assert {
        presentation.core_properties.title,
        *(shape.text for shape in list(page.shapes)[-3:]),
        page.notes_slide.notes_text_frame.text,
        alt_text(page),
        *sections_of(presentation),
    } == {AWKWARD_SHOWN}
    assert not any("_x0041_" in run for run in page.element.xpath("//a:t/text()"))


def test_a_title_too_long_for_the_files_properties(tmp_path):
    write_pptx(tmp_path / "deck.pptx", make_deck(tmp_path, {"Scene": ["Words"]}, "long " * 100))
    assert pptx.Presentation(tmp_path / "deck.pptx").core_properties.title.startswith("long long")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_prints_each_finished_picture_and_nothing_else(path, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, path]
    subprocess.run(command, check=True, capture_output=True)
    pages = pypdfium2.PdfDocument(tmp_path / "deck.pdf")
    assert len(pages) == 4
    for index, page in enumerate(pages):
        pixels = page.render(scale=0.25, rev_byteorder=True).to_numpy()[2:-2, 2:-2, :3]
        assert abs(pixels - (red(index), END, 128)).max() <= 4
