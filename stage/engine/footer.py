"""The author's footer and logo, at the foot of every picture."""

from collections.abc import Iterable

from fitreel.stage.engine.headings import Lettered, Passage
from fitreel.stage.frame.look import current_look, theme
from fitreel.stage.marks import Mark
from fitreel.stage.text import write


class Footer(Lettered):
    def passages(self) -> Iterable[Passage]:
        band, text = self.layout.footer, current_look.get().brand.footer
        return [Passage("footer", [write(text, band.at(0, 0.5), theme().quiet, anchor="left", within=band)])]

    def compose(self) -> Iterable[Mark]:
        return self.letters()
