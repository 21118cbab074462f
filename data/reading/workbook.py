"""A spreadsheet's sheets as comma-separated text, so that one reader serves every kind of file."""

import csv
import io

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fitreel.core.errors import DataError
from fitreel.data.reading.columns import find_name

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, xlsb and ods are zip files; xls is a compound file


def sheets(raw: bytes, name: str, wanted: str | int | None) -> dict[str, bytes]:
    """The text of the wanted sheet, or else of each visible one, by name."""
    texts = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        every = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if wanted is None:
            chosen = [sheet for sheet in every if sheet.visible == SheetVisibleEnum.Visible]
        else:
            chosen = [every[find_name([sheet.name for sheet in every], wanted, "--sheet", "sheet")]]
        for sheet in chosen:
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            text = io.StringIO()
            text.write("\n" * (cells.start or (0, 0))[0])  # keeps the rows' numbers
            rows = ([spelled(cell) for cell in row] for row in cells.to_python())
            csv.writer(text, lineterminator="\n").writerows(row if any(row) else [] for row in rows)
            texts[sheet.name] = text.getvalue().encode()
    except CalamineError as error:
        raise DataError(
            f"{name} cannot be opened as a spreadsheet ({error}). Save it as xlsx or CSV."
        ) from None
    return texts


def spelled(cell: object) -> str:
    """Numbers get no decimal mark (1.25 is 125e-2), so only those typed as text can be ambiguous."""
    if not isinstance(cell, float):
        return str(cell).replace("\r", "").replace("\0", "")
    if cell.is_integer():
        return str(int(cell))
    mantissa, _, exponent = repr(cell).partition("e")
    whole, _, fraction = mantissa.partition(".")
    return f"{whole}{fraction}e{int(exponent or 0) - len(fraction)}" if fraction else repr(cell)
