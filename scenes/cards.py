"""An author's card between scenes: a title, some text with a formula, a picture, or a quiz."""

from dataclasses import replace

from fitreel.scenes.base import LessonScene
from fitreel.scenes.props.cards.page import Page
from fitreel.stage.engine.brief import Brief
from fitreel.stage.engine.cues import READING_RATE
from fitreel.stage.motion import appear, steadily, turn

_LOOKING = {"title": 1.0, "text": 1.5, "picture": 3.0, "quiz": 0.3}  # seconds, once its words are over


def for_a_card(brief: Brief) -> Brief:
    """A card is its own heading. One that is read out is its own caption too."""
    if brief.card and brief.card.say is None and brief.captions:
        brief = replace(brief, captions=False, speech=brief.speech or {})
    return replace(brief, heading=False) if brief.card else brief


class Cards(LessonScene):
    name = "card"
    draws_the_rows = False

    def setup(self) -> None:
        assert self.brief.card
        self.card = self.brief.card
        super().setup()

    def announce(self, title: str, kicker: str) -> None:
        """The card says it."""

    def label(self, key: str, **values: object) -> str:
        return self.card.heading if key == "title" else super().label(key, **values)

    def sentence(self, key: str, **values: object) -> str:
        card = self.card
        if key == "answer":
            return card.answer if card.right_choice is None else card.choices[card.right_choice]
        return card.read_out if card.say is None else card.say

    def construct(self) -> None:
        card, page = self.card, Page(self.layout, self.card)
        self.add(*page.parts)
        with self.beat(card.beats[0], gif=True, hold=0):
            unread = card.read_out if card.say is not None or not self.is_paced else ""
            self.look_at(card.beats[0], unread, _LOOKING[card.kind])
            if card.kind == "quiz" and card.pause and self.brief.lettered:
                self.add(page.timer)
                self.play(turn(page.waited, 1, steadily), run_time=card.pause)
                self.remove(page.timer)
        if card.kind == "quiz":
            with self.beat("answer", gif=True, hold=0):
                seconds = 0.5 if self.brief.lettered else 1 / self.brief.fps
                self.play(appear(*page.answering), run_time=seconds)
                if self.brief.lettered:
                    self.look_at("answer", "" if self.is_paced else card.answer, 1.5)

    @property
    def is_paced(self) -> bool:
        return self.brief.captions or self.brief.speech is not None

    def look_at(self, beat: str, unread: str, seconds: float) -> None:
        """A slide waits for its speaker, so one frame is all that it needs."""
        self.wait(1 / self.brief.fps)
        if self.brief.lettered:
            self.rest()
            if beat not in self.brief.holds:
                self.wait(seconds + len(unread) / READING_RATE)
