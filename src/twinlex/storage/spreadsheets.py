"""Tables for spreadsheet programs. Numbers stay numbers, and text never becomes a formula."""

import csv
import io
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace

from twinlex.errors import InputError, LimitError
from twinlex.storage.files import atomic_file

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

MAX_XLSX_ROWS = 1_048_576
MAX_XLSX_CELL = 32_767
_WIDEST_COLUMN_PIXELS = 420

# A German Excel splits at semicolons, so it may also start a cell after one, or after a line break, inside our quotes.
_CELL_START = r"(?:^|(?<=[;\r\n]))"
_FORMULA = r"(?=['\t ]*[=+\-@])"
_NEEDS_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")


def write_table(rows: Rows, path: str | os.PathLike[str], choices: Mapping[str, Sequence[str]] | None = None) -> None:
    """Write CSV, TSV or XLSX, as the name of `path` says. The first row is the header."""
    encode = {".csv": csv_bytes, ".tsv": tsv_bytes, ".xlsx": xlsx_bytes}.get(Path(path).suffix.lower())
    if encode is None:
        raise InputError(f"Cannot tell which kind of table {path} should be. End its name in .csv, .tsv or .xlsx.")
    with atomic_file(path) as file:
        file.write(xlsx_bytes(rows, choices) if encode is xlsx_bytes else encode(rows))


def csv_bytes(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel garbles umlauts."""
    return "".join(_lines(rows, ",")).encode("utf-8-sig")


def tsv_bytes(rows: Rows) -> bytes:
    """Plain UTF-8, for scripts."""
    return "".join(line.removesuffix("\r\n") + "\n" for line in _lines(rows, "\t")).encode()


def xlsx_bytes(rows: Rows, choices: Mapping[str, Sequence[str]] | None = None) -> bytes:
    """One sheet, with a bold header that stays in view and has filters. `choices` gives columns a drop-down list."""
    import xlsxwriter

    table = list(rows)
    if len(table) > MAX_XLSX_ROWS:
        raise LimitError(f"An XLSX sheet holds {MAX_XLSX_ROWS:,} rows, and this table has {len(table):,}. Use CSV.")
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(table):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    if cell is not None and math.isfinite(cell):
                        sheet.write_number(row, column, cell)
                elif len(cell) > MAX_XLSX_CELL:
                    raise LimitError(f"Row {row + 1} has a cell of over {MAX_XLSX_CELL:,} characters. Use CSV.")
                elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would take this for its own markup.
                    sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
                elif cell:
                    sheet.write_string(row, column, cell)
        if table and table[0]:
            sheet.set_row(0, None, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
            for name, values in (choices or {}).items():
                column = list(table[0]).index(name)
                offer = {"validate": "list", "source": list(values), "show_error": False}
                sheet.data_validation(1, column, max(1, len(table) - 1), column, offer)
            sheet.autofit(_WIDEST_COLUMN_PIXELS)
    return buffer.getvalue()


def looks_like_formula(cell: str) -> bool:
    return bool(_NEEDS_GUARD.search(cell))


def unguarded(cell: str) -> str:
    """A cell of our CSV or TSV without the apostrophes that keep it from being a formula."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def _lines(rows: Rows, delimiter: str) -> list[str]:
    """Each row, ending in CR LF. With any other ending, `csv` would leave a CR inside a cell unquoted."""
    lines: list[str] = []
    guarded = ([_NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter).writerows(guarded)
    return lines
