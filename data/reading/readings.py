"""The one rule of reading: a column is read one way only if all its cells agree, and no other way fits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitreel.core.dataset import Column, Floats
from fitreel.core.errors import DataError

Place = Callable[[int], str]  # says where a row is, or quotes its cell too


@dataclass(frozen=True)
class Spelling:
    """The options that settle a cell which can be read in two ways."""

    decimal: str | None = None
    dates: str | None = None
    wraps: str | None = None
    skip_unreadable: bool = False
    positive: object = None  # the answer in y that counts as 1


@dataclass(frozen=True)
class Values:
    numbers: Floats  # NaN where there is none
    how: str = ""  # what the cells were read as, unless it was plain numbers
    unit: str = ""
    days: Literal["dated", "yearless"] | None = None  # counted from 1970, or from New Year
    column: Column | None = None  # in place of the one that the header gives


def agreed(
    readings: Mapping[str, Floats], option: str, given: str | None, cite: Place, show: Callable[[float], str]
) -> str:
    """Each reading has a value for the cells that it fits, and is named by the option's value that picks it."""
    if given and given in readings:
        return given
    readable = ~np.isnan([*readings.values()]).all(axis=0)
    misfits = {name: np.flatnonzero(readable & np.isnan(values)) for name, values in readings.items()}
    fitting = [name for name, rows in misfits.items() if not len(rows)]
    if not fitting:
        cells = " and ".join(f"{cite(rows[0])} is not {option} {name}" for name, rows in misfits.items())
        raise DataError(f"{cells}. Write the column one way, or give one of these with --skip-unreadable.")
    differing = readable & np.any([readings[name] != readings[fitting[0]] for name in fitting], axis=0)
    if differing.any():
        row = int(differing.argmax())
        choices = ", or ".join(f"{option} {name} for {show(readings[name][row])}" for name in fitting)
        raise DataError(f"{cite(row)} can be read in more than one way. Give {choices}.")
    return fitting[0]


def is_in_order(values: Floats) -> bool:
    return bool((np.diff(values) >= 0).all() or (np.diff(values) <= 0).all())


def past_the_turn(values: Floats, cycle: float) -> Floats:
    """Values on a circle, as close together as they can be: those that come after its turn get a cycle added."""
    seen = np.unique(values[~np.isnan(values)])
    return values + cycle * (values < seen[np.diff(seen, prepend=seen[-1] - cycle).argmax()])


def unwrapped(values: Floats, cycle: float, turn: str, given: str | None, cite: Place) -> Floats:
    """Times may run past midnight, and days past New Year. The order of the rows shows it, or the user says."""
    known = ~np.isnan(values)
    if given == "no" or is_in_order(values[known]):
        return values
    running = values.copy()
    running[known] = np.unwrap(values[known], period=cycle)
    in_order = is_in_order(running[known])
    wrapped = running - cycle * (np.nanmin(running) // cycle) if in_order else past_the_turn(values, cycle)
    moved, span = wrapped > values, np.ptp(wrapped[known])
    if given == "yes" or (in_order and span < cycle):
        return wrapped
    if moved.any() and (in_order or span < cycle / 2):
        raise DataError(f"{cite(int(moved.argmax()))} may come after {turn}. Give --wraps yes or --wraps no.")
    return values
