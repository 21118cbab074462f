import posixpath
import shutil
import subprocess
import zipfile

import pptx
import pypdfium2
import pytest
from lxml import etree
from sample_deck import AWKWARD_SHOWN, END, awkward, lesson, make_deck, red, slides_of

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


def alt_text(shape):
    return shape.element.xpath(".//p:cNvPr/@descr")[0]


def sections_of(presentation):
    return {
        section.get("name"): [int(member.get("id")) for member in section.iter("{*}sldId")]
        for section in presentation.element.iter("{*}section")
    }


def test_slides_have_titles_notes_and_alt_text(presentation):
    found = [
        (page.shapes.title.text, page.notes_slide.notes_text_frame.text, alt_text(page.shapes[-1]))
        for page in presentation.slides
    ]
    assert found == [
        ("The road (1/3)", "Four houses.", "Four houses."),
        ("The road (2/3)", "", "The road (2/3)"),
        ("The road (3/3)", "One road.", "One road."),
        ("The radio", "Tune in.", "Tune in."),
    ]


def test_a_section_a_scene(presentation):
    ids = [page.slide_id for page in presentation.slides]
    assert sections_of(presentation) == {"The road": ids[:3], "The radio": ids[3:]}


def test_each_clip_fills_its_slide_over_its_first_frame_and_the_title(presentation, deck):
    whole = (0, 0, presentation.slide_width, presentation.slide_height)
    assert presentation.slide_width * 9 == presentation.slide_height * 16
    for page, slide in zip(presentation.slides, slides_of(deck), strict=True):
        title, first, clip = page.shapes
        video = page.part.related_part(clip.element.xpath(".//a:videoFile/@r:link")[0])
        assert title == page.shapes.title
        assert {(shape.left, shape.top, shape.width, shape.height) for shape in (first, clip)} == {whole}
        assert first.image.blob == slide.first.read_bytes()
        assert clip.poster_frame.blob == slide.poster.read_bytes()
        assert (video.blob, video.partname.ext) == (slide.clip.read_bytes(), "mp4")


def test_each_clip_starts_by_itself_and_holds_its_last_frame(presentation):
    for page in presentation.slides:
        assert page.element.xpath("//p:video//p:cond/@delay") == ["0"]
        assert page.element.xpath("//p:video//p:cTn/@fill") == ["hold"]
        assert not page.element.xpath("//*[@repeatCount or @nodeType='clickEffect']")
        assert set(page.element.xpath("//p:spTgt/@spid")) == {str(page.shapes[-1].shape_id)}


def test_nothing_that_powerpoint_would_repair(presentation, path):
    for page in presentation.slides:
        assert len(page.element.xpath("//p:timing")) == 1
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


def test_a_lecturers_own_slide_gets_the_decks_shape_and_colours(presentation):
    title = presentation.slides.add_slide(presentation.slide_layouts[1]).shapes.title
    master = presentation.slide_master
    assert 2 * title.left + title.width == presentation.slide_width
    assert str(master.background.fill.fore_color.rgb) == "101400"
    assert master.element.xpath("//p:titleStyle//a:srgbClr/@val") == ["F2F4F8"]


def test_text_stays_text(tmp_path):
    write_pptx(tmp_path / "deck.part", awkward(tmp_path))
    presentation = pptx.Presentation(tmp_path / "deck.part")
    (page,) = presentation.slides
    assert {
        presentation.core_properties.title,
        page.shapes.title.text,
        page.notes_slide.notes_text_frame.text,
        alt_text(page.shapes[-1]),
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
