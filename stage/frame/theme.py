"""One colour for one meaning, in every scene and formula."""

from dataclasses import dataclass, replace
from functools import lru_cache

# "#RRGGBB". In a transparent picture the background, and any mix with it, is "#RRGGBBAA". Such a colour still
# hides what was drawn before it: it is the backdrop that shows through.
Color = str


@dataclass(frozen=True)
class Theme:
    background: Color
    panel: Color
    grid: Color
    text: Color
    quiet: Color
    data: Color
    model: Color
    error: Color
    best: Color
    slope: Color
    intercept: Color
    # The cost landscape, from its floor to its rim.
    low: Color
    middle: Color
    high: Color
    # Props: the village and the radio.
    grass: Color
    tree: Color
    asphalt: Color
    wood: Color
    ivory: Color
    charcoal: Color


DARK = Theme(
    background="#10141C",
    panel="#181E2A",
    grid="#2A3344",
    text="#F2F4F8",
    quiet="#A3AEC2",
    data="#5CC8FF",
    model="#FFD166",
    error="#FF7A6B",
    best="#6FE3A5",
    slope="#C9A7FF",
    intercept="#FF9FD2",
    low="#17959C",
    middle="#3A4DB4",
    high="#8A45AC",
    grass="#16241F",
    tree="#2B5843",
    asphalt="#2C3444",
    wood="#8B5A3C",
    ivory="#F4E8C8",
    charcoal="#2A2220",
)

LIGHT = Theme(
    background="#FBFAF7",
    panel="#F0EEE8",
    grid="#D8DAE0",
    text="#171B24",
    quiet="#535D70",
    data="#0969B0",
    model="#D67400",
    error="#C2321F",
    best="#0B7544",
    slope="#6D3BC9",
    intercept="#B4267A",
    low="#B2EADF",
    middle="#A9BDF5",
    high="#CFA3E6",
    grass="#E6F0DF",
    tree="#8DBB8F",
    asphalt="#CDD1DA",
    wood="#A9714B",
    ivory="#FBF2D9",
    charcoal="#3A302C",
)

THEMES = {"dark": DARK, "light": LIGHT}


def without_background(theme: Theme) -> Theme:
    return replace(theme, background=f"{theme.background[:7]}00")


def channels(color: Color) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color[1:7])
    return red / 255, green / 255, blue / 255


def alpha(color: Color) -> float:
    return int(color[7:] or "FF", 16) / 255


def mix(first: Color, second: Color, share: float) -> Color:
    """The colour `share` of the way from the first to the second."""
    solid = alpha(first) + (alpha(second) - alpha(first)) * share
    share = share * alpha(second) / solid if solid else share
    pairs = zip(channels(first), channels(second), strict=True)
    rgba = bytes([*(round(255 * (a + (b - a) * share)) for a, b in pairs), round(255 * solid)])
    return "#" + rgba[: 3 if rgba[3] == 255 else 4].hex().upper()


def contrast(first: Color, second: Color) -> float:
    """WCAG's ratio."""

    def luminance(color: Color) -> float:
        linear = (
            each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels(color)
        )
        return sum(share * each for share, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


def legible(theme: Theme, color: Color) -> Color:
    """The ink for text. A line needs less contrast than letters do, so the model's colour may have to deepen."""
    return _deepened(theme) if color == theme.model else color


@lru_cache(maxsize=8)
def _deepened(theme: Theme) -> Color:
    grounds = theme.background, theme.panel, theme.grass
    shades = (mix(theme.model, theme.text, share / 20) for share in range(20))
    return next(
        (shade for shade in shades if all(contrast(shade, ground) >= 4.5 for ground in grounds)), theme.text
    )


def landscape_color(theme: Theme, height: float) -> Color:
    """The colour of the cost landscape, from 0 at its floor to 1 at its rim."""
    if height < 0.5:
        return mix(theme.low, theme.middle, 2 * height)
    return mix(theme.middle, theme.high, 2 * height - 1)
