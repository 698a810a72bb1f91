"""CSV, TSV and spreadsheet files as rows of strings."""

import csv
import datetime
import io
import itertools
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, TOO_LARGE, Unreadable, as_damage
from twinlex.sources.streams import Stream, decode, line_blocks, opened, read_whole
from twinlex.sources.workers import Workers

DELIMITERS = "\t;|,"
"""In the order in which they are trusted: cells hold commas more often than tabs."""
ROWS_ABOVE_HEADER = 30

_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]
    width: int
    """With the empty cells at its end."""
    loose: bool = False
    """A line without a tab, in a file that has no other delimiter."""


def read_rows(path: str | os.PathLike[str]) -> list[list[str]]:
    """The rows that are not empty, all of one width, with their cells trimmed. Of a workbook, the fullest sheet.

    A title above the header is among them.
    """
    with opened(path) as stream:
        sheets = [list(limited(sheet)) for sheet in read_sheets(stream)]
    rows = max(sheets, key=len, default=[])
    width = max((len(row.cells) for row in rows), default=0)
    return [row.cells + [""] * (width - len(row.cells)) for row in rows]


def read_sheets(stream: Stream) -> list[Iterable[Row]]:
    """Rows that are not empty, without empty cells at their ends. The format is told by the contents."""
    if not stream.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return [_delimited_rows(stream)]
    with Workers() as workers:  # One cell in a far corner can make the library ask for gigabytes, and abort.
        return list(workers.call(_workbook_sheets, read_whole(stream, limits.FILE_BYTES)))


def limited(rows: Iterable[Row]) -> Iterator[Row]:
    """For tables that are held in memory."""
    for count, row in enumerate(rows):
        if count == limits.TABLE_ROWS:
            raise Unreadable(TOO_LARGE, f"has more rows than the limit of {limits.TABLE_ROWS:,}.")
        yield row


def trimmed_rows(rows: Iterable[tuple[int, Iterable[str]]], tabbed: bool = False) -> Iterator[Row]:
    for line, raw in rows:
        cells = [cell.strip() for cell in raw]
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells, width, loose=tabbed and width == 1)


def _workbook_sheets(data: bytes) -> list[list[Row]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    from twinlex.sources.office import check_not_encrypted, open_package

    with as_damage("spreadsheet"):
        (open_package if data.startswith(b"PK") else check_not_encrypted)(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        tables = (book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names)
        return [list(trimmed_rows(enumerate((map(_spelled, row) for row in table), 1))) for table in tables]


def _spelled(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _delimited_rows(stream: Stream) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    blocks = map(decode, line_blocks(stream))
    opening = next(blocks, "")
    if declared := _DECLARED_DELIMITER.match(opening):
        delimiter, opening = declared[1], "\n" + opening[declared.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(opening[:200_000], candidate))
    quoted = delimiter != "\t" or _quotes_pair_up(opening, more=bool(stream.peek(1)))
    lines = (line for block in itertools.chain([opening], blocks) for line in _lines(block))
    yield from trimmed_rows(_parsed(lines, delimiter, quoted), tabbed=delimiter == "\t")


def _parsed(lines: Iterable[str], delimiter: str, quoted: bool = True) -> Iterator[tuple[int, Iterable[str]]]:
    from twinlex.storage.spreadsheets import unguarded  # Its package loads NumPy, which workers do without.

    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    line = 1
    try:
        for cells in reader:
            yield line, map(unguarded, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(
            DAMAGED, f'a quotation mark is out of place ({error}). Inside a quoted cell, write "".', line
        ) from None


def _lines(text: str) -> Iterator[str]:
    """StringIO would take four bytes for each character."""
    return (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _fit(sample: str, delimiter: str) -> float:
    """High if the delimiter cuts most rows into the same number of cells."""
    widths = Counter[int]()
    with suppress(csv.Error):
        rows = csv.reader(_lines(sample), delimiter=delimiter, skipinitialspace=True)
        widths.update(len(row) for row in itertools.islice(rows, 500) if "".join(row).strip())
    cut = [count for width, count in widths.items() if width > 1]
    share = sum(cut) / max(1, widths.total())
    if share < 0.2:
        return 0
    return 2 if delimiter == "\t" and share >= 0.8 else share + max(cut) / widths.total()


def _quotes_pair_up(text: str, more: bool) -> bool:
    """Spreadsheets quote the cells of a TSV. Scripts do not, and then a quotation mark is text."""
    try:
        for _ in _parsed(_lines(text), "\t") if '"' in text else ():
            pass
    except Unreadable as fault:
        return more and "end of data" in fault.detail
    return True
