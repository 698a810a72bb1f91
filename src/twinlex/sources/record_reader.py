"""From records to documents."""

import itertools
import logging
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from twinlex.sources.dates import DateColumn, readings
from twinlex.sources.document import Document
from twinlex.sources.faults import DAMAGED, EMPTY, Skip, Unreadable
from twinlex.sources.names import named_language
from twinlex.sources.paragraphs import with_title
from twinlex.sources.records import Records, find_fields, no_text
from twinlex.sources.streams import decode

log = logging.getLogger("twinlex")

HELD_FOR_DATES = 10_000
"""So many records may wait for a later date to show whether day or month comes first."""

_HTML = re.compile(
    r"<(?:p|div|h[1-6]|article|section|html|!doctype|!--|[ou]l|table|figure|img|span|strong|em|b)[ >]", re.IGNORECASE
)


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
        for first, count in self._faults.values():
            more = f" Records like it in this file: {count:,}." * (count > 1)
            partly = "with empty records" if first.reason == EMPTY else "with broken records"
            yield Skip(
                self.name, Unreadable(first.reason if count == number else partly, first.detail + more, first.line)
            )

    def _convert(self, record: Any, number: int, line: int | None) -> list[tuple[Document, object]]:
        if isinstance(record, Unreadable):
            raise record
        if isinstance(record, str):
            record = {self.text_column or "text": record}
        if not isinstance(record, dict):
            raise Unreadable(DAMAGED, f'record {number} is no object such as {{"text": "..."}}.', line)
        values = {role: record[key] for role, key in find_fields(tuple(record), self.text_column).items()}
        if "text" in values:
            texts = {self.language or named_language(_string(values.get("language")) or ""): values["text"]}
        elif not (texts := self._translations(record)):
            raise no_text(record, self.text_column, line)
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


def _string(value: object) -> str | None:
    return None if value is None or value != value else " ".join(str(value).split()) or None


def _text(value: object, line: int | None) -> str:
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value
        text = text.replace("\N{NO-BREAK SPACE}", " ").strip()
        if _HTML.match(text):  # As content management systems export it.
            from twinlex.sources.markup import read_html

            return read_html(text).text
        return text
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return _text("\n".join(value), line)
    if isinstance(value, dict | list):
        raise Unreadable(DAMAGED, "the text is an object or a list of objects, not a string.", line)
    return _text(decode(value), line) if isinstance(value, bytes) else _string(value) or ""
