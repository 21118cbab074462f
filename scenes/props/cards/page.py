"""A card's blocks, stacked in the middle of the stage, as large as they fit."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

import numpy as np

from fitreel.core.errors import SceneError
from fitreel.scenes.props.cards.maths import checked_formula
from fitreel.stage.engine.card import Card
from fitreel.stage.engine.headings import Lettered, Passage
from fitreel.stage.formula import Formula
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, Layout, Region
from fitreel.stage.frame.look import Size, current_look, em, theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import Dial
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.picture import picture_in
from fitreel.stage.text import LEADING, width_of, write
from fitreel.stage.type.writing import broken, runs_leftwards

_LONGEST_LINE = 1600 * PX
_BETWEEN = 2.2 * GAP


@dataclass(frozen=True)
class _Block:
    height: float
    width: float
    place: Callable[[Region], object]
    before: float = _BETWEEN


class _Words(Lettered):
    def __init__(self, layout: Layout, passages: Sequence[Passage]) -> None:
        super().__init__(layout)
        self._passages = passages

    def passages(self) -> Iterable[Passage]:
        return self._passages

    def compose(self) -> Iterable[Mark]:
        return ()


@dataclass
class _Layer:
    parts: list[Part] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    def on(self, layout: Layout) -> list[Part]:
        """Drawn words are a part of the picture, which fades with the rest."""
        words = _Words(layout, self.passages)
        return [*self.parts, Sketch(words.letters, Depth.TEXT) if current_look.get().lettered else words]


class Page:
    """`parts` are there from the start, and `answering` come with a quiz's answer."""

    def __init__(self, layout: Layout, card: Card) -> None:
        self.card, self.room, self.waited = card, layout.stage, Dial()
        self._first, self._later, self._timer_line = _Layer(), _Layer(), np.zeros((2, 2))
        for self._scale in np.linspace(1, 0.4, 13).tolist():
            blocks = self._blocks()
            height = sum(block.height + block.before for block in blocks) - blocks[0].before
            if height <= self.room.height + PX and all(
                block.width <= self.room.width + PX for block in blocks
            ):
                break
        else:
            raise SceneError(
                f"The card “{card.heading}” holds more than fits. Shorten it, or make two cards of it."
            )
        top = self.room.center[1] + height / 2 + blocks[0].before
        self._column = min(max(block.width for block in blocks), self.room.width)
        for block in blocks:
            top -= block.before + block.height
            block.place(
                Region.around((self.room.center[0], top + block.height / 2), self._column, block.height)
            )
        self.parts, self.answering = self._first.on(layout), self._later.on(layout)
        self.timer = Sketch(self._timer)

    def _blocks(self) -> list[_Block]:
        card, colors = self.card, theme()
        if card.kind == "title":
            rule = _Block(6 * PX, 0, self._rule)
            return [
                *self._text("title", card.title, 1.1 * em("hero"), colors.text, centred=True),
                rule,
                *self._text("body", card.text, "value", colors.quiet, centred=True),
            ]
        if card.kind == "quiz":
            return [
                *self._text("kicker", card.title, "large", colors.quiet, centred=True),
                *self._text("title", card.text, 1.15 * em("title"), colors.text, centred=True),
                *self._formula(),
                *self._choices(),
                *self._answer(),
            ]
        size = 1.4 * em("title") if card.kind == "text" else em("title")
        is_short = len(self._lines(card.text, self._size("title"), False)) < 3 or card.kind == "picture"
        stack = self._text("title", card.title, size, colors.text, is_short)
        if card.kind == "text":
            for place, line in enumerate(card.text.strip().splitlines()):
                stack += self._text(
                    "body", line, "title", colors.text, is_short, _BETWEEN * (0.8 if place else 1)
                )
            return [*stack, *self._formula()]
        under = self._text("body", card.text, "body", colors.quiet, centred=True, before=1.3 * GAP)
        left = self.room.height - sum(block.height + block.before for block in (*stack, *under))
        return [*stack, self._picture(max(left, self.room.height / 2)), *under]

    def _size(self, size: Size) -> float:
        return max(self._scale * em(size), em("small"))

    def _lines(self, text: str, size: float, bold: bool, indent: float = 0) -> list[str]:
        """As even as they can be, so that no word is left alone on the last."""

        def broken_at(width: float) -> list[str]:
            return broken(text, lambda line: width_of(line, size, bold) <= width)

        widest = min(self.room.width, _LONGEST_LINE / self._scale) - indent
        lines = broken_at(widest)
        for share in np.linspace(0.95, 0.6, 8) if 1 < len(lines) < 4 else ():
            narrower = broken_at(share * widest)
            lines = narrower if len(narrower) == len(lines) else lines
        return lines

    def _text(
        self,
        role: str,
        text: str,
        named: Size,
        color: Color,
        centred: bool,
        before: float = _BETWEEN,
        indent: float = 0,
        layer: _Layer | None = None,
    ) -> list[_Block]:
        if not text.strip():
            return []
        size, bold, across = (
            self._size(named),
            role == "title",
            0.5 if centred else float(runs_leftwards(text)),
        )
        lines, step = self._lines(text.strip(), size, bold, indent), size * (1.18 if bold else 1.1 * LEADING)

        def place(room: Region) -> None:
            x, top = room.at(across, 1)
            marks = [
                write(line, (x, top - 0.5 * size - row * step), color, size, (across, 0.5), bold=bold)
                for row, line in enumerate(lines)
            ]
            (layer or self._first).passages.append(Passage(role, marks, across, bold, text.strip()))

        width = max(width_of(line, size, bold) for line in lines)
        return [_Block(size + step * (len(lines) - 1), width + indent, place, before * self._scale)]

    def _rule(self, room: Region) -> None:
        bar = Fill(rounded(Region.around(room.center, 140 * PX, room.height), 3), theme().model)
        self._first.parts.append(Sketch(lambda: [bar]))

    def _formula(self) -> list[_Block]:
        if not self.card.formula.strip():
            return []
        source, maths = checked_formula(self.card)
        size = max(min(1.1 * self._size("hero"), self.room.width / maths.width), em("small"))

        def place(room: Region) -> None:
            self._first.parts.append(Formula(source, room, size))

        return [_Block(size * maths.height, size * maths.width, place, 1.3 * _BETWEEN * self._scale)]

    def _picture(self, height: float) -> _Block:
        file = self.card.picture
        assert file
        box = Region.bounding(picture_in(Region.around((0, 0), self.room.width, height), file).points)

        def place(room: Region) -> None:
            mark = picture_in(room, file)
            self._first.parts.append(Sketch(lambda: [mark], Depth.AREA))

        return _Block(box.height, box.width, place, _BETWEEN * self._scale)

    def _choices(self) -> list[_Block]:
        colors, size, edge = theme(), self._size("value"), 1.1 * GAP * self._scale
        letter_room = 2 * size

        def choice(letter: str, text: str) -> _Block:
            (words,) = self._text(
                "body", text.strip() or "…", "value", colors.text, False, indent=letter_room + 2 * edge
            )
            width = max(words.width + edge, min(0.5 * _LONGEST_LINE, self.room.width))

            def place(room: Region) -> None:
                box = Region.around(room.center, min(widest, room.width), room.height)
                words.place(Region(box.left + letter_room + edge, box.bottom, box.right, box.top - edge))
                at = box.left + edge + size / 2, box.top - edge - size / 2
                self._first.passages.append(
                    Passage("body", [write(letter, at, colors.quiet, size, bold=True)], 0.5, True)
                )
                self._first.parts.append(Sketch(lambda: [Fill(rounded(box), colors.panel)], Depth.PANEL))
                if ascii_uppercase.index(letter) == self.card.right_choice:
                    lit = (
                        Fill(rounded(box), mix(colors.panel, colors.best, 0.2)),
                        Stroke(rounded(box), colors.best, 4, closed=True),
                    )
                    self._later.parts.append(Sketch(lambda: lit, Depth.AREA))

            return _Block(
                words.height + 2 * edge,
                min(width, self.room.width),
                place,
                (2.5 if letter == "A" else 0.7) * edge,
            )

        blocks = [choice(*each) for each in zip(ascii_uppercase, self.card.choices, strict=False)]
        widest = max((block.width for block in blocks), default=0)
        return blocks

    def _answer(self) -> list[_Block]:
        """The time to think runs out where the answer then stands."""
        text = self.card.answer if self.card.right_choice is None else ""
        said = self._text("body", text, "title", theme().best, centred=True, layer=self._later)
        words = said[0] if said else _Block(8 * PX, 0, lambda room: None)

        def place(room: Region) -> None:
            words.place(room)
            self._timer_line = room.center + np.array([[-180 * PX, 0], [180 * PX, 0]])

        return [_Block(words.height, words.width, place, 1.2 * _BETWEEN * self._scale)]

    def _timer(self) -> Iterable[Mark]:
        middle, left = self._timer_line.mean(axis=0), 1 - self.waited()
        return [
            Stroke(middle + (self._timer_line - middle) * left, theme().model, 8, opacity=min(20 * left, 1))
        ]
