"""Times of day and durations as people write them: 06:15, 3 pm, 1:02:10, 1h 30m."""

import re
from typing import Any

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.readings import Place, Spelling, Values, unwrapped
from fitreel.data.reading.shapes import Group, matcher

CLOCK = r"(?P<h>0+)(?::(?P<m>00)(?::(?P<s>00(?:[.,]0+)?))?|(?= ?[ap]\.?m))(?: ?(?P<half>[ap])\.?m\.?)?"
UNITS = {"d": "d(?:ays?)?", "h": "h(?:(?:ou)?rs?)?", "m": "m(?:in(?:ute)?s?)?", "s": "s(?:ec(?:ond)?s?)?"}
SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
time_in = matcher(
    (
        rf"(?:(?P<d>0+) days?,? )?{CLOCK}",
        r"(?P<m>0+):(?P<s>00[.,]0+)",
        r"(?P<h>00?)h(?P<m>00)",
        "(?=.*0)(?:PT?)?"
        + "".join(rf"(?:(?P<{at}>0+(?:\.0+)?) ?{unit}[, T]*)?" for at, unit in UNITS.items()),
    )
)


def clock_hours(parts: dict[str, Any], found: re.Match[str]) -> Floats:
    days, hours, minutes, seconds = (parts.get(name, 0) for name in "dhms")
    if half := found.groupdict().get("half"):
        hours = np.where(hours > 12, np.nan, hours % 12 + 12 * (half.lower() == "p"))
    overflows = ":" in found[0] and (seconds >= 61) | (minutes >= 60) & ("h" in parts)
    return np.where(overflows, np.nan, (3600 * (24 * days + hours) + 60 * minutes + seconds) / 3600)


def read_times(groups: list[Group], ready: Floats, spelling: Spelling, cite: Place) -> Values:
    hours, is_pair = ready.copy(), np.zeros(len(ready), bool)
    for group in groups:
        if found := time_in(group.shape):
            hours[group.rows] = clock_hours(group.numbers(found), found)
            is_pair[group.rows] = bool(re.fullmatch(r"\s*0+:00\s*", group.shape))
    is_pair, others = is_pair & ~np.isnan(hours), ~is_pair & ~np.isnan(hours)
    if is_pair.any() and others.any():
        # 59:30 beside 1:02:10 is minutes and seconds, but 06:15 beside 06:15:30 need not be.
        if hours[is_pair].max() < 24 and not any(re.search("[ap]", g.shape, re.I) for g in groups):
            first, second = cite(int(is_pair.argmax())), cite(int(others.argmax()))
            raise DataError(
                f"Beside {second}, {first} may be hours or minutes. Write both with all three parts."
            )
        hours[is_pair] /= 60 if hours[is_pair].max() >= 24 else 1
    is_clock = all(re.search(r":|[ap]\.?m|h00", group.shape, re.IGNORECASE) for group in groups)
    if is_clock and np.nanmax(hours, initial=0) <= 24:
        hours = unwrapped(hours, 24, "midnight", spelling.wraps, cite)
    # 5:30 is 5.5 whether it holds hours or minutes, so it needs no choice, and gets no unit.
    return in_their_unit(hours) if others.any() else Values(hours, "times, in the unit of their first part")


def in_their_unit(hours: Floats) -> Values:
    longest = np.nanmax(np.abs(hours), initial=0)
    unit, size = next(each for each in SECONDS.items() if each[1] <= max(3600 * longest, 1))
    return Values((hours * 3600).round(9) / size, f"times in {unit}", unit)
