"""Marks recoloured, partly drawn, and turned into other marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fitreel.stage.frame.geometry import head_of, joined, map_between
from fitreel.stage.frame.layout import PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.live import blend, stagger
from fitreel.stage.marks import Letters, Mark, Raster, Rules, Stroke


@dataclass(frozen=True)
class Coat:
    """What Manim has set on a part's fills, or on its strokes. A colour and a width hold by their shares."""

    opacity: float = 1.0
    color: Color = "#000000"
    color_share: float = 0.0
    width: float = 0.0
    width_share: float = 0.0

    def toward(self, other: "Coat", share: float) -> "Coat":
        def weighed(start: float, end: float) -> tuple[float, float]:
            """The share that holds, and how much of that is the other's."""
            total = blend(start, end, share)
            return total, min(max(end * share / total, 0), 1) if total else 0.0

        color_share, of_color = weighed(self.color_share, other.color_share)
        width_share, of_width = weighed(self.width_share, other.width_share)
        color, width = mix(self.color, other.color, of_color), blend(self.width, other.width, of_width)
        return Coat(blend(self.opacity, other.opacity, share), color, color_share, width, width_share)

    def over(self, mark: Mark, whole: float) -> Mark:
        """`whole` is the opacity that the part is given as a group."""
        changes: dict[str, Any] = {
            "opacity": mark.opacity * min(self.opacity / whole, 1) if whole > 0 else 0.0
        }
        color = getattr(mark, "color", None)
        if color and color != theme().background:  # such a mark is a gap between others
            changes["color"] = mix(color, self.color, min(max(self.color_share, 0), 1))
        if isinstance(mark, Stroke | Rules):
            changes["width"] = blend(mark.width, self.width, self.width_share)
        return replace(mark, **changes)


def bounds_of(marks: Sequence[Mark]) -> Region:
    """Never quite flat, so that its corners fix an affine map."""
    corners = [mark.bounds.corners for mark in marks if mark.bounds]
    box = Region.bounding(corners or [0, 0])
    return Region.around(box.center, max(box.width, PX / 10), max(box.height, PX / 10))


def partly_drawn(marks: Sequence[Mark], share: float) -> Iterator[Mark]:
    """For marks with no way in of their own: one after another, lines are traced and the rest fades in."""
    for mark, own in zip(marks, stagger(share, len(marks), 0.6) if len(marks) > 1 else [share], strict=False):
        if isinstance(mark, Stroke) and mark.points.size and 0 < own < 1:
            whole = (np.vstack([line, line[: int(mark.closed)]]) for line in mark.lines)
            points, breaks = joined([head_of(line, own) for line in whole])
            yield replace(mark, points=points, breaks=breaks, closed=False)
        else:
            yield replace(mark, opacity=mark.opacity * own)


def morphed(start: Sequence[Mark], end: Sequence[Mark], share: float) -> Iterator[Mark]:
    """Marks of one kind and shape glide into each other. The rest travel with the whole, and fade."""
    first, last = bounds_of(start), bounds_of(end)
    here = first.toward(last, share).corners
    from_start, from_end = map_between(first.corners, here), map_between(last.corners, here)
    waiting: defaultdict[object, list[Mark]] = defaultdict(list)
    for mark in start:
        waiting[_likeness(mark)].append(mark)
    partners = [alike.pop(0) if (alike := waiting[_likeness(mark)]) else None for mark in end]
    shown = min(max(share, 0), 1)
    for mark in start:
        if mark not in partners:
            yield replace(mark.moved(from_start), opacity=mark.opacity * (1 - shown))
    for mark, partner in zip(end, partners, strict=True):
        yield (
            _between(partner, mark, share)
            if partner
            else replace(mark.moved(from_end), opacity=mark.opacity * shown)
        )


def glides_whole(start: Sequence[Mark], end: Sequence[Mark]) -> bool:
    """Whether each mark has its like, so that nothing would be stretched."""
    return [*map(_likeness, start)] == [*map(_likeness, end)]


def _likeness(mark: Mark) -> object:
    words = mark.text if isinstance(mark, Letters) else None
    return id(mark) if isinstance(mark, Raster) else (type(mark), mark.points.shape, mark.breaks, words)


def _between(start: Mark, end: Mark, share: float) -> Mark:
    changes: dict[str, Any] = {}
    for name in vars(end).keys() & {"points", "opacity", "width", "radius", "hollow", "size", "angle"}:
        changes[name] = blend(getattr(start, name), getattr(end, name), share)
    for name in vars(end).keys() & {"clip", "within"}:
        first, last = getattr(start, name), getattr(end, name)
        changes[name] = first and last and first.toward(last, share)
    if hasattr(end, "color"):
        changes["color"] = mix(vars(start)["color"], end.color, min(max(share, 0), 1))
    between = replace(end, **changes)
    return between.moved(np.eye(3)) if isinstance(between, Rules) else between
