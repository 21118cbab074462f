"""The ground's colours: the theme's by its tone, lit from over the viewer's right shoulder."""

from functools import cache

import numpy as np

from fitreel.stage.frame.look import theme
from fitreel.stage.frame.theme import Theme, channels, landscape_color

_TONES, _SHADES = 256, 256


@cache
def _palette(colors: Theme) -> np.ndarray:
    """RGBA, packed in one number each, for every tone and brightness."""
    ramp = np.array([channels(landscape_color(colors, tone**1.24)) for tone in np.linspace(0, 1, _TONES)])[
        :, None
    ]
    light = np.linspace(0, 1, _SHADES)[:, None]
    page = np.mean(channels(colors.background))  # on a bright one, shadows and highlights are softer
    depth = 0.72 - 0.36 * page
    shaded = ramp * (1 - depth + (depth + 0.1 - 0.1 * page) * light) + (0.13 - 0.08 * page) * light**14
    opaque = np.concatenate([shaded.clip(0, 1), np.ones((_TONES, _SHADES, 1))], axis=-1)
    return np.ascontiguousarray((255 * opaque).round().astype(np.uint8)).view(np.uint32).ravel()


def sunlight(right: np.ndarray, away: np.ndarray, is_underside: np.ndarray) -> np.ndarray:
    """From 0 to 1, on ground that rises this steeply to the viewer's right, and away from the viewer."""
    length = np.sqrt(right * right + away * away + 1)
    light = np.where(is_underside, 0.55 + 0.48 * right / length, (0.62 - 0.62 * right + 0.48 * away) / length)
    return light.clip(0, 1)


def colors_of(tones: np.ndarray, light: np.ndarray) -> np.ndarray:
    """Packed in one number each."""
    tone = (np.fmax(np.fmin(tones, 1), 0) * (_TONES - 1)).astype(np.int32)
    return _palette(theme()).take(tone * _SHADES + (light * (_SHADES - 1)).astype(np.int32))
