"""A knob that sets one number of a model."""

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.stage.frame.geometry import heading, segments
from fitreel.stage.frame.layout import PX
from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Color, mix
from fitreel.stage.marks import Discs, Mark, Stroke

_HALF_SWEEP = 0.75 * np.pi


def knob(at: Floats, radius: float, turned: float, color: Color, opacity: float = 1.0) -> list[Mark]:
    """`turned` runs from −1, fully left, to 1. The radius is in pixels, and the face is free for a letter."""
    colors = theme()
    scale, pointing = (
        heading(np.pi / 2 - share * _HALF_SWEEP) * radius * PX
        for share in (np.linspace(-1, 1, 13), np.clip(turned, -1, 1))
    )
    return [
        Stroke(at + segments(1.16 * scale, 1.28 * scale), colors.quiet, 2.5, opacity=0.7 * opacity),
        Discs(at, mix(colors.panel, color, 0.16), radius, opacity=opacity),
        Discs(at, color, radius, hollow=4, opacity=opacity),
        Stroke(at + np.outer((0.64, 1.24), pointing), color, 9, opacity=opacity),
    ]
