"""A machine between two trays: its body, gears and screen."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.rules.floor_plan import FloorPlan, screen_width
from fitreel.scenes.props.shared.knob import knob
from fitreel.stage.frame.geometry import heading, rounded
from fitreel.stage.frame.layout import DOWN, GAP, PX, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.numbers import Digits, number
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import write

_TOOTH = 5.0 * PX  # a gear's radius for each of its teeth, so that all gears mesh
_TEETH = (13, 17, 11)
_MESH_ANGLES = (-0.12, 0.22)  # the way from each gear to the next
# One side of the opening, in pixels from the body and from its axis.
_HORN = (0, 58), (30, 58), (78, 92)
_HOPPER = (0, 150), (12, 150), (54, 275)
_WEIGHT = Digits(places=2, power=0)


def _gear(centre: Floats, teeth: int, angle: float, scale: float) -> Floats:
    angles = angle + 2 * np.pi / teeth * (np.arange(teeth)[:, None] + (-0.3, -0.13, 0.13, 0.3))
    radii = scale * (teeth * _TOOTH + np.array([-10, 9, 9, -10]) * PX)
    return (centre + heading(angles) * radii[:, None]).reshape(-1, 2)


class Machine(Part):
    """Things go in by one horn, and come out of the other."""

    def __init__(self, plan: FloorPlan) -> None:
        super().__init__()
        self.plan, gap = plan, plan.scale * GAP
        inside = plan.body.inset(1.25 * gap)
        if plan.stacked:
            width = max(screen_width(), 0.56 * inside.width)
            self.screen, rest = inside.columns(width, inside.width - width - gap, gap=gap)
        else:
            self.screen, rest = inside.cut_top(240 * plan.px, gap)
        self.window, self.plate = rest.cut_bottom(34 * PX, gap=0.8 * gap)

    def compose(self) -> Iterable[Mark]:
        colors, plan, body, px = theme(), self.plan, self.plan.body, self.plan.px
        rim, shell = mix(colors.asphalt, colors.quiet, 0.4), colors.asphalt
        along, aside = px * np.array(_HOPPER if plan.stacked else _HORN).T
        for side in (0, 1):
            way = 2 * side - 1
            half = way * (plan.reach(body) + along)
            outline = np.vstack([plan.point(half, aside), plan.point(half, -aside)[::-1]])
            yield Fill(outline, mix(shell, rim, 0.45))
            yield Stroke(outline[2:4], rim, 12 * plan.scale)
            foot = body.at(0.5 + way * (0.4 if plan.stacked else 0.34), 0)
            yield Fill(rounded(Region.around(foot, 84 * px, 48 * px), 8), rim)
        if not plan.stacked:
            yield Fill(rounded(Region.around(body.at(0.5, 1), 380 * px, 36 * px), 10), rim)
        yield Fill(rounded(body, 44 * plan.scale), shell)
        yield Stroke(rounded(body, 44 * plan.scale), rim, 4, closed=True)
        yield Fill(rounded(self.screen, 20), colors.background)
        yield Fill(rounded(self.window, 20), colors.panel)
        yield Discs(np.array([self.plate.at(0.04, 0.5), self.plate.at(0.96, 0.5)]), rim, 8 * plan.scale)

    def gears(self, work: Callable[[], float]) -> Sketch:
        """They turn as `work` is done, each driving the next."""
        scale = min(self.window.width / (460 * PX), self.window.height / (212 * PX))
        first = self.window.center + scale * np.array([-140, 17]) * PX

        def marks() -> Iterable[Mark]:
            colors, centre, angle, tooth = theme(), first, -2.6 * work(), scale * _TOOTH
            for index, teeth in enumerate(_TEETH):
                if index:
                    way, before = _MESH_ANGLES[index - 1], _TEETH[index - 1]
                    centre = centre + heading(way) * (before + teeth) * tooth
                    angle = way + np.pi + (np.pi - (angle - way) * before) / teeth
                ink = mix(colors.panel, colors.quiet, 0.8 - 0.28 * (index % 2))
                yield Fill(_gear(centre, teeth, angle, scale), ink)
                holes = centre + heading(angle + np.arange(5) * 0.4 * np.pi) * 0.52 * teeth * tooth
                yield Discs(np.vstack([holes, centre]), colors.panel, 0.75 * teeth * scale)

        return Sketch(marks, Depth.DOTS)

    def knobs(self, weights: Callable[[], Floats], names: tuple[str, ...]) -> Sketch:
        """A knob for each input's weight and one for the constant, over the rule that they spell."""

        def marks() -> Iterable[Mark]:
            colors = theme()
            cells = self.screen.inset(GAP / 4).columns(*[1] * (len(names) + 1), gap=0)
            for cell, weight, name in zip(cells, np.roll(weights(), -1), (*names, ""), strict=True):
                yield from knob(cell.at(0.5, 0.62), 46 * self.plan.scale, weight / 1.5, colors.model)
                size = _WEIGHT(abs(weight))
                sign = "− " if _WEIGHT(weight).startswith("−") else "" if cell is cells[0] else "+ "
                at = cell.at(0.5, 0.2) + DOWN * PX
                yield write(sign + size + name, at, colors.model, "body", bold=True, width=cell.width)

        return Sketch(marks, Depth.TEXT)


def rule_text(weights: Floats, names: tuple[str, ...]) -> str:
    """The rule as one would write it, with no term that rounds to 0 and no factor of 1."""
    terms = zip(_WEIGHT.rounded(np.roll(weights, -1)).tolist(), (*names, ""), strict=True)
    written = (name if weight == 1 and name else number(weight) + name for weight, name in terms if weight)
    return " + ".join(written).replace("+ −", "− ")
