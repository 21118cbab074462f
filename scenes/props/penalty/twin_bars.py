"""The same weights twice, a bar each: under ridge, and under the lasso."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.studies.penalty.contrast import Contrast
from fitreel.scenes.props.penalty.signed_log import SignedLog
from fitreel.scenes.props.shared.weight_bars import WeightBars, bar_corners
from fitreel.scenes.world.tags import Tag
from fitreel.stage.axis import Axis
from fitreel.stage.engine.lesson_scene import LessonScene
from fitreel.stage.frame.geometry import pairs
from fitreel.stage.frame.layout import GAP, PX, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.live import Derived, Dial, now, phase
from fitreel.stage.marks import Discs, Fill, Mark
from fitreel.stage.numbers import count
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import lines_of, paragraph, width_of, write

_DWARFING = 10
_NAMES_SHARE = 0.3  # of the width, beyond which the short names are used


class TwinBars:
    """Each of `raised` takes its side from no price to its own. Each input has a long name and a short one."""

    def __init__(self, scene: LessonScene, contrast: Contrast, names: Sequence[tuple[str, str]]) -> None:
        self.label, self.contrast, self.raised = scene.label, contrast, (Dial(), Dial())
        stage = scene.layout.stage
        is_stacked = stage.height > 1.1 * stage.width
        is_roomy = (
            max(width_of(long) for long, _ in names) < _NAMES_SHARE * (1 + is_stacked / 2) * stage.width
        )
        self._names = [long if is_roomy else short for long, short in names]
        ends, usual = [contrast.free, contrast.ridge(1), contrast.lasso(1)], np.abs(contrast.lasso(1)).max()
        is_squeezed = np.abs(contrast.free).max() > _DWARFING * usual
        self._axis = (
            SignedLog.holding(ends, usual / 30, "") if is_squeezed else Axis.around(np.append(ends, 0))
        )
        name = self.label("standardised")
        self._meaning = self.label(
            "bars_mean", name=self.label("log_scale", name=name) if is_squeezed else name
        )
        lines = len(lines_of(self._meaning, stage.width, most=3))
        room, self._foot = stage.cut_bottom(lines * 1.3 * em("small"), gap=GAP / 2)
        self.sides = self._stacked(room) if is_stacked else self._abreast(room)

    def _bars(self, side: int, room: Region, is_named: bool = True) -> WeightBars:
        solve: Callable[[float], Floats] = (self.contrast.ridge, self.contrast.lasso)[side]
        weights, below = Derived(lambda: solve(self.raised[side]())), room.cut_top(em("large"), gap=0)[1]
        names, rest = (self._names, "…") if is_named else ([""] * len(self._names), "")
        return WeightBars(below, names, weights, self._axis, np.array(self.contrast.order), rest)

    def _stacked(self, room: Region) -> list[WeightBars]:
        return [self._bars(side, row) for side, row in enumerate(room.rows(1, 1, gap=GAP / 2))]

    def _abreast(self, room: Region) -> list[WeightBars]:
        """They share their names, and have one scale."""
        names = min(self._bars(0, room).gutter, _NAMES_SHARE * room.width + GAP)
        ridge = self._bars(0, replace(room, right=room.center[0] + names / 2 - 1.5 * GAP))
        return [ridge, self._bars(1, replace(room, left=room.right - ridge.area.width - 0.7 * GAP), False)]

    def _heading(self, bars: WeightBars, kind: str) -> Tag:
        def words() -> str:
            kept, inputs = count(int(np.count_nonzero(now(bars.values)))), count(len(self._names))
            return self.label("keeps", kind=self.label(kind), kept=kept, inputs=inputs)

        room = replace(bars.region, top=bars.area.top + 2 * em("large"))
        return Tag(words, bars.area.at(0.5, 1), room, theme().text, UP, "large", gap=0.7 * GAP)

    def _unpriced(self) -> Iterable[Mark]:
        for bars in self.sides:
            zero, ends = bars.point(0, 0)[0], bars.ends(self.contrast.free * bars.drawn())
            yield Fill(bar_corners(zero, ends, bars.halves), theme().slope, opacity=0.2)
        yield from paragraph(self._meaning, self._foot, theme().quiet, em("small"), "right")

    def _dropped(self) -> Iterable[Mark]:
        """A ring on zero, and a word beside it."""
        bars, colors, word = self.sides[1], theme(), self.label("gone")
        zero, shown = bars.point(0, 0)[0], phase(self.raised[1](), 0, 0.05)
        rooms = zero - bars.area.left, bars.area.right - zero
        side = 1 if rooms[1] > width_of(word) + GAP else int(np.argmax(rooms))
        for index in bars.order[: bars.named][now(bars.values)[bars.order[: bars.named]] == 0]:
            at = pairs(zero, bars.levels[index])
            yield Discs(at, colors.model, min(9, bars.halves[index] / PX), hollow=3, opacity=shown)
            beside = at + pairs((2 * side - 1) * 0.8 * GAP, 0)
            yield write(
                word, beside, colors.model, anchor=(1 - side, 0.5), width=rooms[side] - GAP, opacity=shown
            )

    @property
    def notes(self) -> list[Part]:
        """Like ticks, the words in its rows are there to be looked up."""
        headings = map(self._heading, self.sides, ("ridge", "lasso"))
        return [Sketch(self._unpriced, Depth.AXES), Sketch(self._dropped, Depth.AXES), *headings]
