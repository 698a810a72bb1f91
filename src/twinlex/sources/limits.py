"""How much input is taken. Text, JSON Lines, CSV and Parquet are streamed, and may be of any size."""

from twinlex.sources.faults import TOO_LARGE, Unreadable

MB = 1_000_000

FILE_BYTES = 1000 * MB
"""A PDF, Office or spreadsheet file."""
MARKUP_BYTES = 250 * MB
"""An HTML, Markdown, JSON, BibTeX or TBX file, which is parsed in one piece."""
TABLE_ROWS = 1_000_000
"""Of a glossary, a term list or a rating sheet."""
LINE_BYTES = 200 * MB
RECORD_BYTES = 200 * MB
"""One patent or paper in XML, or in a tagged format such as RIS."""
PUBLICATION_SIGNATURES = 10_000_000
"""Kept to know a paper again; each has up to six. Later papers are still compared with these."""
TITLES_HELD = 100_000
"""Records without an abstract wait for another database's record that has one."""
UNPACKED_BYTES = 250 * MB
UNPACKED_RATIO = 100
"""A file may unpack to UNPACKED_BYTES, or to this many times its own size if that is more."""
ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 1_000_000
FOLDER_DEPTH = 100
WORKER_BYTES = 4000 * MB
WORKER_SECONDS = 300
"""Of processor time, for one file or one run of a PDF's pages."""


def too_large(what: str, limit: int, line: int | None = None) -> Unreadable:
    return Unreadable(TOO_LARGE, f"{what} the limit of {limit // MB:,} MB.", line)
