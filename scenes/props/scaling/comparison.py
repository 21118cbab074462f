"""Several valleys to scale, one under another, each with its name and its steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fitreel.scenes.props.shared.bands import RADII, bands
from fitreel.scenes.world.tags import Tag
from fitreel.stage.frame.layout import GAP, RIGHT, Layout, Region
from fitreel.stage.frame.look import em
from fitreel.stage.labels import Label
from fitreel.stage.part import Part, Sketch
from fitreel.stage.terrain.line_landscape import CIRCLE
from fitreel.stage.text import width_of


class Case(NamedTuple):
    name: str
    steps: str
    elongation: float


def _valley(room: Region, elongation: float) -> Part:
    length = min(room.width, room.height * elongation) / 2
    return Sketch(
        lambda: bands([room.center + radius * CIRCLE * (length, length / elongation) for radius in RADII])
    )


def _side_by_side(stage: Region, cases: Sequence[Case]) -> Iterator[Part]:
    widest = max(max(width_of(case.name, "body"), width_of(case.steps, "large", bold=True)) for case in cases)
    share = float(np.clip(widest / (stage.width - 2 * GAP), 1 / 3.6, 0.45))
    for case, row in zip(cases, stage.rows(*[1] * (len(cases) - 1), 2), strict=True):
        words, picture = row.columns(share, 1 - share)
        yield Tag(case.steps, words.at(0, 0.5), words, None, RIGHT, "title", note=case.name, gap=0)
        yield _valley(picture, case.elongation)


def _stacked(stage: Region, cases: Sequence[Case]) -> Iterator[Part]:
    """Each valley has the whole width, under a line of words, and as much height as its shape asks for."""
    line, gap = 1.3 * em("value"), 1.5 * GAP
    wanted = np.array([stage.width / case.elongation + GAP for case in cases])
    spare = stage.height - len(cases) * (line + gap) + gap
    heights = (
        np.minimum(wanted, wanted * spare / wanted.sum()) + max(spare - wanted.sum(), 0) / len(cases) / 2
    )
    rows = Region.around(stage.center, stage.width, stage.height - spare + heights.sum())
    for case, row in zip(cases, rows.rows(*line + heights, gap=gap), strict=True):
        head, picture = row.cut_top(line, gap=0)
        name, steps = head.columns(1, 1, gap=GAP / 2)
        yield Label(case.name, name.at(0, 0.5), size="body", anchor="left", within=name)
        yield Label(case.steps, steps.at(1, 0.5), size="value", anchor="right", bold=True, within=steps)
        yield _valley(picture, case.elongation)


def to_scale(layout: Layout, cases: Sequence[Case]) -> list[Part]:
    return [*(_stacked if layout.upright else _side_by_side)(layout.stage, cases)]
