"""Tables as rows of strings."""

import csv
import io
from pathlib import Path

from twinlex.sources.streams import decode
from twinlex.storage import StrPath


def read_rows(path: StrPath) -> list[list[str]]:
    if Path(path).suffix == ".xlsx":
        from python_calamine import CalamineWorkbook

        cells = CalamineWorkbook.from_path(str(path)).get_sheet_by_index(0).to_python()
        return [[str(cell) for cell in row] for row in cells]
    text = decode(Path(path).read_bytes())
    return [row for row in csv.reader(io.StringIO(text), delimiter=max("\t;,", key=text.count)) if any(row)]
