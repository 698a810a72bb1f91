"""One version of an index on disk: a copy of its model, a shelf for each language, and the encoder's files.

A change makes a new edition out of hard links to the last one, so that it is atomic and writes only what is new.
"""

import logging
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import xxhash

from twinlex.errors import InputError
from twinlex.lang.codes import language_name
from twinlex.model import Model, load
from twinlex.search.encoders import Change, Encoder, encoder_class
from twinlex.search.links import copy_model, link_folder
from twinlex.search.shelf import Shelf, write_shelf
from twinlex.search.stems import Stemmer
from twinlex.sources import Document
from twinlex.storage import Folder, FolderWriter, open_folder

log = logging.getLogger("twinlex")

_PLACE_IN_A_FILE = re.compile(r"(\.\w{2,7}|/stdin)#\d+$")


@dataclass(frozen=True)
class Edition:
    model: Model
    encoder: Encoder
    folder: Folder | None = None
    """None for the empty edition that a new index starts from."""
    shelves: dict[str, Shelf] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path) -> Self:
        folder = open_folder(path, "index")
        model = load(folder.path / "model")
        shelves = {}
        for language in model.languages:
            part = folder.part(language)
            for name in part.meta["files"]:
                part.file(name)
            shelves[language] = Shelf(part.path, Stemmer(model, language))
        return cls(model, encoder_class(folder.meta["encoder"]).read(folder.part("encoder"), model), folder, shelves)

    def write_next(
        self, out: FolderWriter, documents: Iterable[Document] = (), removed_ids: Sequence[str] = ()
    ) -> None:
        """A document replaces those of earlier editions that have its id and language."""
        languages = self.model.languages
        parts = {language: out.part(language) for language in languages}
        self._carry_over(out)
        stemmers = {language: Stemmer(self.model, language) for language in languages}
        added = {language: array("q") for language in languages}
        removed = {language: set(shelf.numbers(removed_ids)) for language, shelf in self.shelves.items()}
        with ExitStack() as stack:
            writers = {one: stack.enter_context(write_shelf(parts[one].path, stemmers[one])) for one in languages}
            for document in documents:
                language = str(document.language)
                if shelf := self.shelves.get(language):
                    document = _told_apart(document, shelf)
                    removed[language].update(shelf.numbers([str(document.id)]))
                out.meta["last_number"] += 1
                writers[language].add(out.meta["last_number"], document)
                added[language].append(out.meta["last_number"])
            for language, numbers in removed.items():
                writers[language].remove(numbers)

        changes = {}
        for language, part in parts.items():
            shelf = Shelf(part.path, stemmers[language])
            part.meta["files"] = sorted(file.name for file in part.path.iterdir() if file.suffix != ".lock")
            changes[language] = Change(shelf, added[language], sorted(removed.get(language, ())))
        out.meta["documents"] = {language: len(change.shelf) for language, change in changes.items()}
        self.encoder.write(out.part("encoder"), changes)
        if not removed_ids and (replaced := sum(map(len, removed.values()))):
            log.info(f"Replaced {replaced:,} documents that had the same ids.")

    def _carry_over(self, out: FolderWriter) -> None:
        if self.folder is None:
            copy_model(self.model, out.path / "model")
            out.meta.update(model=self.model.fingerprint, languages=self.model.languages, last_number=0)
        else:
            out.meta.update({key: self.folder.meta[key] for key in ("encoder", "model", "languages", "last_number")})
            for name in ("model", *self.shelves):
                link_folder(self.folder.path / name, out.path / name)


def _told_apart(document: Document, shelf: Shelf) -> Document:
    """A record without an id is named by its place. Next week's file has other records there, which replace nothing."""
    name = str(document.id)
    if _PLACE_IN_A_FILE.search(name) and any(
        shelf.document(one).text != document.text for one in shelf.numbers([name])
    ):
        return replace(document, id=f"{name}-{xxhash.xxh32_hexdigest(document.text.encode())}")
    return document


def in_languages(documents: Iterable[Document], languages: Sequence[str]) -> Iterator[Document]:
    """The documents that an index of these languages can hold. There must be some."""
    counts = Counter[str]()
    for document in documents:
        counts[str(document.language)] += 1
        if document.language in languages:
            yield document
    wanted = " or ".join(map(language_name, languages))
    others = ", ".join(f"{count:,} in {language_name(one)}" for one, count in counts.items() if one not in languages)
    if not any(counts[language] for language in languages):
        raise InputError(f"The sources hold no document in {wanted}" + (f", only {others}." if others else "."))
    if others:
        log.warning(f"Left out documents that are not in {wanted}: {others}.")
