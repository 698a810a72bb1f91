"""Glossaries, written so that they read back the same."""

from collections.abc import Sequence

import msgspec

from twinlex.glossary import fields
from twinlex.glossary.cells import matched
from twinlex.glossary.columns import is_comment
from twinlex.glossary.pairs import Glossary
from twinlex.sources.tables import Row
from twinlex.storage import StrPath, atomic_file
from twinlex.storage.spreadsheets import Cell, write_table


def write_glossary(glossary: Glossary, path: StrPath) -> None:
    """TSV, CSV, XLSX or JSON Lines, as the name of `path` says."""
    if not str(path).lower().endswith(".jsonl"):
        write_table(glossary_rows(glossary), path)
        return
    header, *rows = _rows(glossary)
    with atomic_file(path) as file:
        records = ({key: cell for key, cell in zip(header, row, strict=True) if cell} for row in rows)
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records)


def glossary_rows(glossary: Glossary) -> list[list[Cell]]:
    """A table with a header. It has columns beside the two languages only where the glossary needs them."""
    return with_verbatim_column(_rows(glossary), glossary.languages)


def with_verbatim_column(table: Sequence[Sequence[Cell]], languages: tuple[str, str]) -> list[list[Cell]]:
    """Marks the rows, if there are any, whose first two cells would be read as lists or as terms with notes."""
    header, *rows = table
    marks = ["" if _reads_back(str(row[0]), str(row[1]), languages) else "yes" for row in rows]
    if not any(marks):
        return list(map(list, table))
    return [[*row, mark] for row, mark in zip([header, *rows], [fields.VERBATIM, *marks], strict=True)]


def _rows(glossary: Glossary) -> list[list[str]]:
    learned = set(glossary.learned)
    table = [
        [*glossary.languages, fields.STATUS, fields.ORIGIN],
        *([*pair, "", fields.LEARNED * (pair in learned)] for pair in glossary.pairs),
        *([*pair, fields.REJECTED, ""] for pair in glossary.rejected),
    ]
    needed = (True, True, bool(glossary.rejected), bool(learned))
    return [[" ".join(cell.split()) for cell, kept in zip(row, needed, strict=True) if kept] for row in table]


def _reads_back(left: str, right: str, languages: tuple[str, str]) -> bool:
    plain = (left, right) != languages and not is_comment(Row(0, [left, right], 2))
    return plain and list(matched([left], [right], languages)) == [([left], [right])]
