"""One curve turning into another, which may stand on another plot."""

from collections.abc import Iterable

from fitreel.stage.frame.theme import mix
from fitreel.stage.live import blend
from fitreel.stage.marks import Mark, Stroke
from fitreel.stage.part import Part


class Morph(Part):
    """Drawn in, it goes from the last stroke of one part to that of another, which has as many points.

    Neither part need be on stage.
    """

    def __init__(self, start: Part, end: Part) -> None:
        super().__init__()
        self.ends = start, end

    def compose(self) -> Iterable[Mark]:
        start, end = ([mark for mark in part.marks() if isinstance(mark, Stroke)][-1] for part in self.ends)
        share = self.drawn()
        yield Stroke(
            blend(start.points, end.points, share),
            mix(start.color, end.color, share),
            blend(start.width, end.width, share),
        )
