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


def read_sheets(stream: Stream, fill_down: bool = False) -> list[Iterable[Row]]:
    """Rows that are not empty, without empty cells at their ends. The format is told by the contents.

    With `fill_down`, a cell that is merged over several rows stands in each.
    """
    if not stream.peek(4).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return [_delimited_rows(stream)]
    with Workers() as workers:  # One cell in a far corner can make the library ask for gigabytes, and abort.
        return list(workers.call(_workbook_sheets, read_whole(stream, limits.FILE_BYTES), fill_down))


def limited(rows: Iterable[Row]) -> Iterator[Row]:
    """For tables that are held in memory."""
    for count, row in enumerate(rows):
        if count == limits.TABLE_ROWS:
            raise Unreadable(TOO_LARGE, f"has more rows than the limit of {limits.TABLE_ROWS:,}.")
        yield row


def trimmed_rows(rows: Iterable[tuple[int, Iterable[str]]], tabbed: bool = False) -> Iterator[Row]:
    for line, raw in rows:
        cells = list(map(str.strip, raw))
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells, width, loose=tabbed and width == 1)


def _workbook_sheets(data: bytes, fill_down: bool) -> list[list[Row]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    from twinlex.sources.office import check_not_encrypted, open_package

    with as_damage("spreadsheet"):
        (open_package if data.startswith(b"PK") else check_not_encrypted)(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = []
        fill_down &= b"opendocument" not in data[:100]  # The library knows no merged cells of that format.
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=fill_down)
            table = sheet.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in (sheet.merged_cell_ranges or ()) if fill_down else ():
                for row in table[top + 1 : bottom + 1]:
                    row[left : left + 1] = table[top][left : left + 1]
            sheets.append(list(trimmed_rows(enumerate((map(_spelled, row) for row in table), 1))))
        return sheets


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

    taken: list[str] = []
    lines = _noted(lines, taken)
    reader = _reader(lines, delimiter, quoted)
    line = 1
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if delimiter == "\t" and len(taken) == 1:
                cells = taken[0].split("\t")
            else:
                cells = _with_stray_quotes(itertools.chain(taken.copy(), lines), delimiter)
            if cells is None:
                advice = 'Inside a quoted cell, write "".'
                raise Unreadable(DAMAGED, f"a quotation mark is out of place ({error}). {advice}", line) from None
        if cells is None:
            return
        yield line, map(unguarded, cells)
        line += len(taken)
        taken.clear()


def _reader(lines: Iterable[str], delimiter: str, quoted: bool = True) -> Iterator[list[str]]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]


def _noted(lines: Iterable[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _with_stray_quotes(lines: Iterable[str], delimiter: str) -> list[str] | None:
    """The first row, where each quotation mark that is not at a cell's edge is text. Scopus leaves such unescaped."""
    edge = re.escape(delimiter)
    stray = re.compile(rf'(?<=[^{edge}])"(?!{edge}(?! )|\r?$)')
    try:
        return next(_reader((stray.sub('""', line) for line in lines), delimiter))
    except csv.Error:
        return None


def _lines(text: str) -> Iterator[str]:
    """StringIO would take four bytes for each character."""
    *whole, rest = text.split("\n")
    return itertools.chain((f"{line}\n" for line in whole), [rest] if rest else ())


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
        for _ in _reader(_lines(text), "\t") if '"' in text else ():
            pass
    except csv.Error as error:
        return more and "end of data" in str(error)
    return True
