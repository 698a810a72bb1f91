"""Pairs as a table, to review in a spreadsheet and to read back as a glossary."""

from twinlex.exports.entries import Entries
from twinlex.glossary import fields
from twinlex.glossary.write import with_verbatim_column
from twinlex.storage.spreadsheets import Cell, csv_bytes, tsv_bytes, xlsx_bytes


def delimited(entries: Entries, ending: str) -> bytes:
    return (tsv_bytes if ending == ".tsv" else csv_bytes)(_rows(entries))


def workbook(entries: Entries, ending: str) -> bytes:
    return xlsx_bytes(_rows(entries), choices={fields.STATUS: (fields.ACCEPTED, fields.REJECTED)})


def _rows(entries: Entries) -> list[list[Cell]]:
    counts = [f"count_{language}" for language in entries.languages]
    rows: list[list[Cell]] = [
        [*pair.terms, round(pair.confidence, 3), "glossary" if pair.glossary else fields.LEARNED, *pair.counts, ""]
        for pair in entries.pairs
    ]
    header = [*entries.languages, "confidence", fields.ORIGIN, *counts, fields.STATUS]
    return with_verbatim_column([header, *rows], entries.languages)
