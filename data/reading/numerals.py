"""Numbers as people write them: 1,234.5 or 1.234,5, ($12), 9.7%, 3 kg, 10 ± 2."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.core.errors import DataError
from fitreel.data.reading.readings import Place, Values, agreed
from fitreel.data.reading.shapes import Group

MARKS = {"point": ".", "comma": ","}
WITH_COMMA = "numbers with a decimal comma"
CURRENCY = r"[A-Z]{0,2}[$¢£¤¥\u20a0-\u20c0￥]|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|BRL|Rs\.?|Rp|kr\.?|zł|Kč"
UNIT = r"(?:[^\W\d_]|[%‰°℃℉/])(?:[^\W\d_]|[/°·^.]|(?<=[m^])0| (?=[a-z]{2}\b)){0,11}"
NUMBER = re.compile(
    rf"""\s*'?(?P<before>[-+(]?\ *(?P<currency>{CURRENCY})?\ *[-+(]?)\ *
    (?P<digits>[.,]?0(?:[0.,'\ ]*0)?\.?)(?P<exponent>[eE][-+]?0+)?\ *(?:(?:±|\+/?-)\ *[0.,]+\ *)?
    (?P<after>(?:\)|-(?![^\W\d]))?\ *(?:(?P<currency_after>{CURRENCY})|(?P<unit>{UNIT}))?[-)]?)
    (?:[*†‡]|\ ?\[\w{{1,3}}\]|\ ?\([a-zA-Z]\))*\s*""",
    re.VERBOSE,
)
PLAIN = re.compile(r"\s*[-+]?0*\.?0*(?:[eE][-+]?0+)?\s*")
WITH_POINT = re.compile(r"(?:0*|0{1,3}([, '])000(?:\1(?:000))*|00?(?:,00)+,000)(?:\.0*)?")
SWAP_MARKS = str.maketrans(".,", ",.")
MULTIPLIERS = ("k", "K", "M", "B", "bn", "mn", "thousand", "million", "billion")
LONGEST = 500  # more than a double's largest value, written out


@dataclass(frozen=True)
class Number:
    """How the cells of one shape spell a number."""

    readings: dict[str, list[int]]  # for each decimal mark that makes sense, the positions to keep
    negative: bool
    currency: str
    unit: str


@lru_cache(maxsize=4096)
def number_in(shape: str) -> Number | None:
    found = NUMBER.fullmatch(shape) if len(shape) <= LONGEST else None
    if not found:
        return None
    signs = "".join(re.findall(r"[-+()]", found["before"] + found["after"]))
    digits, start = found["digits"], found.start("digits")
    readings = {
        mark: [start + at for at, letter in enumerate(digits) if letter in ("0", MARKS[mark])]
        + list(range(*found.span("exponent")))
        for mark, pointed in (("point", digits), ("comma", digits.translate(SWAP_MARKS)))
        if WITH_POINT.fullmatch(pointed) and not (found["exponent"] and "," in pointed)
    }
    if not readings or signs not in ("", "+", "-", "()"):
        return None
    unit, currency = found["unit"] or "", found["currency"] or found["currency_after"] or ""
    return Number(readings, signs in ("-", "()"), currency, unit.lower().rstrip("s.") if unit[2:] else unit)


def marks_shown(groups: Iterable[Group]) -> frozenset[str]:
    """The decimal marks that some cell proves: 1,5 and 0,125 do, but 1,125 does not."""
    marks: set[str] = set()
    for group in groups:
        number = number_in(group.shape)
        if number and len(number.readings) == 1:
            marks.update(number.readings)
        elif number and number.readings["point"] != number.readings["comma"]:
            if (group.pick([group.shape.index("0")]) == ord("0")).any():
                marks.add(max(number.readings, key=lambda mark: len(number.readings[mark])))
            elif number.currency in ("$", "£", "¥") and ",000" in group.shape:
                marks.add("point")
    return frozenset(marks)


def read_numbers(
    groups: list[Group], ready: Floats, given: str | None, usual: str | None, european: bool, cite: Place
) -> Values:
    """`given` and `usual` are the user's decimal mark and the table's. In a `european` one, 1.234 needs either."""
    if not groups:
        return Values(ready, WITH_COMMA if usual == "comma" and np.nansum(np.modf(ready)[0]) else "")
    spelled = [(group, number) for group in groups if (number := number_in(group.shape))]
    readings = {mark: ready.copy() for mark in MARKS}
    for group, number in spelled:
        for mark, positions in number.readings.items():
            readings[mark][group.rows] = group.floats(positions) * (-1 if number.negative else 1)
    money = sorted({number.currency: group.rows[0] for group, number in spelled if number.currency}.values())
    if len(money) > 1:
        raise DataError(f"{cite(money[0])} and {cite(money[1])} differ in currency. Write all in one.")
    shapes = "".join(group.shape for group in groups)
    if not given and len(shown := marks_shown(groups)) < 2:
        is_doubtful = "," in shapes or money or european or _has_a_gulf(readings)
        given = min(shown, default=usual or (None if is_doubtful else "point"))
    mark = agreed(readings, "--decimal", given, cite, "{:.12g}".format)
    if mark == "comma" and {",", "."} & {*shapes}:
        how = WITH_COMMA
    else:
        how = "" if all(PLAIN.fullmatch(group.shape) for group in groups) else "numbers"
    return Values(readings[mark], how, next((n.unit for _, n in spelled if n.unit in MULTIPLIERS), ""))


def _has_a_gulf(readings: dict[str, Floats]) -> bool:
    """Whether 950 stands beside 12.500, so that the point may mark thousands. 2 beside 1.414 is no such sign."""
    sizes = np.abs(readings["point"])
    bare, pointed = sizes[sizes == abs(readings["comma"])], sizes[sizes < abs(readings["comma"])]
    return bool(bare[bare < np.inf].max(initial=0) > min(10 * pointed.min(initial=np.inf), 99))
