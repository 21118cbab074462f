"""The radio: a cabinet that stands still, and the needle, knob and waveform that follow the tuning."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.axis import Axis, unlabelled
from fitreel.stage.frame.geometry import heading, pairs, rounded, segments
from fitreel.stage.frame.layout import GAP, PX, Region
from fitreel.stage.frame.look import em, symbols, theme
from fitreel.stage.frame.theme import DARK, LIGHT, mix
from fitreel.stage.live import Dial, phase
from fitreel.stage.marks import Discs, Fill, Mark, Rules, Stroke
from fitreel.stage.part import Depth, Part, Sketch
from fitreel.stage.text import Maths, width_of, write

_ON_SCALE, _ON_FACE = LIGHT, DARK  # in any theme: dark inks on its pale scale, bright ones on its dark face
_KNOB_SWEEP = 1.5 * np.pi
_CRACKLES = 15  # new patterns of static a second


class RadioSet(Part):
    """From the top: a `screen` for the cost's valley, the tuning scale under it, and a speaker beside the knob."""

    layer = Depth.PANEL

    def __init__(self, region: Region, band: Axis) -> None:
        super().__init__()
        self.band = band
        width = min(region.width, max(1.5 * region.height, 940 * PX))
        body = Region.around(region.center, width, min(region.height, width / 1.1))
        self.body = replace(body, bottom=body.bottom + 20 * PX)
        inside = self.body.inset(2.2 * GAP)
        # In a low cabinet the screen gives way, since the scale and the knob carry letters.
        screen = float(np.clip((inside.height - 1.6 * GAP) / (2.3 * em("small")) - 2.6, 2.4, 3.6))
        self.window, self.face, controls = inside.rows(screen, 1, 1.6, gap=0.8 * GAP)
        self.speaker, knob_room = controls.columns(4.2, 1, gap=GAP)
        self.knob, self.knob_radius = knob_room.center, min(knob_room.width, knob_room.height) / 2 / PX - 16
        self.ticks = band.ticks(self.face.width - 5 * GAP, most=7)
        margin = max(max(width_of(label) for _, label in self.ticks) / 2 + GAP / 2, 2 * GAP)
        self.screen = self.window.inset(margin, GAP)

    def faults(self) -> Iterable[tuple[str, str]]:
        return unlabelled(self.band, self.ticks)

    def along(self, value: float | Floats, up: float) -> Floats:
        """The point on the scale for a value, at a share of the scale's height."""
        share = np.clip(self.band.share(value), -0.03, 1.03)
        return pairs(self.screen.left + share * self.screen.width, self.face.at(0, up)[1])

    def compose(self) -> Iterable[Mark]:
        colors, body = theme(), self.body
        for across in (0.13, 0.87):
            foot = rounded(Region.around(body.at(across, 0), 4 * GAP, 40 * PX), 8)
            yield Fill(foot, mix(colors.wood, colors.charcoal, 0.6))
        yield Fill(rounded(body, 64), colors.wood)
        yield Fill(rounded(body.inset(22 * PX), 44), colors.charcoal)
        yield Fill(rounded(self.window, 20), colors.background)
        yield Fill(rounded(self.face, 16), colors.ivory)
        slats = [rounded(slat, 8) for slat in self.speaker.inset(0, GAP / 2).rows(*[1] * 5, gap=GAP * 0.6)]
        yield Fill(np.array(slats), mix(colors.wood, colors.charcoal, 0.45))
        engraved, values = (
            mix(colors.charcoal, colors.ivory, 0.25),
            np.array([value for value, _ in self.ticks]),
        )
        step = (values[1] - values[0] if len(values) > 1 else self.band.span) / 10
        fine = values[0] + step * np.arange(-20, 10 * len(values) + 20)
        fine = fine[(self.band.low <= fine) & (fine <= self.band.high)]
        yield Rules(segments(self.along(fine, 0.9), self.along(fine, 0.74)), engraved, 1.5)
        yield Rules(segments(self.along(values, 0.9), self.along(values, 0.6)), engraved, 3)
        for value, label in self.ticks:
            yield write(label, self.along(value, 0.3), colors.charcoal)
        spokes, radius = heading(np.pi / 2 + np.linspace(-0.5, 0.5, 21) * _KNOB_SWEEP) * PX, self.knob_radius
        yield Stroke(
            self.knob + segments(spokes * (radius + 9), spokes * (radius + 17)),
            mix(colors.ivory, colors.charcoal, 0.5),
        )
        yield Discs(self.knob, mix(colors.ivory, colors.charcoal, 0.16), radius)
        yield Discs(self.knob, colors.ivory, 0.82 * radius)
        size = max(min(em("value"), radius * PX), em("small"))
        yield write(Maths(symbols().m), self.knob + np.array([0, 6 * PX]), _ON_SCALE.slope, size)

    def tuner(self, value: Callable[[], float]) -> Sketch:
        """The needle, and the knob's pointer."""

        def marks() -> Iterable[Mark]:
            yield Stroke(np.array([self.along(value(), 0.95), self.along(value(), 0.52)]), _ON_SCALE.slope, 9)
            pointing = heading(
                np.pi / 2 + (0.5 - np.clip(self.band.share(value()), -0.03, 1.03)) * _KNOB_SWEEP
            )
            yield Stroke(
                self.knob + np.outer((0.56, 0.92), pointing) * self.knob_radius * PX, _ON_SCALE.slope, 9
            )

        return Sketch(marks, Depth.MARKER)

    def waveform(self, static: Callable[[], float], clock: Dial, lowered: Dial) -> Sketch:
        """The station's tone, under as much noise as there is static. `lowered` takes it from the screen to the speaker."""
        across = np.linspace(0, 1, 170)

        def marks() -> Iterable[Mark]:
            room = self.window.inset(GAP, 0.2 * self.window.height).toward(self.speaker, lowered())
            area, inks = room.inset(GAP, GAP / 3), _ON_FACE if lowered() > 0.5 else theme()
            x, tone = (
                area.left + across * area.width,
                area.center[1] + 0.14 * area.height * np.sin(8 * np.pi * across),
            )
            yield Fill(rounded(room, 20), _ON_FACE.background, opacity=phase(lowered(), 0.5, 0.8))
            yield Stroke(pairs(x, tone), inks.best, 4)
            if (level := static()) > 0.004:
                noise = (
                    np.random.default_rng(int(clock() * _CRACKLES)).normal(0, 0.5, len(across)).clip(-1, 1)
                )
                yield Stroke(
                    pairs(x, tone + 0.36 * area.height * level * noise),
                    inks.error,
                    2.2,
                    opacity=min(level * 12, 1),
                )

        return Sketch(marks)
