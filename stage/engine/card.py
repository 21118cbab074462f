"""What an author puts on a card between scenes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal

from fitreel.stage.frame.brand import InputFile


@dataclass(frozen=True)
class Card:
    kind: Literal["title", "text", "picture", "quiz"]
    title: str = ""
    text: str = ""  # a quiz's question
    formula: str = ""  # Typst maths
    picture: InputFile | None = None
    choices: tuple[str, ...] = ()
    answer: str = ""
    pause: float = 4.0  # seconds before a film gives the answer
    say: str | None = None  # by default, the card is read out

    def reworded(self, change: Callable[[str], str]) -> "Card":
        texts = {key: change(getattr(self, key)) for key in ("title", "text", "answer")}
        say = self.say and change(self.say)
        return replace(self, choices=tuple(map(change, self.choices)), say=say, **texts)  # type: ignore[arg-type]

    @property
    def beats(self) -> tuple[str, ...]:
        return ("question", "answer") if self.kind == "quiz" else ("card",)

    @property
    def right_choice(self) -> int | None:
        """The one that the answer gives, by its words or its letter."""
        answer = self.answer.strip().casefold()
        spellings = (
            [choice.strip().casefold() for choice in self.choices],
            [*ascii_lowercase[: len(self.choices)]],
        )
        return next((each.index(answer) for each in spellings if answer in each), None)

    @property
    def heading(self) -> str:
        """For a chapter or a section."""
        text = " ".join((self.title or self.text).split())
        return text if len(text) <= 80 else f"{text[:79].rstrip()}…"

    @property
    def read_out(self) -> str:
        pieces = (" ".join(text.split()) for text in (self.title, self.text, *self.choices))
        return " ".join(piece + "." * piece[-1].isalnum() for piece in pieces if piece)
