"""What makes scenes into one film: its opening, its joins and its close."""

from collections.abc import Callable
from dataclasses import replace

from fitreel.scenes.base import LessonScene
from fitreel.scenes.bookends.closing import close_film
from fitreel.scenes.bookends.opening import open_film
from fitreel.scenes.cards import for_a_card
from fitreel.stage.engine.brief import Brief


def linked(
    brief: Brief, opens: bool = False, closes: bool = False, before: Callable[[], LessonScene] | None = None
) -> Brief:
    """The brief for a scene at this place in a film."""
    opening, ending = open_film if opens else None, close_film if closes else None
    return replace(for_a_card(brief), opening=opening, ending=ending, before=before)
