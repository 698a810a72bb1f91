"""Whether a new document is a version of one that an index holds, or another that merely has its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

import xxhash

from twinlex.search.language_index import LanguageIndex, StoredDocument, whole_file
from twinlex.sources import Document

if TYPE_CHECKING:
    from twinlex.sources.read import Sources, Tally

_PLACE_IN_A_FILE = re.compile(r"(\.\w{2,7}|/stdin)#\d+$")
_END_OF_A_NAME = re.compile(r"[#/]|$")
_WORDS_SHARED_BY_VERSIONS = 0.5


@dataclass(frozen=True, slots=True)
class Arrival:
    document: Document
    origin: str | None = None
    """Its id with the file's whole path, if the id comes from a file's name: that depends on the working folder."""

    @property
    def files(self) -> list[str]:
        """The file that it is, or is a page of. That may have had other pages before."""
        return [whole_file(self.origin)] if self.origin and not _PLACE_IN_A_FILE.search(self.origin) else []

    def equals(self, stored: StoredDocument) -> bool:
        return (self.document, self.origin) == (stored.document, stored.origin)


def arrivals(sources: "Sources", text_column: str | None, threads: int | None, tally: "Tally") -> Iterator[Arrival]:
    from twinlex.sources.files import SourceFile, SourceTable, expand
    from twinlex.sources.read import read_documents

    names = set[str]()

    def noted() -> Iterator["Sources"]:
        for item in expand(sources):
            if isinstance(item, SourceFile):
                names.add(item.name)
            if isinstance(item, SourceTable):
                yield cast("Sources", {item.language: item.frame} if item.language else item.frame)
            else:
                yield item

    items, folder = noted() if isinstance(sources, Iterator) else list(noted()), Path.cwd()
    for document in read_documents(items, text_column=text_column, threads=threads, tally=tally):
        name = str(document.id)
        from_a_file = any(name[: end.start()] in names for end in _END_OF_A_NAME.finditer(name))
        whole = (folder / name).as_posix().encode(errors="backslashreplace").decode() if from_a_file else None
        yield Arrival(document, whole)


def text_hash(document: Document) -> int:
    return xxhash.xxh3_64_intdigest(document.text.encode(errors="replace"))


def placed(arrival: Arrival, subindex: LanguageIndex) -> tuple[Arrival, dict[int, StoredDocument]]:
    """The document under the id that it gets in this index, and its earlier versions there by number."""
    name = str(arrival.document.id)
    namesakes = {number: subindex.stored(number) for number in subindex.numbers([name, arrival.origin or name])}
    versions = {number: stored for number, stored in namesakes.items() if _is_version(arrival, stored)}
    if versions or not namesakes:
        known_as = next((stored.document.id for stored in versions.values() if stored.origin == arrival.origin), name)
        return replace(arrival, document=replace(arrival.document, id=known_as)), versions
    if _PLACE_IN_A_FILE.search(name):
        name = f"{name}-{xxhash.xxh32_hexdigest(arrival.document.text.encode())}"
        return placed(Arrival(replace(arrival.document, id=name)), subindex)
    return replace(arrival, document=replace(arrival.document, id=arrival.origin)), {}


def _is_version(arrival: Arrival, stored: StoredDocument) -> bool:
    new, old = arrival.document, stored.document
    if _PLACE_IN_A_FILE.search(str(new.id)):  # Next week's file has other records there, which replace nothing.
        return new.text == old.text
    if arrival.origin in (None, stored.origin, old.id) or new.text == old.text:
        return True
    if stored.origin:
        return False
    # An index of format 1 does not know where its files lay.
    ours, theirs = set(new.text.split()), set(old.text.split())
    return len(ours & theirs) >= _WORDS_SHARED_BY_VERSIONS * len(ours | theirs)
