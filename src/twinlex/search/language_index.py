"""The documents of one language and their stems, kept by tantivy.

Each language has an index of its own, because BM25's statistics would be wrong for both on a common one.
"""

import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

import msgspec
import tantivy
from tantivy import FieldType, Occur, Query

from twinlex.arrays import Ints
from twinlex.search.analyzer import Analyzer, as_array, codes
from twinlex.search.period import YEAR, Period
from twinlex.sources import Document

SCHEMA = (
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
_REMEMBERED_FREQUENCIES = 500_000
_PAGE = re.compile(r"#page=\d+$")


@dataclass(frozen=True, slots=True)
class Scored:
    score: float
    number: int
    """A document's place in the order of arrival. It is never given out again, whereas ids are the user's."""


@dataclass(frozen=True, slots=True)
class StoredDocument:
    document: Document
    number: int
    stems: Ints
    """The codes of its stems, with a zero between the blocks of its text."""
    origin: str | None
    """Its id with the whole path of its file, if it is named after one."""


def whole_file(name: str) -> str:
    """Each page of a long file is a document, which the file's name finds too."""
    return _PAGE.sub("", name)


def holding(stems: str) -> Query:
    """The documents with this stem or run of stems, scored by BM25."""
    if " " in stems:
        return Query.phrase_query(SCHEMA, "stems", [*stems.split(" ")])
    return Query.term_query(SCHEMA, "stems", stems, index_option="freq")


def numbered(number: int) -> Query:
    return Query.term_query(SCHEMA, "number", number)


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def all_of(queries: Iterable[Query], without: Iterable[Query] = ()) -> Query:
    return Query.boolean_query([*((Occur.Must, one) for one in queries), *((Occur.MustNot, one) for one in without)])


class LanguageIndex:
    """A snapshot: later changes to the folder do not show."""

    def __init__(self, path: Path, analyzer: Analyzer) -> None:
        self.language = analyzer.language
        self.analyzer = analyzer
        self.path = path
        self._frequencies: dict[str, int] = {}
        self._searchers: list[tantivy.Searcher] = []
        try:
            self._searchers.append(_searcher(path))
        except ValueError:  # tantivy writes a lock file even to read, which a read-only share refuses.
            weakref.finalize(self, _close, self._searchers, mirror := _mirror(path))
            self._searchers.append(_searcher(mirror))

    @property
    def _searcher(self) -> tantivy.Searcher:
        return self._searchers[0]

    def __len__(self) -> int:
        return self._searcher.num_docs

    @cached_property
    def mean_length(self) -> float:
        """In stems."""
        return float(
            self._searcher.aggregate(Query.all_query(), {"mean": {"avg": {"field": "length"}}})["mean"]["value"]
        )

    @cached_property
    def all_years(self) -> dict[int, int]:
        return self.years(Query.all_query())

    def frequency(self, stems: str) -> int:
        """How many documents hold a stem or a run of stems."""
        if (found := self._frequencies.get(stems)) is None:
            if " " in stems:
                found = self.count(holding(stems)) if self.most_documents(stems) else 0
            else:
                found = min(self._searcher.doc_freq("stems", stems), len(self))
            if len(self._frequencies) >= _REMEMBERED_FREQUENCIES:
                self._frequencies.clear()
            self._frequencies[stems] = found
        return found

    def most_documents(self, stems: str) -> int:
        """A bound on `frequency` that counts no phrase."""
        return min(map(self.frequency, stems.split(" ")))

    def best(self, query: Query, k: int, period: Period | None = None) -> list[int]:
        """The numbers of the k best documents by tantivy's score."""
        return self._numbers(self._addresses(query, k, period))

    def candidates(self, query: Query, k: int, period: Period | None) -> tuple[list[int], list[bytes]]:
        """The same, and the codes of their stems."""
        addresses = self._addresses(query, k, period)
        return self._numbers(addresses), [stored["codes"][0] for stored in self._fetch(addresses)]

    def documents(self, query: Query, k: int, period: Period | None) -> list[StoredDocument]:
        """The k best themselves."""
        addresses = self._addresses(query, k, period)
        return list(map(_unpacked, self._fetch(addresses), self._numbers(addresses)))

    def count(self, query: Query, period: Period | None = None) -> int:
        return int(self._searcher.search(_within(query, period), 1, count=True).count)  # type: ignore[attr-defined]

    def years(self, query: Query) -> dict[int, int]:
        """How many of its documents each year has."""
        asked = {"years": {"histogram": {"field": "day", "interval": YEAR, "min_doc_count": 1}}}
        buckets = self._searcher.aggregate(query, asked)["years"]["buckets"]
        return {int(one["key"]) // YEAR: one["doc_count"] for one in buckets if one["key"]}

    def numbers(self, ids: Sequence[str]) -> list[int]:
        """The documents that have one of these ids."""
        query = Query.term_set_query(SCHEMA, "id", [one.encode(errors="replace").decode() for one in ids])
        return sorted(self.best(query, self.count(query)))

    def all_numbers(self) -> list[int]:
        return sorted(self.best(Query.all_query(), len(self)))

    def beside_removed(self) -> tuple[list[int], Iterator[StoredDocument]]:
        """The documents that share their files with removed ones, whose text tantivy has merely hidden."""
        segments = msgspec.json.decode((self.path / "meta.json").read_bytes())["segments"]
        if not (holed := {place for place, segment in enumerate(segments) if segment["deletes"]}):
            return [], iter(())
        addresses = [one for one in self._addresses(Query.all_query(), len(self), None) if one.segment_ord in holed]
        numbers = self._numbers(addresses)
        return numbers, map(_unpacked, map(self._searcher.doc, addresses), numbers)

    def stems_by_code(self) -> dict[int, str | None]:
        """None for a code that two stems share."""
        found: dict[int, str | None] = {}
        for stem, _ in self._searcher.terms_with_prefix("stems", ""):
            code = int.from_bytes(codes(stem), "little")
            found[code] = None if code in found else stem
        return found

    def stored(self, number: int) -> StoredDocument:
        (address,) = self._addresses(numbered(number), 1, None)
        return _unpacked(self._searcher.doc(address), number)

    def document(self, number: int) -> Document:
        return self.stored(number).document

    def _addresses(self, query: Query, k: int, period: Period | None) -> list[tantivy.DocAddress]:
        found = self._searcher.search(_within(query, period), max(1, min(k, len(self))), count=False)
        return [address for _, address in found.hits]

    def _fetch(self, addresses: list[tantivy.DocAddress]) -> list[tantivy.Document]:
        """They are read in the order in which they lie, since neighbours are packed together."""
        places = [(address.segment_ord, address.doc) for address in addresses]
        found = {place: self._searcher.doc(tantivy.DocAddress(*place)) for place in sorted(places)}
        return [found[place] for place in places]

    def _numbers(self, addresses: list[tantivy.DocAddress]) -> list[int]:
        return cast(list[int], self._searcher.fast_field_values("number", addresses))


def _within(query: Query, period: Period | None) -> Query:
    if period is None:
        return query
    days = Query.range_query(SCHEMA, "day", FieldType.Unsigned, period.first, period.last)
    return all_of([query, Query.const_score_query(days, 0)])


def _unpacked(stored: tantivy.Document, number: int) -> StoredDocument:
    record = msgspec.json.decode(stored["record"][0])
    origin = record.pop("origin", None)
    return StoredDocument(Document(**record), number, as_array(stored["codes"][0]), origin)


def _searcher(path: Path) -> tantivy.Searcher:
    index = tantivy.Index.open(str(path))
    index.config_reader("manual")
    return index.searcher()


def _mirror(path: Path) -> Path:
    """The same files in a private folder: as links, or else as copies, since Windows lets few users make links."""
    mirror = Path(tempfile.mkdtemp(prefix="twinlex-"))
    try:
        for file in path.iterdir():
            if file.suffix != ".lock":
                try:
                    (mirror / file.name).symlink_to(file.resolve())
                except OSError:
                    shutil.copyfile(file, mirror / file.name)
    except BaseException:
        shutil.rmtree(mirror)
        raise
    return mirror


def _close(searchers: list[tantivy.Searcher], mirror: Path) -> None:
    searchers.clear()  # Windows deletes no file that is mapped.
    shutil.rmtree(mirror, ignore_errors=True)
