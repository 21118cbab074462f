"""One step of an optimiser, enlarged to show what it is made of."""

from collections.abc import Iterable, Mapping

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.race import StepParts
from fitreel.scenes.props.race.racers import Badge
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import Color
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.markers import arrow
from fitreel.stage.marks import Fill, Mark, Stroke
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import paragraph, write

_DASHED = (2.0, 11.0)


class StepAnatomy(Part):
    """`told` draws the arrows in turn, and then swings their sum round to the step that was taken.

    `words` names "title", "carried", "downhill" and "taken", and "knobs" if each knob's step is sized apart.
    """

    layer = Depth.AXES

    def __init__(self, region: Region, parts: StepParts, badge: Badge, words: Mapping[str, str]) -> None:
        super().__init__()
        self.region, self.badge, self.words, self.told = region, badge, words, Dial(0)
        picture, self.key_room = region.inset(1.3 * GAP).columns(1, 1, gap=GAP)
        # As on the map, the slope runs across and the height up.
        carried, summed, taken = (
            parts.carried[::-1],
            (parts.carried + parts.downhill)[::-1],
            parts.taken[::-1],
        )
        taken = taken * np.hypot(*summed) / (np.hypot(*taken) or 1)
        points = np.array([0 * taken, carried, summed, taken])
        box = Region.bounding(points)
        scale = 0.88 / (max(box.width / picture.width, box.height / picture.height) or 1)
        self.origin, self.carried, self.summed, self.taken = picture.center + (points - box.center) * scale
        self.stages = [
            *(["carried"] if carried.any() else []),
            "downhill",
            "taken",
            *(["knobs"] if "knobs" in words else []),
        ]

    def _share(self, stage: str) -> float:
        if stage not in self.stages:
            return 0.0
        index = self.stages.index(stage)
        return phase(self.told() * len(self.stages), index, index + 0.85)

    def compose(self) -> Iterable[Mark]:
        colors = theme()
        yield Fill(rounded(self.region), colors.panel)
        tip = blend(self.origin, blend(self.summed, self.taken, self._share("knobs")), self._share("taken"))
        if "knobs" in self.stages:
            corner = np.array([tip[0], self.origin[1]])
            yield Stroke(np.array([self.origin, corner]), colors.slope, 4, opacity=self._share("taken"))
            yield Stroke(np.array([corner, tip]), colors.intercept, 4, opacity=self._share("taken"))
        yield from self._arrow(
            "carried", self.origin, blend(self.origin, self.carried, self._share("carried"))
        )
        yield from self._arrow(
            "downhill", self.carried, blend(self.carried, self.summed, self._share("downhill"))
        )
        yield from self._arrow("taken", self.origin, tip)
        yield from self.badge.marks(self.origin, 13)
        yield from self._key()

    def _arrow(self, stage: str, start: Floats, end: Floats, opacity: float = 1.0) -> list[Mark]:
        ink: Color = self.badge.color if stage == "taken" else theme().quiet
        marks = arrow(start, end, ink, 7 if stage == "taken" else 5, opacity=opacity)
        if marks and stage == "carried":
            marks[0] = Stroke(marks[0].points, ink, 5, _DASHED, opacity=opacity)
        return marks

    def _key(self) -> Iterable[Mark]:
        colors = theme()
        head, rest = self.key_room.cut_top(em("small"), gap=GAP / 2)
        yield write(self.words["title"], head.at(0, 1), colors.quiet, anchor="top-left", within=head)
        for stage, row in zip(self.stages, rest.rows(*[1] * len(self.stages), gap=0), strict=True):
            sample, text = row.columns(1, 4.6, gap=GAP * 0.6)
            opacity = 0.25 + 0.75 * phase(self._share(stage), 0, 0.3)
            if stage == "knobs":
                bend = Region.around(sample.center, 34 * PX, 34 * PX).corners[::-1]
                yield Stroke(bend[:2], colors.slope, 4, opacity=opacity)
                yield Stroke(bend[1:3], colors.intercept, 4, opacity=opacity)
            else:
                yield from self._arrow(stage, sample.at(0, 0.5), sample.at(1, 0.5), opacity)
            yield from paragraph(self.words[stage], text, anchor="left", opacity=opacity)
