"""Adding documents to the index of one language, and erasing them from it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import tantivy
from tantivy import Query

from twinlex import progress
from twinlex.errors import TwinlexError
from twinlex.search.analyzer import Analyzer
from twinlex.search.language_index import SCHEMA, LanguageIndex, StoredDocument, whole_file
from twinlex.search.period import day_number
from twinlex.sources import Document

_WRITER_BYTES = 200_000_000


@dataclass(frozen=True)
class LanguageIndexWriter:
    analyzer: Analyzer
    _writer: tantivy.IndexWriter

    def add(self, number: int, document: Document, origin: str | None) -> None:
        self._add(number, document, origin, *self.analyzer.text(document.text))

    def move(self, stored: StoredDocument, stems_by_code: Mapping[int, str | None]) -> None:
        """Add it again without cutting its text into words, which is most of the work."""
        stems = [stems_by_code.get(code) for code in stored.stems.tolist() if code]
        if None in stems:
            return self.add(stored.number, stored.document, stored.origin)
        joined = " ".join(filter(None, stems))
        return self._add(stored.number, stored.document, stored.origin, joined, stored.stems.tobytes())

    def _add(self, number: int, document: Document, origin: str | None, stems: str, coded: bytes) -> None:
        entry = tantivy.Document()
        entry.add_unsigned("number", number)
        names = {document.id or "", origin or document.id or ""}
        for name in names | set(map(whole_file, names)):
            entry.add_text("id", name)
        entry.add_unsigned("day", day_number(document.date))
        entry.add_text("stems", stems)
        entry.add_unsigned("length", len(coded) // 4)
        entry.add_bytes("codes", coded)
        entry.add_bytes("record", msgspec.json.encode(msgspec.to_builtins(document) | {"origin": origin}))
        with _reporting_failure():
            self._writer.add_document(entry)

    def remove(self, numbers: Iterable[int]) -> None:
        self._writer.delete_documents_by_query(Query.term_set_query(SCHEMA, "number", list(numbers)))


@contextmanager
def write_language_index(path: Path, analyzer: Analyzer) -> Iterator[LanguageIndexWriter]:
    """Start or change the index at `path`. tantivy only adds, replaces and deletes files, so they may be hard links."""
    path.mkdir(exist_ok=True)
    with _reporting_failure():
        writer = tantivy.Index(SCHEMA, str(path)).writer(_WRITER_BYTES, num_threads=1)
    try:
        yield LanguageIndexWriter(analyzer, writer)
        with _reporting_failure():
            writer.commit()
    finally:
        with _reporting_failure():
            writer.wait_merging_threads()


def purge(path: Path, analyzer: Analyzer) -> None:
    """Erase what was removed. tantivy deletes a segment's files once none of its documents is left, so they move."""
    subindex = LanguageIndex(path, analyzer)
    numbers, documents = subindex.beside_removed()
    if not numbers:
        return
    stems_by_code = subindex.stems_by_code()
    with write_language_index(path, analyzer) as writer:
        writer.remove(numbers)
        with progress.task("Erasing", len(numbers), "documents") as advance:
            for stored in documents:
                writer.move(stored, stems_by_code)
                advance(1)
        del subindex, documents  # Windows deletes no file that is mapped.


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # How tantivy reports everything, a full disk included.
        raise TwinlexError(f"The index could not be written, and is as it was. Is the disk full? ({error})") from None
