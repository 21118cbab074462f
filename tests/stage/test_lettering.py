from datetime import datetime, timedelta

import numpy as np
import pytest
from watching import read_number

from fitreel.stage.axis import Axis
from fitreel.stage.engine.cues import pace, settle
from fitreel.stage.frame.layout import GAP
from fitreel.stage.frame.theme import THEMES, channels, legible
from fitreel.stage.numbers import number
from fitreel.stage.text import width_of
from fitreel.stage.type.templates import fill
from fitreel.stage.type.typeset import typeset
from fitreel.stage.type.typst_outlines import typeset_maths

MARKUP = '$x$ #panic() _a_ *b* <i> &amp; \\ {y} " -->'


def test_numbers_read_back_to_their_figures():
    rng = np.random.default_rng(0)
    for value in rng.normal(size=500) * 10.0 ** rng.integers(-20, 20, 500):
        assert read_number(number(value)) == pytest.approx(value, rel=5e-3, abs=0)
    assert [number(each) for each in (0, 2016, -0.30914, 0.99999, 445645.2, 4.7e24)] == [
        "0",
        "2,016",
        "−0.309",
        "1",
        "445,645",
        "4.7×10²⁴",
    ]


def test_ticks_are_round_distinct_true_and_apart():
    rng = np.random.default_rng(1)
    for _ in range(300):
        span = 10 ** rng.uniform(-9, 13)
        low = span * rng.choice([0, -0.4, 3, 1e3, -1e6]) * rng.uniform(0.5, 1)
        axis = Axis(low, low + span)
        values, labels = zip(*axis.ticks(6), strict=True)
        assert len(values) >= 2
        read = [axis.origin + read_number(label) for label in labels]
        np.testing.assert_allclose(read, values, rtol=0, atol=1e-6 * span)
        step = values[1] - values[0]
        assert f"{step:.3e}"[:5] in ("1.000", "2.000", "5.000") or len(values) == 2
        assert step / span * 6 >= max(map(width_of, labels)) + GAP - 1e-6


@pytest.mark.parametrize("days", [0.2, 2, 9, 40, 400, 3000, 20_000])
def test_date_ticks_name_the_day_that_they_stand_on(days):
    first = datetime(1914, 12, 3, 7)
    ticks = Axis(-0.05 * days, days, first_date=first).ticks(7)
    assert len({label for _, label in ticks}) == len(ticks) >= 2
    for value, label in ticks:
        assert label in (first + timedelta(days=value, seconds=0.5)).isoformat(" ")


def test_digits_have_equal_widths():
    assert len({typeset(f"0.{digit * 3}").width for digit in "0123456789"}) == 1


@pytest.mark.parametrize("text", [MARKUP, f"{MARKUP} 寿命"])
def test_markup_is_drawn_letter_for_letter(text):
    inked = [glyph for glyph in typeset(text).glyphs if list(glyph.path)]
    assert len(inked) == len(text.replace(" ", ""))
    assert (np.diff([glyph.x for glyph in inked]) > 0).all()


def test_a_formula_keeps_each_term_apart():
    terms = typeset_maths("y = {{ m : slope }} x + {{ 1/c : intercept }}").terms
    assert {tag: len(outline.glyphs) for tag, outline in terms.items()} == {"": 4, "slope": 1, "intercept": 3}


def test_a_placeholder_is_a_plain_name_and_is_filled_once():
    assert fill("{x} {{x}} {x.real} {0} { } {", {"x": "{y}", "y": "no"}) == "{y} {x} {x.real} {0} { } {"


def test_captions_of_any_words_keep_broadcast_limits():
    rng = np.random.default_rng(2)
    for _ in range(200):
        sizes = rng.integers(1, rng.choice([9, 60]), rng.integers(1, 50))
        words = " ".join("a" * size + rng.choice(["", "", "", ",", "."]) for size in sizes)
        paced = pace(words, spoken=rng.choice([0, len(words) / 14]))
        cues = settle(paced, paced[-1].end + 1)
        assert "".join(line for cue in cues for line in cue.lines).replace(" ", "") == words.replace(" ", "")
        for cue in cues:
            assert len(cue.lines) <= 2
            assert max(map(len, cue.lines)) <= 42
            assert max(1, sum(map(len, cue.lines)) / 17) <= cue.end - cue.start + 1e-9 <= 7.001


@pytest.mark.parametrize("theme", THEMES.values())
def test_every_colour_of_text_has_enough_contrast(theme):
    def luminance(color):
        parts = np.array(channels(color))
        return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ (
            0.2126,
            0.7152,
            0.0722,
        )

    def ratio(*colors):
        dark, light = sorted(map(luminance, colors))
        return (light + 0.05) / (dark + 0.05)

    for ink in ("text", "quiet", "data", "model", "error", "best", "slope", "intercept"):
        for ground in (theme.background, theme.panel, theme.grass):
            assert ratio(legible(theme, getattr(theme, ink)), ground) >= 4.5, (ink, ground)
    assert ratio(theme.model, theme.background) >= 3  # as a line
