"""How a text's lines split into cells: by a separator, or by the spaces that align them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from fitreel.data.reading.cells import is_value
from fitreel.data.reading.layout import Arrangement, Row, find_layout, is_comment

SEPARATORS = "\t;|, "  # the earlier wins a tie
SAMPLE_LINES = 300
SAMPLE_BYTES = 200_000
DATE_BEFORE_TIME = re.compile(r"(\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}) (?=\d\d?:\d\d)")
PHRASE = re.compile(r"\S+(?: \S+)*")
NAME_AND_UNIT = re.compile(r"[^\s#]+(?: [(\[][^)\]]*[)\]])?")


@dataclass(frozen=True)
class Split:
    data: bytes
    separator: str
    rows: list[Row]  # a sample from the top
    lines: list[int]  # how many lines come before each of them
    layout: Arrangement


def records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, Row]]:
    """Each row with the number of lines before it. A quoted cell may hold line breaks."""
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    before = 0
    for row in reader:
        yield before, row
        before = reader.line_num


def sample_of(data: bytes) -> list[str]:
    lines: list[str] = []
    counted = size = 0
    for line in io.BytesIO(data):
        lines.append(line.decode())
        counted += bool(line.strip()) and not line.startswith(b"#")
        size += len(line)
        if counted >= SAMPLE_LINES or (size > SAMPLE_BYTES and counted >= 10):
            break
    return lines


def split(data: bytes, separators: str = SEPARATORS) -> Split | None:
    """Try each separator on the first lines, and keep the one that gives the most regular table."""
    sample = sample_of(data)
    ways: list[tuple[str, Callable[[str], str]]] = [(separator, str) for separator in separators]
    if " " in separators:
        ways.append((" ", partial(DATE_BEFORE_TIME.sub, r"\1T")))
        if spans := column_spans(sample):
            ways.append(("\t", partial(tabbed, spans=spans)))
    tried = ((attempt(data, list(map(rewrite, sample)), separator), rewrite) for separator, rewrite in ways)
    found = [(result, rewrite) for result, rewrite in tried if result]
    if not found:
        return None
    best, rewrite = max(found, key=lambda pair: pair[0].layout.score)
    if rewrite is not str:
        data = b"".join(rewrite(line.decode()).encode() for line in io.BytesIO(data))
    return replace(best, data=data.replace(b"\t", b" ") if best.separator == " " else data)


def attempt(data: bytes, sample: list[str], separator: str) -> Split | None:
    spaced = separator == " "
    try:
        found = list(records([line.replace("\t", " ") for line in sample] if spaced else sample, separator))
    except csv.Error:
        return None
    lines, rows = [line for line, _ in found], [row for _, row in found]
    if spaced and rows:
        width = Counter(len(row) for row in rows if not is_comment(row) and row).most_common(1) or [(0, 0)]
        rows = [names_with_spaces(sample[line], row, width[0][0]) for line, row in found]
    layout = find_layout(rows, separator)
    return Split(data, separator, rows, lines, layout) if layout else None


def names_with_spaces(line: str, row: Row, width: int) -> Row:
    """A header such as "Body mass   Height (cm)" has more words than the table has columns."""
    if len(row) > width and not any(is_value(cell) for cell in row):
        for pattern in (PHRASE, NAME_AND_UNIT):
            if len(names := pattern.findall(line.lstrip("# "))) == width:
                return names
    return row


def column_spans(sample: list[str]) -> list[tuple[int, int]]:
    """Where the columns of text aligned with two or more spaces lie, or nothing if they don't line up."""
    lines = [list(PHRASE.finditer(line)) for line in sample if not is_comment([line])]
    lines = [cells for cells in lines if any(is_value(cell[0]) for cell in cells)]
    widths = Counter(map(len, lines))
    width = max((width for width, count in widths.items() if 4 * count >= len(lines)), default=0)
    columns = zip(*(cells for cells in lines if len(cells) == width), strict=True)
    spans = [(min(cell.start() for cell in cells), max(cell.end() for cell in cells)) for cells in columns]
    apart = all(left[1] <= right[0] for left, right in pairwise(spans))
    return spans if width > 1 and apart else []


def tabbed(line: str, spans: list[tuple[int, int]]) -> str:
    """An aligned line with tabs between its cells. A gap in it becomes an empty cell."""
    found = list(PHRASE.finditer(line))
    cells = [cell[0] for cell in found]
    if len(cells) < len(spans) and not is_comment([line]):
        if len(line.split()) == len(spans) and all(is_value(word) for word in line.split()):
            return "\t".join(line.split()) + "\n"
        cells = [""] * len(spans)
        for cell in found:
            overlaps = [min(end, cell.end()) - max(start, cell.start()) for start, end in spans]
            at = overlaps.index(max(overlaps))
            cells[at] = f"{cells[at]} {cell[0]}".strip()
    return "\t".join(cells) + "\n"
