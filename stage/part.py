"""A part is a Manim mobject that is drawn from marks, and holds arrays in place of submobjects."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from fitreel.stage.bridge.posable import Posable
from fitreel.stage.marks import Mark


class Depth(IntEnum):
    """Later ones are drawn on top. Within a depth, what entered last is on top."""

    PANEL = -3
    AXES = -2
    AREA = -1
    ERRORS = 0
    LINE = 1
    DOTS = 2
    MARKER = 3
    TEXT = 4


class Part(Posable):
    layer = Depth.LINE
    fixed_in_frame = False  # if so, it stays where it is when the view moves, and is never dimmed by `focus`

    def __init__(self) -> None:
        super().__init__(self.compose, self.layer)

    def compose(self) -> Iterable[Mark]:
        """Its marks, bottom first, for the dials as they stand."""
        raise NotImplementedError

    def faults(self) -> Iterable[tuple[str, str]]:
        """Ways in which it would mislead as it stands, each with its kind, for `check`."""
        return ()


class Sketch(Part):
    """A part made from a function that gives marks."""

    def __init__(self, compose: Callable[[], Iterable[Mark]], layer: Depth = Depth.LINE) -> None:
        self.layer = layer
        self._compose = compose
        super().__init__()

    def compose(self) -> Iterable[Mark]:
        return self._compose()
