"""What an author puts on a card between scenes."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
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
    def heading(self) -> str:
        """For a chapter or a section."""
        return textwrap.shorten(self.title or self.text, 80, placeholder="…")

    @property
    def read_out(self) -> str:
        pieces = (" ".join(text.split()) for text in (self.title, self.text, *self.choices))
        return " ".join(piece + "." * piece[-1].isalnum() for piece in pieces if piece)
