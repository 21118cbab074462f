"""Round numbers, for what a person has to read out or work with by hand."""

import math


def tidy(value: float, figures: int = 2) -> float:
    """Rounded before it is used, so that the number on screen is the run's own."""
    return float(f"{value:.{figures - 1}e}")


def round_unit(size: float) -> float:
    """The nearest of 1, 2, 5, 10, 20 and so on, by ratio."""
    power = math.floor(math.log10(size))
    units = (float(f"{lead}e{power}") for lead in (1, 2, 5, 10))
    return min(units, key=lambda unit: abs(math.log(unit / size)))


def multiple_of(unit: float, near: float) -> float:
    """The nearest multiple of a round unit, without the float's own error in its last places."""
    return round(round(near / unit) * unit, 1 - math.floor(math.log10(unit))) + 0.0
