"""Reference managers' files: BibTeX, and the formats that open each field with a tag."""

import itertools
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, Unreadable
from twinlex.sources.latex import latex_text
from twinlex.sources.records import Records
from twinlex.sources.streams import Stream, decode, line_blocks, read_text

BIBTEX_OPENING = re.compile(
    r"(?:[ \t]*(?:%.*|Scopus|EXPORT DATE:.*)?\r?\n){0,50}[ \t]*@(?:(?i:comment|string|preamble)\s*\{|\w+\s*\{[^,\n]*,)"
)
_BIBTEX_FIELDS = ("title", "abstract", "date", "year", "month", "language", "doi", "url", "pmid")


@dataclass(frozen=True)
class Dialect:
    opening: re.Pattern[str]
    """How a file begins. Some databases put a few lines of their own first."""
    field: re.Pattern[str]
    """A line's tag, and what follows."""
    first: str
    last: str | None
    """The tags that open and close a record."""
    tags: dict[str, str]
    """For each field, the tags that may hold it, the most trusted first."""


RIS = Dialect(
    re.compile(r"(?:.*\n){0,12}?TY {1,2}- .*\s+[A-Z][A-Z0-9] {1,2}-"),
    re.compile(r"([A-Z][A-Z0-9]|[A-Z]{3,4}(?=  )) {1,2}[-–](?: |$)(.*)"),
    "TY",
    "ER",
    {"title": "TI T1 CT BT", "abstract": "AB N2", "date": "DA Y1 PY", "year": "PY Y1", "language": "LA"}
    | {"doi": "DO DI DOI", "url": "UR LK L2"},
)
DIALECTS = (
    RIS,
    Dialect(  # PubMed
        re.compile(r"\s*PMID- ?\d"),
        re.compile(r"(?=.{4}-)([A-Z][A-Z0-9]{1,3}) *- ?(.*)"),
        "PMID",
        None,
        {"title": "TI BTI TT", "abstract": "AB OAB", "date": "DP", "language": "LA", "doi": "AID LID", "pmid": "PMID"},
    ),
    Dialect(  # Web of Science
        re.compile(r"\s*(?:FN .*\s+VR |(?:null)?PT [A-Z]\s*\n[A-Z][A-Z0-9] )"),
        re.compile(r"(?:null)?([A-Z][A-Z0-9])(?: |$)(.*)"),
        "PT",
        "ER",
        {"title": "TI", "abstract": "AB", "date": "PD EA", "year": "PY", "language": "LA", "doi": "DI", "pmid": "PM"},
    ),
    Dialect(  # EndNote
        re.compile(r"\s*%0 .*\s+%\S "),
        re.compile(r"(%\S)(?: |$)(.*)"),
        "%0",
        None,
        {"title": "%T", "abstract": "%X", "date": "%8", "year": "%D", "language": "%G", "doi": "%R", "url": "%U"},
    ),
    Dialect(  # RefWorks
        re.compile(r"\s*RT [A-Z].*\s+(?:SR|ID|A1|T1) "),
        re.compile(r"([A-Z][A-Z0-9])(?: |$)(.*)"),
        "RT",
        None,
        {"title": "T1", "abstract": "AB", "date": "FD", "year": "YR", "language": "LA", "doi": "DO", "url": "UL LK"},
    ),
)


def tagged_records(stream: Stream, dialect: Dialect) -> Records:
    """rispy is not used: it silently drops a record that is cut short, and all but the first part of an abstract."""
    values: dict[str, list[list[str]]] = {}
    current: list[str] = []
    start = size = 0
    for number, line in enumerate(_lines(stream), 1):
        if not (field := dialect.field.match(line)):
            current.append(line)
        elif field[1] in (dialect.first, dialect.last):
            if start:
                yield start, _tagged_record(values, dialect)
            start = number if field[1] == dialect.first else 0
            values, size = {field[1]: [current := [field[2]]]}, 0
        else:
            values.setdefault(field[1], []).append(current := [field[2]])
        if (size := size + len(line) + 50) > limits.RECORD_BYTES:
            raise limits.too_large("has a record larger than", limits.RECORD_BYTES, start or number)
    if start and dialect.last:
        yield start, Unreadable(DAMAGED, f"cut short: its last record does not end with {dialect.last}.", start)
    elif start:
        yield start, _tagged_record(values, dialect)


def bibtex_records(stream: Stream) -> Records:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry, ParsingFailedBlock

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # Its faults are reported below, with their lines.
    for block in parse_string(read_text(stream)).blocks:
        line = (block.start_line or 0) + 1
        # Repeated keys and fields are common in exports, and harm nothing here.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if isinstance(entry, Entry):
            written = {field.key.lower(): str(field.value) for field in entry.fields}
            record: dict[str, Any] = {name: _bibtex_value(name, written.get(name, "")) for name in _BIBTEX_FIELDS}
            yield line, record | {"date": record["date"] or record["month"]}
        elif entry is None:
            yield line, Unreadable(DAMAGED, "a BibTeX entry lacks a brace, a comma or an equals sign.", line)


def _bibtex_value(name: str, value: str) -> str:
    value = " ".join(value.split())
    return re.sub(r'[\\{}"]', "", value) if name in ("doi", "url") else latex_text(value)


def _lines(stream: Stream) -> Iterator[str]:
    blocks = (
        decode(block).replace("\N{NO-BREAK SPACE}", " ").removesuffix("\n").split("\n") for block in line_blocks(stream)
    )
    # Exports that were joined into one file each bring their mark.
    return (line.rstrip().lstrip("\N{BYTE ORDER MARK}") for line in itertools.chain.from_iterable(blocks))


def _tagged_record(values: dict[str, list[list[str]]], dialect: Dialect) -> dict[str, list[str]]:
    record = {}
    for name, tags in dialect.tags.items():
        found = ([" ".join(" ".join(lines).split()) for lines in values.get(tag, ())] for tag in tags.split())
        record[name] = next(filter(any, found), [])
    return record
