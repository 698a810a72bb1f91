"""One version of an index on disk: a copy of its model, an index of each language, and the encoder's files.

A change makes a new snapshot out of hard links to the last one, so that it is atomic and writes only what is new.
"""

import logging
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from twinlex.errors import InputError
from twinlex.glossary.decisions import Decisions
from twinlex.lang.codes import language_name
from twinlex.model import Model, load
from twinlex.search.analyzer import Analyzer
from twinlex.search.decisions import followed
from twinlex.search.encoders import Change, Encoder, encoder_class
from twinlex.search.identity import Arrival, placed, text_hash
from twinlex.search.language_index import LanguageIndex
from twinlex.search.language_writer import purge, write_language_index
from twinlex.search.links import copy_model, link_folder
from twinlex.storage import Folder, FolderWriter, open_folder

log = logging.getLogger("twinlex")


@dataclass(frozen=True)
class Snapshot:
    model: Model
    encoder: Encoder
    folder: Folder | None = None
    """None for the empty snapshot that a new index starts from."""
    subindexes: dict[str, LanguageIndex] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path, decisions: Decisions | None = None) -> Self:
        folder = open_folder(path, "index")
        model = load(folder.path / "model").with_decisions(decisions or followed(path, folder.meta))
        subindexes = {}
        for language in model.languages:
            part = folder.part(language)
            for name in part.meta["files"]:
                part.file(name)
            subindexes[language] = LanguageIndex(part.path, Analyzer(model, language))
        return cls(model, encoder_class(folder.meta["encoder"]).read(folder.part("encoder"), model), folder, subindexes)

    def write_next(
        self,
        out: FolderWriter,
        arrivals: Iterable[Arrival] = (),
        removed_ids: Sequence[str] = (),
    ) -> None:
        """A document replaces its versions in earlier snapshots."""
        self._carry_over(out)
        parts = {language: out.part(language) for language in self.model.languages}
        for language, subindex in self.subindexes.items():
            link_folder(subindex.path, parts[language].path)
        analyzers = {language: Analyzer(self.model, language) for language in parts}
        added = {language: array("q") for language in parts}
        removed = {language: set[int]() for language in parts}
        for language, subindex in self.subindexes.items():
            removed[language].update(subindex.numbers(removed_ids))
        unchanged, files = set[int](), defaultdict[str, set[str]](set)
        with ExitStack() as stack:
            writers = {one: stack.enter_context(write_language_index(parts[one].path, analyzers[one])) for one in parts}
            for arrival in arrivals:
                language = str(arrival.document.language)
                if earlier := self.subindexes.get(language):
                    files[language].update(arrival.files)
                    arrival, versions = placed(arrival, earlier)
                    removed[language].update(versions)
                    same = [number for number, stored in versions.items() if arrival.equals(stored)]
                    unchanged.update(same)
                    if same:
                        continue
                out.meta["last_number"] += 1
                writers[language].add(out.meta["last_number"], arrival.document, arrival.origin)
                added[language].append(out.meta["last_number"])
            for language, subindex in self.subindexes.items():
                removed[language].update(subindex.numbers(list(files[language])))
            for language, numbers in removed.items():
                numbers -= unchanged
                writers[language].remove(numbers)

        changes = {}
        for language, part in parts.items():
            purge(part.path, analyzers[language])
            part.meta["files"] = sorted(file.name for file in part.path.iterdir() if file.suffix != ".lock")
            subindex = LanguageIndex(part.path, analyzers[language])
            changes[language] = Change(subindex, added[language], sorted(removed[language]))
        out.meta["documents"] = {language: len(change.subindex) for language, change in changes.items()}
        self.encoder.write(out.part("encoder"), changes)
        if not removed_ids and (replaced := sum(map(len, removed.values()))):
            log.info(f"Replaced {replaced:,} documents by their new versions.")

    def kept_whole(self, arrivals: Iterable[Arrival]) -> Iterator[Arrival]:
        """The documents of an index that will replace this one. At their end, an error if they lack one of ours."""
        superseded, texts, files = set[int](), set[int](), set[str]()
        for arrival in arrivals:
            if subindex := self.subindexes.get(str(arrival.document.language)):
                superseded.update(placed(arrival, subindex)[1])
            texts.add(text_hash(arrival.document))
            files.update(arrival.files)
            yield arrival
        for subindex in self.subindexes.values():
            superseded.update(subindex.numbers(list(files)))
        others = (
            subindex.document(number)
            for subindex in self.subindexes.values()
            for number in subindex.all_numbers()
            if number not in superseded
        )
        if lacking := [document.id for document in others if text_hash(document) not in texts]:
            raise InputError(
                f"The index holds {len(lacking):,} documents that these sources lack, such as {lacking[0]!r}. "
                "Nothing was changed. Give --add to keep them, or --replace to drop them."
            )

    def _carry_over(self, out: FolderWriter) -> None:
        if self.folder is None:
            copy_model(self.model, out.path / "model")
            out.meta.update(model=self.model.fingerprint, languages=self.model.languages, last_number=0)
        else:
            out.meta.update({key: value for key, value in self.folder.meta.items() if key != "parts"})
            link_folder(self.folder.path / "model", out.path / "model")


def in_languages(arrivals: Iterable[Arrival], languages: Sequence[str]) -> Iterator[Arrival]:
    """The documents that an index of these languages can hold. There must be some."""
    counts = Counter[str]()
    for arrival in arrivals:
        counts[str(arrival.document.language)] += 1
        if arrival.document.language in languages:
            yield arrival
    wanted = " or ".join(map(language_name, languages))
    others = ", ".join(f"{count:,} in {language_name(one)}" for one, count in counts.items() if one not in languages)
    if not any(counts[language] for language in languages):
        raise InputError(f"The sources hold no document in {wanted}" + (f", only {others}." if others else "."))
    if others:
        log.warning(f"Left out documents that are not in {wanted}: {others}.")
