"""Pairs as a table, to review in a spreadsheet and to read back as a glossary."""

from collections.abc import Iterator

from twinlex.exports.entries import Entries
from twinlex.storage.spreadsheets import Cell, csv_bytes, tsv_bytes, xlsx_bytes


def delimited(entries: Entries, ending: str) -> bytes:
    return (tsv_bytes if ending == ".tsv" else csv_bytes)(_rows(entries))


def workbook(entries: Entries, ending: str) -> bytes:
    return xlsx_bytes(_rows(entries))


def _rows(entries: Entries) -> Iterator[list[Cell]]:
    yield [*entries.languages, "confidence", "origin", *(f"count_{language}" for language in entries.languages)]
    for pair in entries.pairs:
        yield [*pair.terms, round(pair.confidence, 3), "glossary" if pair.glossary else "learned", *pair.counts]
