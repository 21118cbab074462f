"""The author's footer and logo, at the foot of every picture."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fitreel.stage.engine.fades import fading_out
from fitreel.stage.engine.headings import Lettered, Passage
from fitreel.stage.frame.brand import InputFile
from fitreel.stage.frame.geometry import rounded
from fitreel.stage.frame.layout import GAP, PX, UP, Layout, Region
from fitreel.stage.frame.look import current_look, theme
from fitreel.stage.frame.theme import Color, channels
from fitreel.stage.marks import Fill, Mark
from fitreel.stage.picture import picture_in
from fitreel.stage.text import shortened, write

_WIDEST_LOGO = 300 * PX
_PADDING = 7 * PX
_LUMA = np.array([0.2126, 0.7152, 0.0722])


class Footer(Lettered):
    """The words stand on the left and the logo on the right. The picture fades out above them."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        brand, band = current_look.get().brand, layout.footer
        self.text = brand.footer
        self.logo = _logo(replace(band, left=band.right - _WIDEST_LOGO), brand.logo) if brand.logo else []
        taken = Region.bounding(self.logo[0].points).width + 1.5 * GAP if self.logo else 0
        self.room = replace(band, right=band.right - taken)
        self.fitting = shortened(self.text, self.room.width, prose=True)

    def passages(self) -> Iterable[Passage]:
        line = write(self.fitting, self.room.at(0, 0.5), theme().quiet, anchor="left", within=self.room)
        return [Passage("footer", [line])] if self.text else ()

    def compose(self) -> Iterable[Mark]:
        hidden = replace(self.layout.frame, top=self.layout.footer.top)
        yield Fill(hidden.inset(-GAP).corners, theme().background, clip=hidden)
        clear = min(self.layout.stage.bottom, hidden.top + 3 * GAP)
        yield fading_out(replace(hidden, bottom=hidden.top, top=clear), UP)
        yield from (*self.logo, *self.letters())

    def faults(self) -> Iterable[tuple[str, str]]:
        if self.fitting != self.text:
            yield "footer", f"the footer is cut to “{self.fitting}”"


def _logo(room: Region, file: InputFile) -> list[Mark]:
    """One that would sink into the background, as a black one does in the dark theme, stands on a plate."""
    bare = picture_in(room.inset(0, 2 * PX), file, "right")
    if _lost(bare.pixels, theme().background) < _lost(bare.pixels, theme().text) + 0.25:
        return [bare]
    plated = picture_in(room.inset(1.5 * _PADDING, _PADDING), file, "right")
    plate = Region.bounding(plated.points).inset(-1.5 * _PADDING, -_PADDING)
    return [Fill(rounded(plate, 9), theme().text), plated]


def _lost(pixels: np.ndarray, ground: Color) -> float:
    """The share of its ink, where that meets clear pixels, that is about as bright as the ground."""
    inked = pixels[..., 3] > 127
    near = np.pad(inked, 1, constant_values=True)
    rim = pixels[inked & ~(near[:-2, 1:-1] & near[2:, 1:-1] & near[1:-1, :-2] & near[1:-1, 2:])]
    brightness = rim[:, :3] @ _LUMA / rim[:, 3]
    return float((abs(brightness - _LUMA @ channels(ground)) < 0.17).sum() / max(len(rim), 1))
