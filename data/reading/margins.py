"""Rows of a file that are not observations: footnotes, totals and other summaries."""

import math
import re

import numpy as np

from fitreel.core.dataset import Floats
from fitreel.data.reading.assemble import Observations
from fitreel.data.reading.cells import MISSING, WORD, kinds_of
from fitreel.data.reading.layout import fitting
from fitreel.data.reading.table import Table

TOTAL = (
    r"(?:grand |sub-?|overall )?(?:totals?|sum|mean|average|avg|median)|overall|summe|gesamt|insgesamt"
    r"|mittelwert|durchschnitt|totale|totaal|totalt|somme|moyenne|suma|soma|summa|promedio|média|razem"
    r"|итого|всего|среднее|合计|总计|合計|平均|합계"
)
SUMMARY = rf"(?:\S+ ){{0,3}}(?:{TOTAL})|(?:{TOTAL}):?(?: \S+){{1,4}}"  # "Class average", or "Mean Girls"
# These are also names and codes, so they count only beside a summary.
STATISTIC = (
    rf"{SUMMARY}|m(in|ax)(imum)?|highest|lowest|mode|count|n|range|var(iance)?|s[de]|st\w*\W*(d|err)\S*"
)
LONGEST_FOOT = 100


def leave_out(table: Table, observed: Observations) -> list[str]:
    """Takes them out, and tells of a last row that stays although it is named like a total."""

    def named(at: int, pattern: str) -> bool:
        label = next((cell.strip() for cell in table.row(at) if kinds_of(cell) == (WORD,)), "")
        return bool(re.fullmatch(rf"[*\s]*(?:{pattern})(?: ?\(.*\))?[:*\s]*", label, re.IGNORECASE))

    totals, rows = np.zeros_like(observed.kept), np.flatnonzero(observed.complete)
    for at in np.flatnonzero(observed.kept)[: -LONGEST_FOOT - 1 : -1]:
        holds_data = fitting(table.row(at), table.layout.kinds) or (MISSING,) in map(kinds_of, table.row(at))
        if named(at, STATISTIC):
            totals[at] = not observed.complete[at]
        elif named(at, r"(?:source|note)s?(?::.*)?") or not (holds_data or observed.complete[at]):
            observed.kept[at] = False
        elif observed.complete[at]:
            break

    values = np.column_stack([observed.values[0].numbers, observed.values[-1].numbers])
    totals[rows[_subtotals(values[rows], np.flatnonzero(table.rows_holding(b"total")[rows]))]] = True
    rows = rows[(observed.kept & ~totals)[rows]]
    # A block of last rows is a summary if two of these show it: a label, a gap above, and its figures.
    for start in range(max(2, len(rows) - LONGEST_FOOT), len(rows)):
        block = rows[start:]
        if (len(block) > 1 and not all(named(row, STATISTIC) for row in block)) or named(rows[0], SUMMARY):
            continue
        above = values[: block[0]][(observed.kept & ~totals)[: block[0]]]
        has_gap = table.ignored[block[0] - 1] and not table.ignored[rows[start - 1] - 1]
        signs = int(has_gap) + any(named(row, SUMMARY) for row in block)
        figures = (_sums_up(values[row], above, named(row, TOTAL), named(row, SUMMARY)) for row in block)
        if signs == 2 or (signs and any(figures)):
            totals[block] = True
            break
    observed.skip(totals, "a total or summary of other rows")
    stays = [
        row for row in rows[-1:] if observed.kept[row] and named(row, TOTAL) and not named(rows[0], TOTAL)
    ]
    return [f"{table.place(row)} as data, since its numbers do not sum up the others" for row in stays]


@np.errstate(over="ignore", invalid="ignore")
def _subtotals(values: Floats, labelled: np.ndarray) -> list[int]:
    """Rows that add up those above: any with "total" in it, or else a last row with any label or none."""
    found: list[int] = []
    start, before = 0, np.zeros(2)  # where this section begins, and the sum of the earlier ones
    section, summed = np.zeros(2), 0
    for at in labelled.tolist():
        section, summed = section + values[summed:at].sum(axis=0), at
        sums = [*[section] * (at - start > 1), *[before + section] * bool(found)]
        if any((np.isclose(values[at], total, 1e-3, 0) & (total != 0)).any() for total in sums):
            found.append(at)
            before, section, start, summed = before + section, np.zeros(2), at + 1, at + 1
    if not found and len(values) > 4 and np.allclose(values[-1], values[:-1].sum(axis=0), 1e-9, 0):
        # On a line through the origin, a point that sums the others is just one more point.
        (x1, y1), (x2, y2) = values[-2:].tolist()
        return [] if math.isclose(x1 * y2, x2 * y1) else [-1]
    return found


@np.errstate(over="ignore", invalid="ignore")
def _sums_up(own: Floats, above: Floats, is_total: bool, has_label: bool) -> bool:
    """Under a label, a mean may be rounded or weighted. A plain "Total" may also count rows that are not shown."""
    total, middles = np.nansum(above, axis=0), [np.nanmean(above, axis=0), np.nanmedian(above, axis=0)]
    slack = np.maximum(np.nanstd(above, axis=0) / 4, (own % 1 == 0) / 2) if has_label else 1e-3 * abs(own)
    is_sum = np.isclose(own, total, 0.02 if has_label else 1e-3, 0) & (total != 0)
    is_more = own > np.nansum(abs(above), axis=0)
    return (is_sum | (abs(own - middles) <= slack).any(axis=0)).all() or is_total & (is_sum | is_more).any()
