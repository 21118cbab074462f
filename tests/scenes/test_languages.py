"""No scene writes or reads a number by itself."""

import contextvars
import re

import pytest
from tables import CRICKETS
from watching import moments

from fitreel.core.dataset import Column, Dataset
from fitreel.scenes import SUMMARIES, scene_class

# Both marks appear in its numbers.
THOUSANDS = Dataset(CRICKETS.x * 123.45, CRICKETS.y * 543.21, Column("distance"), Column("price"))
QUICK = ("data", "gradient", "predict")


def seen(name, dataset, language):
    """In a context of its own, so that the language does not outlast the test."""
    found = contextvars.copy_context().run(moments, scene_class(name), dataset, language=language, fps=1)
    return {key: [moment.words, *moment.texts] for key, moment in found.items()}


def swapped(text):
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ".,"[mark[0] == "."], text)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.sweep] * (name not in QUICK)) for name in SUMMARIES]
)
def test_italian_numbers_are_the_english_ones_with_their_marks_swapped(name):
    english, italian = (seen(name, THOUSANDS, language) for language in ("en", "it"))
    assert italian == {key: [*map(swapped, texts)] for key, texts in english.items()}


def test_years_look_like_years():
    years = Dataset(1990.0 + CRICKETS.x.argsort().argsort(), CRICKETS.y, Column("year"), Column("y"))
    texts = [text for texts in seen("data", years, "en").values() for text in texts]
    assert {"1990", "2000"} <= set(texts)
    assert not any(re.search(r"\d,\d", text) for text in texts)
