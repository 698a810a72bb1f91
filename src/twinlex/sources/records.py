"""Documents from records: JSON, JSON Lines, and the rows of tables."""

import itertools
import json
import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import orjson

from twinlex.sources.archives import seekable
from twinlex.sources.dates import DateColumn, readings
from twinlex.sources.document import Document
from twinlex.sources.faults import DAMAGED, EMPTY, TOO_LARGE, Skip, Unreadable, as_damage
from twinlex.sources.names import named_language
from twinlex.sources.paragraphs import with_title
from twinlex.sources.streams import HEAD, Stream, decode, line_blocks, read_text

log = logging.getLogger("twinlex")

Records = Iterator[tuple[int | None, Any]]
"""Each with its line, where it has one. An Unreadable stands for a record that could not be parsed."""

NO_TEXT = "without a text column"
HELD_FOR_DATES = 10_000
"""So many records may wait for a later date to show whether day or month comes first."""

_COLUMNS = {
    "text": "text fulltext volltext content contents inhalt body bodytext articletext artikeltext pagecontent "
    "abstract zusammenfassung summary description beschreibung",
    "title": "title titel headline überschrift heading subject betreff",
    "url": "url link uri href webadresse",
    "date": "date datum published publishedat publisheddate datepublished publicationdate pubdate veröffentlicht "
    "erscheinungsdatum created createdat timestamp year jahr",
    "language": "language lang sprache languagecode locale",
    "id": "id docid documentid identifier",
}


def json_records(stream: Stream, suffix: str) -> Records:
    head = stream.peek(HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    one_a_line = re.match(rb"\{[^\n]*\}\s*\n\s*\{", head) if suffix == ".json" else not re.match(rb"\[|\{\s*\n", head)
    if one_a_line:
        blocks = (block.removesuffix(b"\n").split(b"\n") for block in line_blocks(stream))
        for number, line in enumerate(itertools.chain.from_iterable(blocks), 1):
            if line and not line.isspace():
                yield number, _parsed(line, number)
        return
    if isinstance(parsed := _parsed(read_text(stream).encode(), None), Unreadable):
        raise parsed
    yield from ((None, record) for record in _unwrapped(parsed))


def table_records(stream: Stream, text_column: str | None) -> Records:
    from twinlex.sources.tables import ROWS_ABOVE_HEADER, read_sheets

    seen: list[str] = []
    found = False
    for rows in map(iter, read_sheets(stream)):
        top = list(itertools.islice(rows, ROWS_ABOVE_HEADER))
        fields = [_fields(tuple(row.cells), text_column) for row in top]
        if not (headers := [at for at, named in enumerate(fields) if "text" in named]):
            seen = seen or max((row.cells for row in top[:5]), key=len, default=[])
            continue
        found, at = True, max(headers, key=lambda at: len(fields[at]))
        header = top[at].cells
        for line, cells, _ in itertools.chain(top[at + 1 :], rows):
            if len(cells) > len(header) and header[-1] == fields[at]["text"]:
                advice = "Put the text in quotation marks, or name every column."
                yield line, Unreadable(DAMAGED, f"{len(cells)} cells, but the header has {len(header)}. {advice}", line)
            elif cells != header:
                yield line, dict(itertools.zip_longest(header, cells[: len(header)]))
    if seen and not found:
        raise _no_text(seen, text_column, None)


def parquet_records(stream: Stream, text_column: str | None) -> Records:
    from arro3.io import read_parquet

    with seekable(stream) as file, as_damage("Parquet file"):
        for batch in read_parquet(file):
            fields = _fields(tuple(batch.schema.names), text_column)
            if "text" not in fields:
                raise _no_text(batch.schema.names, text_column, None)
            for values in zip(*(batch.column(name).to_pylist() for name in fields.values()), strict=True):
                yield None, dict(zip(fields.values(), values, strict=True))


@dataclass
class RecordReader:
    """Turns the records of one file into documents."""

    name: str
    language: str | None
    text_column: str | None
    strict: bool
    """A broken record is an error. Otherwise it is skipped."""
    _dates: DateColumn = field(default_factory=DateColumn)
    _faults: dict[str, tuple[Unreadable, int]] = field(default_factory=dict)
    _undated: int = 0
    _first_undated: str = ""

    def documents(self, records: Records) -> Iterator[Document | Skip]:
        held: deque[tuple[Document, object, dict[str, str], str]] = deque()
        number = 0
        for number, (line, record) in enumerate(records, 1):
            try:
                for document, written in self._convert(record, number, line):
                    dates = readings(written) if written else {}
                    self._dates.learn(dates)
                    held.append((document, written, dates, f"line {line}" if line else f"record {number}"))
            except Unreadable as fault:
                self._note(fault)
            while held and (not held[0][2] or self._dates.resolve(held[0][2]) or len(held) > HELD_FOR_DATES):
                yield self._dated(*held.popleft())
        yield from itertools.starmap(self._dated, held)
        if self._undated:
            log.warning(
                "%s Write dates as 2021-03-31. Records left without a date: %d.", self._first_undated, self._undated
            )
        if not number:
            raise Unreadable(EMPTY, "holds no records.")
        for fault, count in self._faults.values():
            more = f" Records like it in this file: {count:,}." * (count > 1)
            reason = (
                fault.reason if count == number else f"with {'empty' if fault.reason == EMPTY else 'broken'} records"
            )
            yield Skip(self.name, Unreadable(reason, fault.detail + more, fault.line))

    def _convert(self, record: Any, number: int, line: int | None) -> list[tuple[Document, object]]:
        if isinstance(record, Unreadable):
            raise record
        if isinstance(record, str):
            record = {self.text_column or "text": record}
        if not isinstance(record, dict):
            raise Unreadable(DAMAGED, f'record {number} is no object such as {{"text": "..."}}.', line)
        values = {role: record[key] for role, key in _fields(tuple(record), self.text_column).items()}
        if "text" in values:
            texts = {self.language or named_language(_string(values.get("language")) or ""): values["text"]}
        elif not (texts := self._translations(record)):
            raise _no_text(record, self.text_column, line)
        title, url = _string(values.get("title")), _string(values.get("url"))
        identity = _string(values.get("id")) or f"{self.name}#{number}"
        documents = [
            Document(text, language, identity, title, url)
            for language, value in texts.items()
            if (text := with_title(_text(value, line), title))
        ]
        if not documents:
            raise Unreadable(EMPTY, f"record {number} has no text.", line)
        return [(document, values.get("date")) for document in documents]

    def _translations(self, record: dict[str, Any]) -> dict[str | None, Any]:
        """Of a record such as {"de": ..., "en": ...}."""
        codes = [
            key for key in record if len(key) == 2 and key.islower() and key != "id" and isinstance(record[key], str)
        ]
        usable = len(codes) > 1 and not {"de", "en"}.isdisjoint(codes) and not self.text_column
        return {code: record[code] for code in codes if usable and self.language in (None, code)}

    def _note(self, fault: Unreadable) -> None:
        if self.strict and fault.reason != EMPTY:
            raise fault
        first, count = self._faults.get(fault.reason, (fault, 0))
        self._faults[fault.reason] = first, count + 1

    def _dated(self, document: Document, written: object, dates: dict[str, str], place: str) -> Document:
        if date := self._dates.resolve(dates):
            return replace(document, date=date)
        if _string(written):
            meaning = f"is ambiguous: {' or '.join(dates.values())}" if dates else "is no date that twinlex knows"
            self._first_undated = self._first_undated or f"{self.name}, {place}: {str(written)[:50]!r} {meaning}."
            self._undated += 1
        return document


def _parsed(data: bytes, line: int | None) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        pass
    try:  # Python's own parser also takes the NaN that pandas writes, halves of emoji, and raw tabs.
        return json.loads(decode(data).lstrip("\N{BYTE ORDER MARK}"), strict=False, object_hook=_without_surrogates)
    except json.JSONDecodeError as error:
        return Unreadable(DAMAGED, f"not valid JSON at column {error.colno} ({error.msg}).", line or error.lineno)
    except (RecursionError, ValueError):
        return Unreadable(TOO_LARGE, "JSON past the limit of 1,024 levels or 4,300 digits.", line)


def _without_surrogates(record: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for key, value in record.items()
    }


def _unwrapped(parsed: Any) -> list[Any]:
    """The records of a list, of {"articles": [...]}, of {"id": {...}, ...}, or the one record."""
    if not isinstance(parsed, dict):
        return parsed if isinstance(parsed, list) else [parsed]
    if not isinstance(parsed.get(_fields(tuple(parsed), None).get("text")), str):
        lists = [value for value in parsed.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
        if lists:
            return max(lists, key=len)
        if parsed and all(isinstance(value, dict) for value in parsed.values()):
            return [{"id": key} | value for key, value in parsed.items()]
    return [parsed]


@lru_cache(maxsize=64)
def _fields(keys: tuple[str, ...], text_column: str | None) -> dict[str, str]:
    """The key that holds the text, the title and so on."""
    plain = {_plain(key): key for key in reversed(keys) if len(key) < 200}
    columns = {role: names.split() for role, names in _COLUMNS.items()}
    if text_column:
        columns["text"] = [_plain(text_column)]
    fields = {role: next((plain[name] for name in names if name in plain), None) for role, names in columns.items()}
    return {role: key for role, key in fields.items() if key is not None}


def _plain(key: str) -> str:
    return re.sub(r"[\W_]+", "", key.lower())


def _string(value: object) -> str | None:
    return None if value is None or value != value else " ".join(str(value).split()) or None


def _text(value: object, line: int | None) -> str:
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value
        return text.replace("\N{NO-BREAK SPACE}", " ").strip()
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return _text("\n".join(value), line)
    if isinstance(value, dict | list):
        raise Unreadable(DAMAGED, "the text is an object or a list of objects, not a string.", line)
    return _text(decode(value), line) if isinstance(value, bytes) else _string(value) or ""


def _no_text(keys: Iterable[str], text_column: str | None, line: int | None) -> Unreadable:
    found = ", ".join(key[:30] for key in itertools.islice(keys, 12)) or "none"
    advice = "" if text_column else " Rename the one that holds it, or name it with `twinlex ingest --text-column`."
    return Unreadable(NO_TEXT, f'no column or key is called "{text_column or "text"}" (found: {found}).{advice}', line)
