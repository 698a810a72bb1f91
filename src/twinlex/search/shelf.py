"""The documents of one language and their stems, kept by tantivy.

Each language has a shelf of its own, because BM25's statistics would be wrong for both on a common one.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import cast

import msgspec
import tantivy
from tantivy import FieldType, Occur, Query

from twinlex.arrays import Ints
from twinlex.errors import TwinlexError
from twinlex.search.period import Period, day_number
from twinlex.search.stems import Stemmer, as_array
from twinlex.sources import Document

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("number", indexed=True, fast=True)
    .add_text_field("id", tokenizer_name="raw", index_option="basic")
    .add_unsigned_field("day", fast=True)
    .add_text_field("stems", tokenizer_name="whitespace")
    .add_unsigned_field("length", fast=True)
    .add_bytes_field("codes", stored=True)
    .add_bytes_field("record", stored=True)
    .build()
)
_WRITER_BYTES = 200_000_000


@dataclass(frozen=True, slots=True)
class Scored:
    score: float
    number: int
    """A document's place in the order of arrival. It is never given out again, whereas ids are the user's."""


@dataclass(frozen=True, slots=True)
class Entry:
    document: Document
    stems: Ints
    """The codes of its stems, with a zero between the blocks of its text."""


def holding(stems: str) -> Query:
    """The documents with this stem or run of stems, scored by BM25."""
    if " " in stems:
        return Query.phrase_query(_SCHEMA, "stems", [*stems.split(" ")])
    return Query.term_query(_SCHEMA, "stems", stems, index_option="freq")


class Shelf:
    """A snapshot: later changes to the folder do not show."""

    def __init__(self, path: Path, stemmer: Stemmer) -> None:
        self.language = stemmer.language
        self.stemmer = stemmer
        self._searcher = _searcher(path)
        self.frequency = lru_cache(500_000)(self._frequency)

    def __len__(self) -> int:
        return self._searcher.num_docs

    @cached_property
    def mean_length(self) -> float:
        """In stems."""
        return float(
            self._searcher.aggregate(Query.all_query(), {"mean": {"avg": {"field": "length"}}})["mean"]["value"]
        )

    def best(self, query: Query, k: int, period: Period | None = None) -> list[int]:
        """The numbers of the k best documents by tantivy's score."""
        return self._numbers(self._addresses(query, k, period))

    def candidates(self, query: Query, k: int, period: Period | None) -> tuple[list[int], list[bytes]]:
        """The same documents in the order of their arrival, and the codes of their stems."""
        addresses = self._addresses(query, k, period)
        found = sorted(zip(self._numbers(addresses), addresses, strict=True), key=lambda one: one[0])
        return [number for number, _ in found], [self._searcher.doc(address)["codes"][0] for _, address in found]

    def numbers(self, ids: Sequence[str]) -> list[int]:
        """The documents that have one of these ids."""
        query = Query.term_set_query(_SCHEMA, "id", [one.encode(errors="replace").decode() for one in ids])
        return sorted(self.best(query, self._count(query)))

    def entry(self, number: int) -> Entry:
        (address,) = self._addresses(Query.term_query(_SCHEMA, "number", number), 1, None)
        stored = self._searcher.doc(address)
        return Entry(Document(**msgspec.json.decode(stored["record"][0])), as_array(stored["codes"][0]))

    def document(self, number: int) -> Document:
        return self.entry(number).document

    def _addresses(self, query: Query, k: int, period: Period | None) -> list[tantivy.DocAddress]:
        if period:
            within = Query.range_query(_SCHEMA, "day", FieldType.Unsigned, period.first, period.last)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(within, 0))])
        return [address for _, address in self._searcher.search(query, max(1, min(k, len(self))), count=False).hits]

    def _numbers(self, addresses: list[tantivy.DocAddress]) -> list[int]:
        return cast(list[int], self._searcher.fast_field_values("number", addresses))

    def _frequency(self, stems: str) -> int:
        """How many documents hold a stem or a run of stems. Removed ones count for a stem until tantivy tidies up."""
        if " " in stems:
            return all(map(self.frequency, stems.split(" "))) and self._count(holding(stems))
        return min(self._searcher.doc_freq("stems", stems), len(self))

    def _count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1, count=True).count)  # type: ignore[attr-defined]


def _searcher(path: Path) -> tantivy.Searcher:
    if not os.access(path, os.W_OK):  # tantivy writes a lock file even to read.
        with tempfile.TemporaryDirectory() as writable:
            for file in path.iterdir():
                if file.suffix != ".lock":
                    Path(writable, file.name).symlink_to(file.resolve())
            return _searcher(Path(writable))
    index = tantivy.Index.open(str(path))
    index.config_reader("manual")
    return index.searcher()


@dataclass(frozen=True)
class ShelfWriter:
    stemmer: Stemmer
    _writer: tantivy.IndexWriter

    def add(self, number: int, document: Document) -> None:
        stems, codes = self.stemmer.text(document.text)
        entry = tantivy.Document()
        entry.add_unsigned("number", number)
        entry.add_text("id", document.id or "")
        entry.add_unsigned("day", day_number(document.date))
        entry.add_text("stems", stems)
        entry.add_unsigned("length", len(codes) // 4)
        entry.add_bytes("codes", codes)
        entry.add_bytes("record", msgspec.json.encode(document))
        with _reporting_failure():
            self._writer.add_document(entry)

    def remove(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._writer.delete_documents_by_query(Query.term_query(_SCHEMA, "number", number))


@contextmanager
def write_shelf(path: Path, stemmer: Stemmer) -> Iterator[ShelfWriter]:
    """Start or change the shelf at `path`. tantivy only adds, replaces and deletes files, so they may be hard links."""
    path.mkdir(exist_ok=True)
    with _reporting_failure():
        writer = tantivy.Index(_SCHEMA, str(path)).writer(_WRITER_BYTES, num_threads=1)
    try:
        yield ShelfWriter(stemmer, writer)
        with _reporting_failure():
            writer.commit()
    finally:
        with _reporting_failure():
            writer.wait_merging_threads()


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # How tantivy reports everything, a full disk included.
        raise TwinlexError(f"The index could not be written, and is as it was. Is the disk full? ({error})") from None
