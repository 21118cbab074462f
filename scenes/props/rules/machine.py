"""A machine between two trays: its body, gears and screen."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.scenes.props.shared.knob import knob
from fitreel.stage.frame.geometry import heading, rounded
from fitreel.stage.frame.layout import DOWN, GAP, PX, UP, Region
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import mix
from fitreel.stage.marks import Discs, Fill, Mark, Stroke
from fitreel.stage.numbers import Digits
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import write

_TOOTH = 5.0 * PX  # a gear's radius for each of its teeth, so that all gears mesh
_TEETH = (13, 17, 11)
_MESH_ANGLES = (-0.12, 0.22)  # the way from each gear to the next
_WEIGHT = Digits(places=2, power=0)


def _gear(centre: Floats, teeth: int, angle: float) -> Floats:
    angles = angle + 2 * np.pi / teeth * (np.arange(teeth)[:, None] + (-0.3, -0.13, 0.13, 0.3))
    radii = teeth * _TOOTH + np.array([-10, 9, 9, -10]) * PX
    return (centre + heading(angles) * radii[:, None]).reshape(-1, 2)


class Machine(Part):
    """Things go in by the horn on its left, and come out on its right."""

    def __init__(self, region: Region) -> None:
        super().__init__()
        height = 590 * PX
        bottom = region.bottom + GAP + (region.height - height - 164 * PX) / 2
        middle = float(region.center[0])
        self.body = Region(middle - 260 * PX, bottom, middle + 260 * PX, bottom + height)
        self.screen, rest = self.body.inset(1.25 * GAP).cut_top(240 * PX)
        self.window, self.plate = rest.cut_bottom(34 * PX, gap=0.8 * GAP)
        self.above = self.body.at(0.5, 1) + UP * 90 * PX

    def compose(self) -> Iterable[Mark]:
        colors, body = theme(), self.body
        rim, shell = mix(colors.asphalt, colors.quiet, 0.4), colors.asphalt
        horn = np.array([(0, 58), (30, 58), (78, 92), (78, -92), (30, -58), (0, -58)]) * PX
        for side in (0, 1):
            outline = body.at(side, 0.5) + horn * (2 * side - 1, 1)
            yield Fill(outline, mix(shell, rim, 0.45))
            yield Stroke(outline[2:4], rim, 12)
            yield Fill(rounded(Region.around(body.at(0.16 + 0.68 * side, 0), 3.5 * GAP, 2 * GAP), 8), rim)
        yield Fill(rounded(Region.around(body.at(0.5, 1), 380 * PX, 1.5 * GAP), 10), rim)
        yield Fill(rounded(body, 44), shell)
        yield Stroke(rounded(body, 44), rim, 4, closed=True)
        yield Fill(rounded(self.screen, 20), colors.background)
        yield Fill(rounded(self.window, 20), colors.panel)
        yield Discs(np.array([self.plate.at(0.04, 0.5), self.plate.at(0.96, 0.5)]), rim, 8)

    def gears(self, work: Callable[[], float]) -> Sketch:
        """They turn as `work` is done, each driving the next."""

        def marks() -> Iterable[Mark]:
            colors, centre, angle = theme(), self.window.at(0.195, 0.58), -2.6 * work()
            for index, teeth in enumerate(_TEETH):
                if index:
                    way, before = _MESH_ANGLES[index - 1], _TEETH[index - 1]
                    centre = centre + heading(way) * (before + teeth) * _TOOTH
                    angle = way + np.pi + (np.pi - (angle - way) * before) / teeth
                yield Fill(
                    _gear(centre, teeth, angle), mix(colors.panel, colors.quiet, 0.8 - 0.28 * (index % 2))
                )
                holes = centre + heading(angle + np.arange(5) * 0.4 * np.pi) * 0.52 * teeth * _TOOTH
                yield Discs(np.vstack([holes, centre]), colors.panel, 0.75 * teeth)

        return Sketch(marks, Depth.DOTS)

    def knobs(self, weights: Callable[[], Floats], names: tuple[str, ...]) -> Sketch:
        """A knob for each input's weight and one for the constant, over the rule that they spell."""

        def marks() -> Iterable[Mark]:
            colors = theme()
            cells = self.screen.inset(GAP / 4).columns(*[1] * (len(names) + 1), gap=0)
            for cell, weight, name in zip(cells, np.roll(weights(), -1), (*names, ""), strict=True):
                yield from knob(cell.at(0.5, 0.62), 46, weight / 1.5, colors.model)
                size = _WEIGHT(abs(weight))
                sign = "− " if _WEIGHT(weight).startswith("−") else "" if cell is cells[0] else "+ "
                at = cell.at(0.5, 0.2) + DOWN * PX
                yield write(sign + size + name, at, colors.model, "body", bold=True, width=cell.width)

        return Sketch(marks, Depth.TEXT)


def rule_text(weights: Floats, names: tuple[str, ...]) -> str:
    """The rule as one would write it, with no term that rounds to 0 and no factor of 1."""
    terms = zip(_WEIGHT.rounded(np.roll(weights, -1)).tolist(), (*names, ""), strict=True)
    written = (name if weight == 1 and name else f"{weight:g}{name}" for weight, name in terms if weight)
    return " + ".join(written).replace("+ -", "− ").replace("-", "−")
