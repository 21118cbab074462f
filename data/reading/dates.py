"""Dates as people write them, turned into days."""

import re

import numpy as np
import pandas as pd

from fitreel.core.dataset import Floats
from fitreel.data.reading.readings import (
    Place,
    Spelling,
    Values,
    agreed,
    is_in_order,
    past_the_turn,
    unwrapped,
)
from fitreel.data.reading.shapes import Group, matcher
from fitreel.data.reading.times import CLOCK, clock_hours

# In English, German, French, Spanish, Italian, Portuguese and Dutch. Three letters or more of one will do.
MONTHS = (
    "january januari janvier enero gennaio janeiro, february februari février fevrier febrero febbraio fevereiro, "
    "march märz mrz maart mrt mars marzo março, aprile avril abril, maio mayo maggio mei, "
    "june junio juin giugno junho, july julio juillet luglio julho, augustus août aout agosto, "
    "september septembre septiembre settembre setembro, october oktober octobre octubre ottobre outubro, "
    "november novembre noviembre novembro, december dezember décembre diciembre dicembre dezembro"
)
NAMES = [(name, number) for number, names in enumerate(MONTHS.split(","), 1) for name in names.split()]
NAMED = {name[:letters]: number for name, number in NAMES for letters in range(3, 11)}
NAME = rf"(?P<month>{'|'.join(NAMED)})\.?"
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
YEAR = r"(?P<year>0000|00)"
TIME = rf"(?:[t ,]+{CLOCK} ?(?:z|utc|gmt)?(?:(?P<zone>[-+])(?P<zone_hour>00):?(?P<zone_minute>00)?)?)?"
# What the parts a, b and c stand for under each value of --dates is in ORDERS.
date_in = matcher(
    WEEKDAY + date + TIME
    for date in (
        r"(?P<year>0000)[-/.年] ?(?P<month>00?)[-/.月] ?(?P<day>00?)[日.]?",
        r"(?P<a>00?)[-/.] ?(?P<b>00?)[-/.] ?(?P<c>0000|00)",
        r"(?P<a>00?)(?:/|\.(?=00?\.))(?P<b>00?)\.?",
        rf"{DAY}(?: de | of |[-/ ])?{NAME}(?:(?: de |, |[-/ ])?{YEAR})?",
        rf"{NAME}[-/ ](?P<b>00)",
        rf"{NAME}[-/ ]{DAY}(?:(?:, ?|[-/ ]){YEAR})?",
        rf"(?P<year>0000)[-/ ]{NAME}(?:[-/ ]{DAY})?",
        rf"{NAME}[-/ ]'?{YEAR}",
        r"(?P<year>0000)[-/m年](?P<month>00?|0000)月?",
        r"(?P<month>00?)[-/](?P<year>0000)",
        r"(?P<year>0000)[- ]?q(?P<quarter>0)",
        r"q(?P<quarter>0)[- ](?P<year>0000)",
    )
)
ORDERS = {"dmy": "day month year", "mdy": "month day year", "ymd": "year month day", "my": "month year day"}
LATEST_SHORT_YEAR = 2040
SERIAL_OF_1970 = 25569  # spreadsheets count days from 30 December 1899
DATE_HEADER = re.compile(r"(?<![a-z])(?<!to[-_ ])(date|datum|fecha)(?![a-z])|^day$", re.IGNORECASE)


def read_dates(groups: list[Group], ready: Floats, spelling: Spelling, cite: Place) -> Values:
    found = pd.concat(_parts(group, match) for group in groups if (match := date_in(group.shape)))
    parts = found.reindex(index=range(len(ready)), columns=[*"abc", "year", "month", "day", "time"])
    next_year = (found["month"] - found["year"]) % 100 == 1 if {"year", "month"} <= {*found} else [False]
    if "day" not in found and all(next_year) and spelling.dates != "ymd":
        return Values(parts["year"].to_numpy(float), "seasons, by their first year")

    orders = ["dmy", "mdy", "ymd"] if "c" in found else ["dmy", "mdy", "my"] if "b" in found else ["ymd"]
    unfit = {"dmy": "a" not in found, "my": any(re.search(r"/0\b|0\.0", group.shape) for group in groups)}
    readings = {order: _days(parts, order) for order in orders if not unfit.get(order)}
    given = spelling.dates
    if given not in readings and "c" in found:
        # Years go first only where that brings the dates closer together.
        spans = {order: np.ptp(days[found.index]) for order, days in readings.items()}
        if spans["ymd"] >= np.fmin(spans["dmy"], spans["mdy"]):
            del readings["ymd"]
    elif given not in readings and "my" in readings:
        # Nov-23, Dec-23, Jan-24 is a run of months. Mar-10, Mar-11 may be days.
        months = pd.unique(readings["my"][np.sort(found.index)])
        given = "my" if is_in_order(months) and np.abs(np.diff(months)).max(initial=0) < 365 else None
    yearless = "year" not in found and "c" not in found
    order = agreed(readings, "--dates", given, cite, lambda day: _written(day, yearless))
    if yearless and order != "my":
        cycle = 365 if np.nanmin(readings[order], initial=np.inf) < 730 else 366
        days = unwrapped(readings[order] % 730, cycle, "New Year", spelling.wraps, cite)
        return Values(days, "dates without a year", days="yearless")
    return Values(readings[order], "dates", days="dated")


def _parts(group: Group, found: re.Match[str]) -> pd.DataFrame:
    parts = group.numbers(found)
    if "quarter" in parts:
        parts["month"] = 3 * parts["quarter"] - 2
    elif name := NAMED.get(found.groupdict().get("month", "").lower()):
        parts["month"] = name
    zone = parts.get("zone_hour", 0) + parts.get("zone_minute", 0) / 60
    hours = clock_hours(parts, found)
    parts["time"] = np.where(hours > 24, np.nan, hours + zone if found["zone"] == "-" else hours - zone) / 24
    return pd.DataFrame(parts, index=group.rows)


def _days(parts: pd.DataFrame, order: str) -> Floats:
    """Days since 1970, in which year, or in the leap year 1972, the dates without one are put."""
    roles = zip(ORDERS[order].split(), "abc", strict=True)
    named = {role: parts[role].fillna(parts[at]) for role, at in roles}
    year, day = named["year"], named["day"]
    if (year < 100).any():
        run = past_the_turn(year.where(year < 100).to_numpy(float), 100)
        year = year.mask(year < 100, run + (LATEST_SHORT_YEAR - np.nanmax(run)) // 100 * 100)
    elif year.isna().all():
        year = year.fillna(1972 if ((day == 29) & (named["month"] == 2)).any() else 1970)
    dates = pd.DataFrame({"year": year, "month": named["month"], "day": day.fillna(1)})
    return days_of(dates.where(day.fillna(1) <= 31)) + parts["time"].to_numpy()


def _written(day: float, yearless: bool) -> str:
    date = pd.Timestamp(int(day), unit="D")
    return f"{date.day} {date:%B}" if yearless and date.year in (1970, 1972) else f"{date.day} {date:%B %Y}"


def days_of(dates: pd.DataFrame | pd.Series) -> Floats:
    moments = pd.to_datetime(dates, errors="coerce", utc=True).dt.tz_localize(None).to_numpy()
    return (moments - np.datetime64(0, "D")) / np.timedelta64(1, "D")


def days_in_numbers(header: str, numbers: Floats, given: str | None) -> Floats | None:
    """Numbers that all spell dates, as 20240131 does. Any count looks like the serial 45322, so that needs a word."""
    low, high = np.nanmin(numbers, initial=np.inf), np.nanmax(numbers, initial=-np.inf)
    if given == "none" or low > high:
        return None
    if given == "serial" or (DATE_HEADER.search(header) and 10_000 <= low <= high < 80_000):
        return numbers - SERIAL_OF_1970
    for scale in (1, 100):
        if 1800_00_00 <= low * scale <= high * scale < 2200_00_00 and not np.nansum(numbers % 1):
            year, rest = np.divmod(numbers * scale + (scale > 1), 1e4)
            days = days_of(pd.DataFrame({"year": year, "month": rest // 100, "day": rest % 100}))
            return days if (np.isnan(days) == np.isnan(numbers)).all() else None
    return None
