"""A model's equation, over as many lines as it needs."""

from collections.abc import Iterable

from fitreel.stage.frame.layout import Region
from fitreel.stage.frame.look import em
from fitreel.stage.live import Live, now
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import LEADING, Spans, equation_width, write_spans


def _wrapped(spans: Spans, width: float) -> list[Spans]:
    """Lines that fit at the smallest size, each but the first starting on a plus or a minus. None if a term is too long."""
    cuts = [index for index, (text, _) in enumerate(spans) if text.strip() in ("+", "−")]
    lines: list[Spans] = []
    for start, end in zip([0, *cuts], [*cuts, len(spans)], strict=True):
        if lines and equation_width(longer := [*lines[-1], *spans[start:end]]) <= width:
            lines[-1] = longer
        else:
            lines.append(spans[start:end])
    return lines if all(equation_width(line) <= width for line in lines) else []


class WrappedEquation(Part):
    """Coloured spans in the middle of a region, as large as will fit."""

    layer = Depth.TEXT

    def __init__(self, spans: Spans, region: Live[Region], narrowest: float) -> None:
        super().__init__()
        self.lines, self.region = _wrapped(spans, narrowest), region

    @staticmethod
    def height_for(spans: Spans, narrowest: float) -> float:
        return max(len(_wrapped(spans, narrowest)) * LEADING * em("small"), LEADING * em("large"))

    def compose(self) -> Iterable[Mark]:
        if not any(self.lines):
            return
        region = now(self.region)
        rows = region.rows(*[1] * len(self.lines), gap=0)
        widest = max(equation_width(line, 1.0) for line in self.lines)
        size = max(min(em("large"), region.width / widest, rows[0].height / LEADING), em("small"))
        for line, row in zip(self.lines, rows, strict=True):
            yield from write_spans(line, row.center, size, bold=True, within=region)
