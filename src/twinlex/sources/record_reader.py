"""From records to documents."""

import itertools
import logging
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote

from twinlex.sources import values
from twinlex.sources.abstracts import bare_abstract
from twinlex.sources.dates import CERTAIN, DateColumn
from twinlex.sources.detect import identify
from twinlex.sources.document import Document
from twinlex.sources.faults import DAMAGED, EMPTY, TOO_LARGE, Skip, Unreadable
from twinlex.sources.fields import Column, Fields, find_fields, no_text
from twinlex.sources.names import named_language
from twinlex.sources.paragraphs import with_title
from twinlex.sources.publications import Publication
from twinlex.sources.records import Records
from twinlex.sources.values import Wordings

log = logging.getLogger("twinlex")

HELD_FOR_DATES = 10_000
"""So many records may wait for a later date to show whether day or month comes first."""
ABSTRACT_SAMPLE = 300
"""So many characters show whether an abstract is in the language that its record names."""

_LINKS = {
    "doi": "https://doi.org/{}",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "patent": "https://worldwide.espacenet.com/patent/search?q=pn%3D{}",
}
_PATENT = re.compile(r"[A-Z]{2}[ -]?[A-Z]{0,2}[ -]?\d[\d ,./-]*(?:\(?[A-Z]\d?\b)?")
_TRANSLATED_TITLE = re.compile(r"\[([^\[\]]+)\]\.?")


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
        held: deque[tuple[Document, str | None, dict[str, str], str]] = deque()
        number = 0
        for number, (line, record) in enumerate(records, 1):
            try:
                documents, written, dates = self._convert(record, number, line)
            except Unreadable as fault:
                self._note(Unreadable(fault.reason, fault.detail, fault.line or line))
                continue
            except RecursionError:
                self._note(Unreadable(TOO_LARGE, f"record {number} is nested past the limit of Python's stack.", line))
                continue
            if not held and (not written or CERTAIN in dates):
                yield from documents
                continue
            self._dates.learn(dates)
            held += ((one, written, dates, f"line {line}" if line else f"record {number}") for one in documents)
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

    def _convert(self, record: Any, number: int, line: int | None) -> tuple[list[Document], str | None, dict[str, str]]:
        """Its documents, its date as it is written, and what that may mean."""
        if isinstance(record, Unreadable):
            raise record
        if isinstance(record, str):
            record = {self.text_column or "text": record}
        if not isinstance(record, dict):
            raise Unreadable(DAMAGED, f'record {number} is no object such as {{"text": "..."}}.', line)
        fields = find_fields(tuple(record), self.text_column)
        if not fields.body:
            fields = self._without_text_key(record, fields, line)
        about = _about(record, fields)
        date, year = about.get("date"), about.get("year")
        dates = values.date_readings(date, year)
        url = about.get("url") or next(
            (link.format(quote(about[by])) for by, link in _LINKS.items() if by in about), None
        )
        documents: list[Document] = []
        for language, title, body, is_abstract in self._parts(record, fields, about.get("language")):
            if not (text := with_title(body, title)):
                continue
            # A bare title must not replace the whole record in an index, as it would under the same id.
            name = about.get("id") or (body and (about.get("patent") or about.get("doi"))) or f"{self.name}#{number}"
            if is_abstract or "patent" in about or (not body and fields.catalogued):
                numbers = about.get("doi"), about.get("patent")
                documents.append(Publication(text, language, name, title, url, dates.get(CERTAIN), *numbers, not body))
            else:
                documents.append(Document(text, language, name, title, url, dates.get(CERTAIN)))
        if not documents:
            raise Unreadable(EMPTY, f"record {number} has no text.", line)
        return documents, date or year, dates

    def _without_text_key(self, record: dict[str, Any], fields: Fields, line: int | None) -> Fields:
        """Of a record such as {"de": ..., "en": ...}, or one that has a title alone."""
        codes = [
            key for key in record if len(key) == 2 and key.islower() and key != "id" and isinstance(record[key], str)
        ]
        if len(codes) > 1 and not {"de", "en"}.isdisjoint(codes) and not self.text_column:
            return Fields(fields.keys, tuple(Column(code, code) for code in codes), fields.title)
        if self.text_column or not fields.catalogued:
            raise no_text(record, self.text_column, line)
        return fields

    def _parts(
        self, record: dict[str, Any], fields: Fields, stated: str | None
    ) -> Iterator[tuple[str | None, str | None, str, bool]]:
        """For each language: the title, the text, and whether that is an abstract."""
        titles = _titles(record, fields)
        texts, is_abstract = _texts(record, fields)
        if None in texts and (len(texts) > 1 or titles.keys() - {None}):
            unmarked = texts.pop(None)
            language = identify(unmarked).language
            texts[language] = f"{texts.get(language, '')}\n{unmarked}".strip()
        for language in (texts | {code: "" for code in titles if code and code not in texts}) or titles:
            title, text = titles.get(language) or titles.get(None), texts.get(language, "")
            if language is None:
                language = self.language or (named_language(stated) if stated else None)
                if language and not self.language and (is_abstract or not text):
                    # Databases name the language of the article, whose abstract they often give in English.
                    found = identify((text or title or "")[:ABSTRACT_SAMPLE])
                    language = None if found.sure and found.language != language else language
            if self.language in (None, language):
                yield language, title, text, is_abstract

    def _note(self, fault: Unreadable) -> None:
        if self.strict and fault.reason != EMPTY:
            raise fault
        first, count = self._faults.get(fault.reason, (fault, 0))
        self._faults[fault.reason] = first, count + 1

    def _dated(self, document: Document, written: str | None, dates: dict[str, str], place: str) -> Document:
        if date := self._dates.resolve(dates):
            return replace(document, date=date)
        if written:
            meaning = f"is ambiguous: {' or '.join(dates.values())}" if dates else "is no date that twinlex knows"
            self._first_undated = self._first_undated or f"{self.name}, {place}: {written[:50]!r} {meaning}."
            self._undated += 1
        return document


def _patent_number(value: object) -> str | None:
    found = _PATENT.match(values.string(value) or "")
    return re.sub(r"\W", "", found[0]) if found else None


def _address(value: object) -> str | None:
    """The first, where a cell lists several."""
    url = values.string(value)
    return url.partition(" http")[0].rstrip(";,") if url else None


_READERS = {"id": values.string, "language": values.string, "pmid": values.string, "doi": values.doi}
_READERS |= {"url": _address, "date": values.written_date, "year": values.string, "patent": _patent_number}


def _about(record: dict[str, Any], fields: Fields) -> dict[str, str]:
    about = {}
    for role, keys in fields.keys.items():
        if read := _READERS.get(role):
            for key in keys:
                if value := read(record[key]):
                    about[role] = value
                    break
    return about


def _titles(record: dict[str, Any], fields: Fields) -> Wordings:
    titles: Wordings = {}
    for column in fields.title:
        for language, text in values.wordings(record[column.key]).items():
            # A list holds other titles after the first. PubMed puts translated ones in brackets.
            title = " ".join((text.partition("\n")[0] if isinstance(record[column.key], list) else text).split())
            if title[:1] == "[" and (translated := _TRANSLATED_TITLE.fullmatch(title)):
                title = translated[1]
            if title:
                titles[language or column.language] = title
    return titles


def _texts(record: dict[str, Any], fields: Fields) -> tuple[Wordings, bool]:
    """In each language the first text, but all the sections of a patent. And whether an abstract is among them."""
    texts: Wordings = {}
    sections, is_abstract = "claims" in fields.keys or "patent" in fields.keys, False
    for column in fields.body:
        if None in texts and not sections:
            break
        for language, text in values.wordings(record[column.key]).items():
            language = language or column.language
            if (sections or language not in texts) and (text := bare_abstract(text) if column.abstract else text):
                texts[language] = f"{texts[language]}\n{text}" if language in texts else text
                is_abstract |= column.abstract
    return texts, is_abstract
