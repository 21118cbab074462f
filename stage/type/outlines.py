"""Letters as outlines: what the text shaper and the formula typesetter both produce."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNITS_PER_EM = 2048  # Inter's own grid; Cairo stores paths in fixed point, so they must be large
PIXELS_PER_EM = 128


class Picture(NamedTuple):
    pixels: NDArray[np.uint8]  # RGBA, premultiplied
    margin: float  # in ems, left of the line's start and below its baseline


def premultiplied(straight: np.ndarray) -> NDArray[np.uint8]:
    """RGBA as a painter takes it."""
    pixels = np.array(straight, dtype=np.uint8)
    pixels[..., :3] = (pixels[..., :3] * (pixels[..., 3:] / 255)).round()
    return pixels


class Glyph(NamedTuple):
    path: str  # SVG path data, as `Tracer` writes it
    x: float
    y: float


class Outline(NamedTuple):
    glyphs: tuple[Glyph, ...]  # in font units, y upwards from the baseline
    width: float  # in ems
    complete: bool = True  # false when no font has one of the letters
    emoji: Picture | None = None


Point = tuple[float, float]


class Tracer:
    """The pen protocol of font tools. It writes a step a line: M, L, C or Z, and then absolute coordinates."""

    def __init__(self) -> None:
        self._steps: list[str] = []
        self._at: Point = (0, 0)

    @property
    def path(self) -> str:
        return "\n".join(self._steps)

    def _step(self, kind: str, *points: Point) -> None:
        self._steps.append(" ".join([kind, *(f"{value:.7g}" for point in points for value in point)]))
        self._at = points[-1] if points else self._at

    def moveTo(self, point: Point) -> None:
        if self._steps and self._steps[-1][0] == "M":  # Typst starts each path with a move to nowhere
            self._steps.pop()
        self._step("M", point)

    def lineTo(self, point: Point) -> None:
        self._step("L", point)

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x0, y0), (x1, y1), (x2, y2) = self._at, control, end
        self.curveTo(((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3), ((x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3), end)

    def curveTo(self, *points: Point) -> None:
        self._step("C", *points)

    def closePath(self) -> None:
        self._step("Z")
