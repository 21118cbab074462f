from dataclasses import replace
from itertools import combinations

import pypdfium2
import pytest
from sample_deck import (
    AWKWARD_SHOWN,
    END,
    SHAPES,
    awkward,
    lesson,
    lettered,
    make_deck,
    own_font,
    passage,
    red,
    with_slides,
)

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


def boxes_on(page):
    return [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1)]


@pytest.mark.parametrize("size", SHAPES)
def test_any_shape_fills_the_paper_with_legible_pictures(tmp_path, size):
    deck = make_deck(tmp_path, {"Scene": ["Some words that go with the picture."]}, size=size)
    pages = handout(tmp_path, with_slides(deck, *[*deck.slides] * 12))
    assert len(pages) <= 4
    assert sum(len(boxes_on(page)) for page in pages) == 12 == text_of(pages).count("withthepicture.")
    for page in pages:
        for left, bottom, right, top in (boxes := boxes_on(page)):
            assert (right - left) / (top - bottom) == pytest.approx(size[0] / size[1], rel=0.01)
            assert min(right - left, top - bottom) > 170  # 6 cm
            assert 40 < left < right < page.get_width() - 40 and 55 < bottom < top < page.get_height() - 40
            assert not page.get_textpage().get_text_bounded(left, bottom, right, top)
        for first, second in combinations(boxes, 2):
            assert first[2] < second[0] or first[1] > second[3]


@pytest.mark.parametrize("size", [(160, 90), (90, 160)])
def test_a_cards_text_can_be_selected_where_it_stands_in_the_decks_font(tmp_path, size):
    (page,) = handout(tmp_path, replace(lettered(tmp_path, size=size), font=own_font(tmp_path)))
    letters = page.get_textpage()
    left, bottom, right, top = boxes_on(page)[0]
    assert squeezed(letters.get_text_bounded(left - 30, bottom, right + 9, top)).startswith(
        "HELDTITLEAparagraphthatwaswrapped.Statistics101"
    )

    def place_of(text):
        start, count = letters.search(text).get_next()
        (x0, y0, _, y1), (_, _, x1, _) = (letters.get_charbox(at) for at in (start, start + count - 1))
        return [(x - left) / (right - left) for x in (x0, x1)], [(top - y) / (top - bottom) for y in (y1, y0)]

    across, down = place_of("HELD TITLE")
    assert [across[0], *down] == pytest.approx([0.06, 0.15 - 0.0727, 0.15], abs=0.007)
    assert sum(place_of("A paragraph that")[0]) == pytest.approx(1, abs=0.01)
    assert place_of("Statistics 101")[0][1] == pytest.approx(0.95, abs=0.015)
    texts = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    assert {"Ownly" in text.get_font().get_base_name() for text in texts} == {True}


def test_inter_lends_the_letters_that_the_decks_font_lacks(tmp_path):
    deck = replace(make_deck(tmp_path, {"Scene": ["Price Цена"]}), font=own_font(tmp_path))
    (page,) = handout(tmp_path, deck)
    letters = page.get_textpage()
    for word, family in {"Price": "Ownly", "Цена": "Inter"}.items():
        start, _ = letters.search(word).get_next()
        assert family in letters.get_textobj(start).get_font().get_base_name()


def test_a_line_in_hebrew_ends_on_the_left_in_a_lesson_of_any_language(tmp_path):
    deck = make_deck(tmp_path, {"Scene": [""]})
    card = replace(next(deck.slides), passages=(passage("body", ["שלום?"], 0.1, 0.5),))
    letters = handout(tmp_path, with_slides(deck, card))[0].get_textpage()
    lefts = {letters.get_text_range(at, 1): letters.get_charbox(at)[0] for at in range(letters.count_chars())}
    assert lefts["?"] < lefts["ש"]


def test_text_stays_text(tmp_path):
    pages = handout(tmp_path, awkward(tmp_path))
    assert pages.get_metadata_value("Title") == AWKWARD_SHOWN
    assert (
        text_of(pages).count(squeezed(AWKWARD_SHOWN)) == 7
    )  # title, heading, words, footer and the slide's three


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
