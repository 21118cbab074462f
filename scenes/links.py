"""What makes scenes into one film: its opening, its joins and its close."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from fitreel.scenes.base import LessonScene
from fitreel.scenes.bookends.closing import close_film
from fitreel.scenes.bookends.opening import open_film
from fitreel.scenes.cards import for_a_card
from fitreel.scenes.film.terms import TERMS
from fitreel.stage.engine.brief import Brief


def linked(
    brief: Brief,
    opens: bool = False,
    closes: bool = False,
    before: Callable[[], LessonScene] | None = None,
    shown: Collection[str] = tuple(TERMS),
) -> Brief:
    """The brief for a scene at this place in a film, which has `shown` these terms."""
    ending = partial(close_film, shown) if closes else None
    return replace(for_a_card(brief), opening=open_film if opens else None, ending=ending, before=before)
