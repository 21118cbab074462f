"""From a header to a column's name and unit, and from -x or -y to a column."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from fitreel.core.dataset import Column
from fitreel.core.errors import DataError

MOST_LISTED = 40


def column_for(header: str, unit: str = "") -> Column:
    """Split "Price (USD)" into name and unit, so that `Column.label` gives the header back. The cells' unit wins."""
    parts = re.fullmatch(r"(.*\S) \(([^()]+)\)", header, re.DOTALL)
    return Column(parts[1], unit or parts[2]) if parts else Column(header, unit)


def find_name(headers: Sequence[str], wanted: object, option: str, noun: str = "column") -> int:
    """The index of a header, or else of a number counted from 1."""
    text = str(wanted)
    found = matches(headers, text)
    if len(found) == 1:
        return found[0]
    if found:
        raise DataError(f'"{text}" could mean {listed(headers, found)}. Give {option} the number of one.')
    if text.isdecimal() and 1 <= int(text) <= len(headers):
        return int(text) - 1
    raise DataError(
        f'There is no {noun} "{text}". Give {option} a name or a number from these: '
        f"{listed(headers, range(len(headers)))}."
    )


def matches(headers: Sequence[str], text: str) -> list[int]:
    """The headers that are `text` exactly, or else in another case, or else with a unit after it."""
    tries = (
        [header == text for header in headers],
        [folded(header) == folded(text) for header in headers],
        [re.sub(r" ?[(\[][^()]*[)\]]$", "", folded(header)) == folded(text) for header in headers],
    )
    return next(([at for at, same in enumerate(found) if same] for found in tries if any(found)), [])


def choose(
    headers: Sequence[str], kinds: Mapping[int, str], inputs: Sequence[int], y: int | None
) -> dict[str, int]:
    """The inputs and then y, each under the name that it takes if it has no header."""
    if len(inputs) < 2:
        return dict(zip("xy", _pair(headers, kinds, next(iter(inputs), None), y), strict=True))
    y = _pair(headers, {at: kind for at, kind in kinds.items() if at not in inputs}, inputs[0], y)[1]
    check_distinct(headers, [*inputs, y])
    return {f"x{number}": at for number, at in enumerate(inputs, 1)} | {"y": y}


def check_distinct(headers: Sequence[str], columns: Sequence[int]) -> None:
    for at in columns:
        if columns.count(at) > 1:
            raise DataError(f"Column {listed(headers, [at])} is given twice. Give each once, to -x or to -y.")


def _pair(headers: Sequence[str], kinds: Mapping[int, str], x: int | None, y: int | None) -> tuple[int, int]:
    """Fill in the columns that the user left out, where only one choice makes sense."""
    if x is not None and y is not None:
        return x, y
    needed = [x, y].count(None)
    free = [at for at in sorted(kinds) if at not in (x, y) and (x is None or kinds[at] != "date")]
    # Row numbers saved by R or pandas, then answers, then times: these give way while enough is left.
    unnamed = {at: "unnamed" for at in free if headers[at] in ("", "Unnamed: 0") and any(headers)}
    for spare in ("unnamed", "answer", "time"):
        rest = [at for at in free if unnamed.get(at, kinds[at]) != spare]
        free = rest if len(rest) >= needed else free
    if len(free) < needed:
        raise DataError(
            f"Two columns of numbers are needed. With numbers: {listed(headers, sorted(kinds)) or 'none'}. "
            f"All columns: {listed(headers, range(len(headers))) or 'none'}."
        )
    if len(free) > needed:
        options = " and ".join(option for option, given in (("-x", x), ("-y", y)) if given is None)
        raise DataError(f"Several columns hold numbers. Choose with {options} from: {listed(headers, free)}.")
    free.sort(key=lambda at: kinds[at] != "date")
    return free[0] if x is None else x, free[-1] if y is None else y


def is_answer(text: str, wanted: object) -> bool:
    """In any letter case, and a number however it is written."""
    try:
        return float(text.replace(",", ".")) == float(str(wanted).replace(",", "."))
    except ValueError:
        return folded(text) == folded(str(wanted))


def answering(column: Column, answers: Iterable[str], positive: object) -> Column:
    """The column of 0 and 1 that --positive makes of these answers."""
    kinds = [*dict.fromkeys(answers)]
    yes = [answer for answer in kinds if is_answer(answer, positive)]
    if not yes:
        seen = ", ".join(f'"{answer}"' for answer in kinds[:MOST_LISTED])
        raise DataError(
            f'No row has the answer "{positive}" for "{column.label}". Give --positive one of: {seen}.'
        )
    others = [answer for answer in kinds if answer not in yes]
    no = others[0] if all(is_answer(answer, others[0]) for answer in others) and others else ""
    return Column(column.name, answers=(no, yes[0]))


def folded(header: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", header).casefold().split())


def listed(headers: Sequence[str], indices: Sequence[int]) -> str:
    names = [
        f'{index + 1} "{" ".join(headers[index].split())}"'.removesuffix(' ""')
        for index in indices[:MOST_LISTED]
    ]
    more = len(indices) - len(names)
    return ", ".join(names) + (f" and {more} more" if more else "")
