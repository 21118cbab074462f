import pypdfium2
import pytest
from sample_deck import AWKWARD_SHOWN, END, awkward, lesson, make_deck, red

from fitreel.export.slides.pdf import write_pdf


def handout(folder, deck):
    write_pdf(folder / "handout.part", deck)
    return pypdfium2.PdfDocument(folder / "handout.part")


def squeezed(text):
    return "".join(text.split())


def text_of(pages):
    return squeezed("".join(page.get_textpage().get_text_range() for page in pages))


def pictures_on(page):
    """The colour in the middle of each picture, and the words beside it."""
    shown = page.render().to_pil()
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1):
        left, bottom, right, top = picture.get_bounds()
        colour = shown.getpixel(((left + right) / 2, page.get_height() - (top + bottom) / 2))
        yield colour[:3], squeezed(page.get_textpage().get_text_bounded(right, bottom, page.get_width(), top))


def test_each_finished_picture_stands_beside_its_words(tmp_path):
    colours, words = zip(
        *(found for page in handout(tmp_path, lesson(tmp_path)) for found in pictures_on(page)), strict=True
    )
    assert words == ("1.1Fourhouses.", "1.2", "1.3Oneroad.", "2.1Tunein.")
    for index, colour in enumerate(colours):
        assert colour == pytest.approx((red(index), END, 128), abs=3)


def test_title_contents_and_bookmarks_in_inter(tmp_path):
    pages = handout(tmp_path, lesson(tmp_path))
    assert pages.get_metadata_value("Title") == "A lesson"
    assert [mark.get_title() for mark in pages.get_toc()] == ["1 The road", "2 The radio"]
    assert text_of([pages[0]]).startswith("Alesson1Theroad22Theradio3")
    fonts = {
        text.get_font().get_base_name() for text in pages[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    }
    assert fonts and all("Inter" in font for font in fonts)


def test_text_stays_text(tmp_path):
    pages = handout(tmp_path, awkward(tmp_path))
    assert pages.get_metadata_value("Title") == AWKWARD_SHOWN
    assert text_of(pages).count(squeezed(AWKWARD_SHOWN)) == 4  # title, heading, words and footer


@pytest.mark.parametrize("words", ["a_long_name_" * 20, "many words " * 400], ids=["wide", "tall"])
def test_long_text_stays_on_the_paper(tmp_path, words):
    pages = handout(tmp_path, make_deck(tmp_path, {"Scene": [words]}, title=""))
    within = "".join(page.get_textpage().get_text_bounded(40, 55, 555, 800) for page in pages)
    assert squeezed(words) in squeezed(within)


@pytest.mark.parametrize(
    ("language", "code"), [("de", "de"), ("zh-Hant-TW", "zh"), ("fil", "fil"), ("x-own", "und")]
)
def test_language_is_declared(tmp_path, language, code):
    handout(tmp_path, make_deck(tmp_path, {"Scene": ["Words"]}, language=language))
    declared = (tmp_path / "handout.part").read_bytes().replace(b" ", b"")
    assert f"/Lang({code})".encode() in declared
