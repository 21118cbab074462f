"""The words that frame every scene: its title above, and the caption below."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from fitreel.stage.engine.record import Cue
from fitreel.stage.engine.view import View
from fitreel.stage.frame.geometry import STILL
from fitreel.stage.frame.layout import DOWN, Layout
from fitreel.stage.frame.look import current_look, em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Letters, Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import fitted_size, paragraph, write


class Title(Part):
    """`centered` at 1 shows it large, in the middle of the frame, between two scenes."""

    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, layout: Layout, view: View, title: str, kicker: str) -> None:
        super().__init__()
        self.middle, self.view = layout.frame.center, view
        self.region, self.title, self.kicker = layout.title, title, kicker
        self.centered = Dial(0)

    def compose(self) -> Iterable[Mark]:
        return _legible(self._lines(), self.view)

    def _lines(self) -> Iterable[Letters]:
        share, width = self.centered(), self.region.width
        size = fitted_size(self.title, blend(em("title"), em("hero"), share), width, bold=True)
        at = blend(self.region.at(0, 0) - DOWN * em("title") / 4, self.middle, share)
        yield write(self.title, at, theme().text, size, (share / 2, 0), bold=True, width=width)
        if not current_look.get().compact:
            small = blend(em("small"), em("large"), share)
            yield write(
                self.kicker, at - DOWN * size * 1.14, theme().quiet, small, (share / 2, 0), width=width / 2
            )


class Caption(Part):
    layer, fixed_in_frame = Depth.TEXT, True

    def __init__(self, layout: Layout, view: View, cues: list[Cue], clock: Dial) -> None:
        super().__init__()
        self.view = view
        self.region, self.cues, self.clock = layout.caption, cues, clock

    @cached_property
    def _lines(self) -> dict[Cue, list[Letters]]:
        """Set once, since the clock has it composed at every frame."""
        return {cue: paragraph(cue.text, self.region, size="large") for cue in self.cues}

    def compose(self) -> Iterable[Mark]:
        seconds = self.clock()
        cue = [each for each in self.cues if each.start <= seconds][-1]
        opacity = phase(seconds - cue.start, -0.05, 0.2)
        lines = self._lines[cue]
        return _legible(
            lines if opacity == 1 else [replace(line, opacity=opacity) for line in lines], self.view
        )


def _legible(lines: Iterable[Letters], view: View) -> Iterable[Letters]:
    """A view that has moved may bring any picture behind the words."""
    return lines if view.matrix is STILL else [replace(line, halo=theme().background) for line in lines]
