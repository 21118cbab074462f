"""Emoji, right-to-left scripts and line breaks, read back from the pixels and the lines."""

import cairo
import numpy as np
import pytest
import svgelements

from fitreel.stage.engine.cues import pace
from fitreel.stage.engine.pixel_painter import paint
from fitreel.stage.frame.layout import Region
from fitreel.stage.text import paragraph, write
from fitreel.stage.type.templates import fill
from fitreel.stage.type.typeset import shorten, typeset, wrap


def pixels_of(mark):
    """RGBA, with the line's start at the left and a hundred pixels to the em."""
    pixels = np.zeros((200, 900, 4), np.uint8)
    pen = cairo.Context(cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, 900, 200))
    pen.set_matrix(cairo.Matrix(100, 0, 0, -100, 0, 140))
    paint(pen, mark)
    return pixels.astype(int)


def from_the_left(outline):
    """The size of each inked letter, which is enough to tell a full stop, a minus and a digit apart."""
    sizes = []
    for glyph in sorted(outline.glyphs, key=lambda glyph: glyph.x):
        left, low, right, high = svgelements.Path(glyph.path).bbox() or (0, 0, 0, 0)
        sizes += [(round((right - left) / 100), round((high - low) / 100))] * bool(right > left)
    return sizes


def test_an_emoji_is_drawn_in_its_own_colours_after_its_word():
    mark = write("Hot 🍅", (0, 0), "#00FF00", 1.0, "bottom-left")
    red, green, blue, _ = np.moveaxis(pixels_of(mark), -1, 0)
    tomato, letters = (
        np.argwhere((red > 200) & (green < 90) & (blue < 90)),
        np.argwhere((green > 250) & (red < 5)),
    )
    assert mark.outline.complete
    assert len(tomato) > 2000
    assert letters[:, 1].max() < tomato[:, 1].min() < tomato[:, 1].max() <= 100 * mark.outline.width
    assert 40 < tomato[:, 0].mean() < 140  # on the line


@pytest.mark.parametrize("words", ["זה הקו", "هذا الخط"])
def test_a_right_to_left_sentence_ends_on_the_left_and_keeps_its_number_whole(words):
    drawn = from_the_left(typeset(fill(words + " {slope}.", {"slope": "−27"})))
    assert drawn[:4] == from_the_left(typeset(".−27"))


def test_a_hebrew_name_does_not_turn_an_english_sentence_round():
    drawn = from_the_left(typeset(fill("{x} is it.", {"x": "גובה"})))
    assert drawn[-1:] == from_the_left(typeset("."))


def test_a_later_line_runs_its_paragraphs_way_even_if_it_holds_no_letter_of_it():
    last = paragraph("אחת שתיים שלוש Adam.", Region(0, 0, 1.9, 2))[-1]
    assert last.text.endswith("Adam.")
    assert from_the_left(last.outline)[:1] == from_the_left(typeset("."))


@pytest.mark.parametrize("length", range(30, 60))
def test_japanese_breaks_anywhere_but_before_its_punctuation(length):
    words = "あ" * length + "。「いい」、" + "う" * 50 + "。"
    for lines in ([line for cue in pace(words) for line in cue.lines], wrap(words, 20, 9)):
        assert "".join(lines) == words
        assert not any(line[0] in "。、」" or line[-1] == "「" for line in lines)


def test_shortening_cuts_words_and_never_a_number_or_a_joined_emoji():
    for ems in np.arange(1, 16, 0.5):
        assert shorten("height at 1,790,000.25", ems).endswith("1,790,000.25")
        assert shorten("−9.11×10⁻¹⁹", ems) == "−9.11×10⁻¹⁹"
    assert typeset(shorten("height at 1,790,000.25", 9)).width <= 9
    assert shorten("👨‍👩‍👧" * 9, 5).replace("👨‍👩‍👧", "") == "…"


@pytest.mark.parametrize("words", ["Wait… it falls.", "It falls…"])
def test_a_writers_own_ellipsis_does_not_shrink_the_text(words):
    plain, own = (paragraph(text, Region(0, 0, 12, 1), size="large")[0] for text in ("It falls.", words))
    assert (own.text, own.size) == (words, plain.size)
