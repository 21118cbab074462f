import re
import subprocess
import sys
from contextlib import contextmanager
from decimal import Decimal

import numpy as np
import pytest
from babel.numbers import format_decimal, format_percent, parse_decimal
from tables import CRICKETS
from watching import brief_for

from fitreel.core.dataset import Column, Dataset
from fitreel.export.audio.spoken import in_any_language, in_english
from fitreel.stage import Label, LessonScene
from fitreel.stage.axis import Axis
from fitreel.stage.engine.play import inspect
from fitreel.stage.numbers import Digits, about, count, measure, number, percent, read_back
from fitreel.stage.numerals import INNER_MARKS, current_numerals, may_hold_years, numerals_of
from fitreel.stage.type.faces import INTER, MATHS
from fitreel.stage.type.typeset import shorten, typeset

LANGUAGES = ["en", "de", "fr", "de-CH", "hi", "en-IN", "ru", "ar", "tr", "pt-BR", "en-ZA"]
VALUES = [0, 0.125, -0.5, 12.75, 999, 1000, 1234, -1234.5, 12345.25, 123456]


@contextmanager
def speaking(language, among_years=False):
    token = current_numerals.set(numerals_of(language, among_years))
    yield
    current_numerals.reset(token)


@pytest.fixture(params=LANGUAGES)
def locale(request):
    with speaking(request.param):
        yield request.param.replace("-", "_")


def test_numbers_are_written_as_babel_writes_them_and_read_back(locale):
    for value in VALUES:
        text = number(value, 9)
        assert text.replace("−", "-") == format_decimal(value, locale=locale).replace("\u200e", "")
        assert read_back(text) == value
    if locale != "de_CH":  # Babel takes two apostrophes for quotation marks
        assert count(7**25) == format_decimal(Decimal(7**25), locale=locale)
    assert percent(0.25) == format_percent(0.25, locale=locale)
    assert read_back(number(-1.25e-9)) == -1.25e-9
    assert parse_decimal(about(number(1234.5, 5)), locale=locale) == 1200


def test_a_value_looks_the_same_as_a_tick_a_count_a_readout_and_a_measure(locale):
    for top in (5000, 25000):
        ways = count(5000), number(5000), Digits.of(top)(5000), measure(5000, Column("x"), top)
        assert {*ways, dict(Axis(0, top).ticks(100))[5000]} == {format_decimal(5000, locale=locale)}


def test_both_faces_draw_a_number(locale):
    text = number(-1234567.5, 9)
    for face in (INTER, MATHS):
        assert len([glyph for glyph in typeset(text, face).glyphs if glyph.path]) == len(
            "".join(text.split())
        )


def test_a_label_that_is_too_wide_keeps_its_number_whole(locale):
    for text in (number(-1234567.5, 9), percent(0.25)):
        assert shorten(f"distance {text}", 1, INTER).endswith(text)


def test_the_voice_is_given_the_value_that_is_shown(locale):
    words = f"{number(-1234567.5, 9)}, {number(0.125)}, {count(2000)}, {number(1.5e-7)}."
    english = numerals_of(locale.replace("_", "-")).in_english(words)
    assert in_english(english) == "minus 1,234,567.5, 0.125, 2,000, 1.5 times 10 to the power of minus 7."
    assert in_any_language(english, ",") == "-1234567,5, 0,125, 2000, 0,00000015."


@pytest.mark.parametrize("language", ["en", "de", "fr", "de-CH", "hi"])
@pytest.mark.parametrize(("said", "is_shown"), [(123456.5, True), (120000, True), (456.5, False)])
def test_check_finds_a_said_number_on_screen(language, said, is_shown):
    class Saying(LessonScene):
        sentences = {"say": "It is {value}."}
        draws_the_rows = False

        def construct(self):
            self.add(Label(number(123456.5, 7), self.layout.stage.center))
            with self.beat("say", value=number(said, 7)):
                self.wait(1)

    with speaking(language):
        faults = inspect(Saying, brief_for(Saying, CRICKETS, language=language, fps=4))
    assert [fault.kind for fault in faults] == ([] if is_shown else ["unshown"])


@pytest.mark.parametrize(
    ("tag", "written"),
    [("de-US", "1.234.567,5"), ("DE-ch-u-co-phonebk", "1'234'567.5"), ("tlh", "1,234,567.5")],
)
def test_a_tag_is_followed_as_far_as_it_is_known(tag, written):
    assert numerals_of(tag).written("1234567.5").replace("’", "'") == written


def test_years_are_not_grouped_nor_is_any_number_of_their_length_beside_them():
    years = np.arange(1990.0, 2020)
    assert may_hold_years(Dataset(years, years**2, Column("x"), Column("y")))
    assert not may_hold_years(Dataset(3 * years, years / 3, Column("x"), Column("y")))
    with speaking("de", among_years=True):
        assert [number(2019.5, 5), count(5000), count(50000)] == ["2019,5", "5000", "50.000"]


def test_the_marks_of_every_language_are_known_to_stand_inside_a_number():
    for language in ("bgn", "ff-Adlm", "ks", "fr-CH", *LANGUAGES):
        assert set(re.sub(r"\d", "", numerals_of(language).written("12345.6"))) <= set(INNER_MARKS)


def test_english_does_without_babel():
    script = (
        "import sys; from fitreel.stage.numbers import count; count(1234); sys.exit('babel' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
