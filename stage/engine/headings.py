"""The words that frame every scene: its title above, and the caption below."""

from collections.abc import Iterable

from fitreel.stage.engine.record import Cue
from fitreel.stage.frame.layout import DOWN, FRAME, Layout
from fitreel.stage.frame.look import current_look, em, theme
from fitreel.stage.live import Dial, blend, phase
from fitreel.stage.marks import Mark
from fitreel.stage.part import Depth, Part
from fitreel.stage.text import fitted_size, paragraph, write


class Title(Part):
    """`centered` at 1 shows it large, in the middle of the frame, between two scenes."""

    layer = Depth.TEXT

    def __init__(self, layout: Layout, title: str, kicker: str) -> None:
        super().__init__()
        self.region, self.title, self.kicker = layout.title, title, kicker
        self.centered = Dial(0)

    def compose(self) -> Iterable[Mark]:
        share, width = self.centered(), self.region.width
        size = fitted_size(self.title, blend(em("title"), em("hero"), share), width, bold=True)
        at = blend(self.region.at(0, 0) - DOWN * em("title") / 4, FRAME.center, share)
        yield write(self.title, at, theme().text, size, (share / 2, 0), bold=True, width=width)
        if not current_look.get().compact:
            small = blend(em("small"), em("large"), share)
            yield write(
                self.kicker, at - DOWN * size * 1.14, theme().quiet, small, (share / 2, 0), width=width / 2
            )


class Caption(Part):
    layer = Depth.TEXT

    def __init__(self, layout: Layout, cues: list[Cue], clock: Dial) -> None:
        super().__init__()
        self.region, self.cues, self.clock = layout.caption, cues, clock

    def compose(self) -> Iterable[Mark]:
        seconds = self.clock()
        cue = [each for each in self.cues if each.start <= seconds][-1]
        opacity = phase(seconds - cue.start, -0.05, 0.2)
        return paragraph(cue.text, self.region, size="large", opacity=opacity)
