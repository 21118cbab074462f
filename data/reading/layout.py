"""Where the header and the data are, judged from a table's first rows."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from fitreel.data.reading.cells import (
    ANSWER,
    EMPTY,
    MISSING,
    SHEET_ERROR,
    WORD,
    are_answers,
    is_value,
    kinds_of,
)

Row = list[str]

COMMENT = re.compile(rf" *(?!{SHEET_ERROR})(?:#+(?!#| of )|//)")
UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,4}[%°²³$€£/].{0,4}|[kcmµn]?(?:m[23]?|g|s|l|v|a|w|wh|hz|pa|j)|usd|eur|gbp|ppm|units?"
    r"|h|min|sec|lbs?|ft|in|sq ?ft|mph|mpg|(?:second|minute|hour|day|week|month|year|dollar)s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Arrangement:
    start: int  # the first row of data
    headers: Row  # empty strings where there is none
    other_headers: list[Row]  # rows beside the header, whose names may be the ones that the user means
    kinds: dict[int, str]  # the columns that hold numbers or dates
    has_comments: bool  # false where # begins the data's own rows, as in "#1"
    has_row_names: bool  # a first column that the header has no cell for
    score: tuple[int, int]  # how much like a table the rows are, for choosing a separator


def is_comment(row: Row) -> bool:
    return bool(row and COMMENT.match(row[0] + " "))


def fitting(row: Row, kinds: dict[int, str]) -> int:
    """How many cells hold what their column holds."""
    return sum(kind in kinds_of(row[at]) for at, kind in kinds.items() if at < len(row))


def names_in(row: Row, kinds: dict[int, str]) -> int:
    """How many columns of values the row could be naming."""
    return sum(
        {EMPTY, MISSING, kind}.isdisjoint(kinds_of(row[at])) for at, kind in kinds.items() if at < len(row)
    )


def values_in(row: Row) -> Row:
    return [*filter(is_value, row)]


def find_layout(rows: list[Row], separator: str) -> Arrangement | None:
    spaced = separator == " "  # then prose has many cells, and no cell is empty
    valued = [at for at, row in enumerate(rows) if len(row) > 1 and values_in(row)]
    has_comments = not all(re.match(r"#\w", rows[at][0]) for at in valued)
    valued = [at for at in valued if not (has_comments and is_comment(rows[at]))]
    valued = [at for at in valued if len(values_in(rows[at])) > 1] or valued
    kinds = column_kinds([rows[at] for at in valued])
    full = [at for at in valued if fitting(rows[at], kinds) >= min(2, len(kinds))]
    if not kinds or not full:
        return None
    width = Counter(len(rows[at]) for at in reversed(full)).most_common(1)[0][0]
    first = first_of_data(rows, full, kinds)
    data = [rows[at] for at in full if at >= first]
    above = [uncommented(row, spaced) for row in rows[:first]]
    given = above
    if separator != "," and has_row_names(data, kinds):  # with commas, the extra cell may be 1,200
        above = [["", *row] if len(row) == width - 1 > 1 else row for row in above]
    if spaced:
        above = [row if len(row) == width else [] for row in above]
    start, headers, others = find_header(above, kinds)
    regular = [values_in(row) for row in data if len(row) == width]
    score = (
        sum(min(2, len(values)) for values in regular) * (3 if len(headers) == width else 1),
        sum(len("".join(values).replace(" ", "")) for values in regular),
    )
    if not headers:
        headers, start = [""] * width, first
        while start and fitting(rows[start - 1], kinds) and not names_in(rows[start - 1], kinds):
            start -= 1
    kinds = {at: kind for at, kind in kinds.items() if at < len(headers)}
    has_names = headers[0] == "" and headers[1:] in given
    return Arrangement(start, headers, others, kinds, has_comments, has_names, score) if kinds else None


def column_kinds(rows: list[Row], with_answers: bool = False) -> dict[int, str]:
    """The usual kind of each column that holds at least as many values as words."""
    kinds = {}
    for at, cells in enumerate(zip_longest(*rows, fillvalue="")):
        values = values_in([*cells])
        lone = len(values) == 1 and len(rows) > 3  # a figure beside or above the table
        if values and len(values) >= [*map(kinds_of, cells)].count((WORD,)) and not lone:
            kinds[at] = Counter(kind for cell in values for kind in kinds_of(cell)).most_common(1)[0][0]
        elif with_answers and are_answers(cells):
            kinds[at] = ANSWER
    return kinds


def first_of_data(rows: list[Row], full: list[int], kinds: dict[int, str]) -> int:
    """The first full row, passing over numbers in the lines above a header or in the header itself."""
    named = [at for at, row in enumerate(rows) if names_in(row, kinds) == len(kinds) and not is_comment(row)]
    for at in named:
        before = sum(row < at for row in full)
        are_details = not any(rows[at - 1]) and rows[at] != rows[named[0]] and names_in(rows[full[0]], kinds)
        if before in (1, 2) and len(full) > 2 * before and (at == named[0] or are_details):
            return full[before]
    top, rest = rows[full[0]], [rows[at] for at in full[1:]]
    if not rest or any(names_in(row, kinds) > 1 for row in rows[: full[0]] if not is_comment(row)):
        return full[0]
    numbered = top == ["", *map(str, range(len(top) - 1))]
    by_year = all(map(is_year, values_in(top))) and not any(map(is_year, rest[0]))
    return full[1] if numbered or by_year or names_in(top, kinds) else full[0]


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r" *(19|20)\d\d *", cell))


def uncommented(row: Row, spaced: bool) -> Row:
    """A header may be the last comment, but "#" alone before a separator names a column."""
    row = [cell.strip() for cell in row]
    if spaced and row and (row[0] == "%" or COMMENT.fullmatch(row[0])):
        return row[1:]
    return [COMMENT.sub("", row[0], count=1).strip() or row[0], *row[1:]] if is_comment(row) else row


def has_row_names(rows: list[Row], kinds: dict[int, str]) -> bool:
    """Whether the first column labels the rows, which R and pandas print with no header above it."""
    labels = [row[0].strip() for row in rows]
    counts = any(labels == [str(at + base) for at in range(len(rows))] for base in (0, 1))
    return (counts or 0 not in kinds) and all(row[-1].strip() for row in rows)


def find_header(above: list[Row], kinds: dict[int, str]) -> tuple[int, Row, list[Row]]:
    """The row after the header, the header, and its neighbours, from the rows above the first full one."""
    rows = {at: row for at, row in enumerate(above) if any(row[1:])}  # a title has only a first cell
    named = {at: names_in(row, kinds) for at, row in rows.items() if not fitting(row, kinds)}
    named = {at: count for at, count in named.items() if count}
    if max(named.values(), default=0) < min(2, len(kinds)):  # then the header may hold numbers too
        filled = {at: names_in(row, kinds) + fitting(row, kinds) for at, row in rows.items()}
        named |= {at: count for at, count in filled.items() if count > 1}
    if not named:
        return 0, [], []
    near = sorted(named)[-3:]
    at = max(reversed(near), key=lambda at: (named[at], len(set(above[at])) > 1))
    if are_units(above[at]) and named.get(at - 1, 0) >= named[at]:
        at -= 1
    headers, others = above[at], [above[other] for other in near if other != at]
    if at + 1 not in named:
        return at + 1, headers, others
    if are_units(above[at + 1]):
        units = [cell.strip("()[]") if kinds_of(cell) == (WORD,) else "" for cell in above[at + 1]]
        pairs = zip_longest(headers, units[: len(headers)])
        headers = [f"{name} ({unit})" if unit and not name.endswith(")") else name for name, unit in pairs]
    return at + 2, headers, others


def are_units(row: Row) -> bool:
    words = [cell for cell in row if kinds_of(cell) == (WORD,)]
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in words) > len(words)
