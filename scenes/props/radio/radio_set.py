"""The radio: a cabinet that stands still, and the needle, knob and waveform that follow the tuning."""

from collections.abc import Callable, Iterable

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, unlabelled
from fitreel.stage.frame.geometry import heading, pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, UP, Region
from fitreel.stage.frame.look import em, theme
from fitreel.stage.frame.theme import DARK, LIGHT, mix
from fitreel.stage.labels import Label
from fitreel.stage.live import Dial
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import width_of, write

# The set is the same object in any theme: dark inks on its pale scale, bright ones on its dark face.
_ON_SCALE, _ON_FACE = LIGHT, DARK
_KNOB_SWEEP = 1.5 * np.pi
_CRACKLES = 15  # new patterns of static a second


class RadioSet(Part):
    layer = Depth.PANEL

    def __init__(self, region: Region, band: Axis) -> None:
        super().__init__()
        self.band = band
        height = min(region.height * 0.86, region.width * 0.8)
        bottom = region.bottom + 20 * PX + (region.height * 0.86 - height) / 2
        self.body = Region(region.left, bottom, region.right, bottom + height)
        self.aerial = np.array([self.body.at(0.86, 1), self.body.at(0.57, 1) + UP * region.height * 0.1])
        self.face, lower = self.body.inset(2.3 * GAP).cut_top(150 * PX, gap=1.3 * GAP)
        self.screen, controls = lower.columns(1.15, 1, gap=GAP)
        knob_room, self.plate = controls.cut_bottom(em("large"), gap=GAP / 2)
        self.knob, self.knob_radius = knob_room.center, min(knob_room.width, knob_room.height) / 2 / PX - 22
        self.ticks = band.ticks(self.face.width - 5 * GAP, most=6)
        margin = max(max(width_of(label) for _, label in self.ticks) / 2 + GAP / 2, 2 * GAP)
        self.track = self.face.inset(margin, 0)

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.band, self.ticks)

    def along(self, value: float | Floats, up: float) -> Floats:
        """The point on the scale for a value, at a share of the scale's height."""
        share = np.clip(self.band.share(value), -0.04, 1.04)
        return pairs(self.track.left + share * self.track.width, self.track.at(0, up)[1])

    def compose(self) -> Iterable[Mark]:
        colors, body = theme(), self.body
        yield Stroke(self.aerial, colors.quiet, 5)
        yield Discs(self.aerial[1], colors.quiet, 9)
        for across in (0.13, 0.87):
            yield Fill(
                rounded(Region.around(body.at(across, 0), 3 * GAP, 40 * PX), 8),
                mix(colors.wood, colors.charcoal, 0.6),
            )
        yield Fill(rounded(body, 56), colors.wood)
        yield Fill(rounded(body.inset(20 * PX), 38), colors.charcoal)
        yield Fill(rounded(self.face, 18), colors.ivory)
        yield Fill(rounded(self.screen, 18), _ON_FACE.background)

        engraved = mix(colors.charcoal, colors.ivory, 0.25)
        values = np.array([value for value, _ in self.ticks])
        step = (values[1] - values[0] if len(values) > 1 else self.band.span) / 10
        fine = values[0] + step * np.arange(-20, 10 * len(values) + 20)
        fine = fine[(self.band.low <= fine) & (fine <= self.band.high)]
        yield Rules(segments(self.along(fine, 0.33), self.along(fine, 0.45)), engraved, 1.5)
        yield Rules(segments(self.along(values, 0.22), self.along(values, 0.45)), engraved, 3)
        for value, label in self.ticks:
            yield write(label, self.along(value, 0.73), colors.charcoal)

        spokes = heading(np.pi / 2 + np.linspace(-0.5, 0.5, 21) * _KNOB_SWEEP) * PX
        radius = self.knob_radius
        yield Stroke(
            self.knob + segments(spokes * (radius + 11), spokes * (radius + 20)),
            mix(colors.ivory, colors.charcoal, 0.5),
        )
        yield Discs(self.knob, mix(colors.ivory, colors.charcoal, 0.16), radius)
        yield Discs(self.knob, colors.ivory, 0.82 * radius)

    def tuner(self, value: Callable[[], float], reading: Callable[[], str]) -> Sketch:
        """The needle, the knob's pointer, and the reading under it."""

        def marks() -> Iterable[Mark]:
            yield Stroke(np.array([self.along(value(), 0.1), self.along(value(), 0.55)]), _ON_SCALE.slope, 8)
            pointing = heading(
                np.pi / 2 + (0.5 - np.clip(self.band.share(value()), -0.04, 1.04)) * _KNOB_SWEEP
            )
            yield Stroke(
                self.knob + np.outer((0.28, 0.68), pointing) * self.knob_radius * PX, _ON_SCALE.slope, 10
            )
            yield write(
                reading(),
                self.plate.center,
                _ON_FACE.slope,
                "large",
                bold=True,
                within=self.plate.inset(-GAP / 2, 0),
            )

        return Sketch(marks, Depth.MARKER)

    def station(self, value: float) -> Sketch:
        pointer = self.along(value, 0.06) + np.array([[-12, 0], [12, 0], [0, 21]]) * PX
        return Sketch(lambda: [Fill(pointer, _ON_SCALE.best)], Depth.LINE)

    def meter(self, reading: Callable[[], str]) -> Label:
        """A reading at the top of the screen."""
        room = self.screen.inset(0.8 * GAP)
        return Label(reading, room.at(0.5, 1), _ON_FACE.error, "large", "top", bold=True, within=room)

    def waveform(self, static: Callable[[], float], power: Dial, clock: Dial) -> Sketch:
        """The station's tone, under as much noise as there is static."""
        area, across = self.screen.inset(0.8 * GAP).cut_top(em("small"), GAP / 2)[1], np.linspace(0, 1, 150)

        def marks() -> Iterable[Mark]:
            x, middle = area.left + across * area.width, area.center[1]
            tone = 0.2 * area.height * power() * np.sin(6 * np.pi * across)
            yield Stroke(pairs(x, middle + tone), _ON_FACE.best, 4)
            if (level := static() * power()) > 0.004:
                noise = (
                    np.random.default_rng(int(clock() * _CRACKLES)).normal(0, 0.42, len(across)).clip(-1, 1)
                )
                points = pairs(x, middle + tone + 0.3 * area.height * level * noise)
                yield Stroke(points, _ON_FACE.error, 2.2, opacity=min(level * 12, 1))

        return Sketch(marks)
