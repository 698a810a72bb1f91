"""The index as users see it."""

import dataclasses
import logging
import random
import threading
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

from twinlex.answers import Answer
from twinlex.errors import InputError
from twinlex.glossary.decisions import Decisions
from twinlex.model import Model, load
from twinlex.search import leads
from twinlex.search.boolean import Blocks
from twinlex.search.concepts import WeightedConcept, worded
from twinlex.search.decisions import remember, whereabouts
from twinlex.search.encoders import Settings, encoder_class
from twinlex.search.hits import Example, Hits, MarkedDocument
from twinlex.search.identity import Arrival, arrivals
from twinlex.search.language_index import LanguageIndex
from twinlex.search.mining import Mining
from twinlex.search.passages import best_passages
from twinlex.search.period import Date, Period
from twinlex.search.query import ChosenTerms
from twinlex.search.retriever import Retriever, Scope
from twinlex.search.snapshot import Snapshot, in_languages
from twinlex.search.suggestion import Question
from twinlex.sources import Document
from twinlex.storage import FolderWriter, StrPath, folder_kind, open_folder, write_folder
from twinlex.storage.folders import MANIFEST
from twinlex.training import Doc2Vec

if TYPE_CHECKING:
    from twinlex.sources.read import Sources

log = logging.getLogger("twinlex")

_QUERIES_TRANSLATED_TOGETHER = 200


def index(
    sources: "Sources",
    out: StrPath,
    model: Model | StrPath | None = None,
    encoder: str = "terms",
    pairs: StrPath | None = None,
    *,
    replace: bool = False,
    doc2vec: Doc2Vec | None = None,
    sbert_model: StrPath | None = None,
    text_column: str | None = None,
    threads: int | None = None,
) -> "Index":
    """Index the sources at `out`, which keeps a copy of the model and so works on its own.

    An index that is there already must not lose a document by this, unless `replace` allows it.
    The encoder "doc2vec" learns from `pairs`, a file of translated documents, with the options `doc2vec`. "sbert"
    uses `sbert_model`, the name or folder of a sentence-transformers model.
    """
    kind = encoder_class(encoder)
    for given, option, owner in ((pairs, "pairs", "doc2vec"), (sbert_model, "sbert-model", "sbert")):
        if given and encoder != owner:
            raise InputError(f"--{option} is for the {owner} encoder only. Add --encoder {owner}, or leave it out.")
    model = _loaded(model)
    with write_folder(out, "index") as folder:
        folder.meta.update(encoder=encoder, original=whereabouts(model, Path(out)))
        empty = Snapshot(model, kind.new(Settings(model, pairs, doc2vec, sbert_model, threads)))
        read = _read(sources, model, text_column, threads)
        empty.write_next(folder, read if replace or not folder_kind(out) else _existing(Path(out)).kept_whole(read))
        remember(model.decisions, Path(out))
    return Index(Path(out))


class Index:
    """Safe to share between threads. It follows changes to its folder, whoever makes them."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._decisions: Decisions | None = None
        self._lock = threading.Lock()
        self._opened: tuple[object, Retriever] | None = None

    @classmethod
    def open(cls, path: StrPath, model: Model | StrPath | None = None) -> Self:
        """If a model is given, the index must have been made with it."""
        open_folder(path, "index")
        opened = cls(Path(path))
        if model is not None:
            if not opened.made_with(model := _loaded(model)):
                raise InputError(
                    f"{path} was made with another model. Index the documents again with this one, "
                    "or name no model, and the index will use its own copy."
                )
            opened.follow(model)
        opened._retriever()
        return opened

    def follow(self, model: Model) -> None:
        """Search under this model's decisions, and not those of the model that the index was made from."""
        with self._lock:
            self._decisions = model.decisions
            if self._opened and model.decisions:
                stamp, snapshot = self._opened[0], self._opened[1].snapshot
                snapshot = dataclasses.replace(snapshot, model=snapshot.model.with_decisions(model.decisions))
                self._opened = stamp, Retriever(snapshot)

    def made_with(self, model: Model) -> bool:
        return bool(model.fingerprint == open_folder(self.path, "index").meta["model"])

    @property
    def model(self) -> Model:
        """The index's own copy of the model that it was made with, under the decisions that it follows."""
        return self._retriever().snapshot.model

    @property
    def encoder(self) -> str:
        return str(open_folder(self.path, "index").meta["encoder"])

    @property
    def counts(self) -> dict[str, int]:
        """How many documents each language has."""
        return dict(open_folder(self.path, "index").meta["documents"])

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.counts)

    def __len__(self) -> int:
        return sum(self.counts.values())

    def __repr__(self) -> str:
        return f"<Index {self.path.name}: {len(self):,} documents, encoder {self.encoder}>"

    def search(
        self,
        query: str | ChosenTerms,
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        since: Date | None = None,
        until: Date | None = None,
        offset: int = 0,
        total: bool = False,
    ) -> Hits:
        """The best documents for a few words, a whole text, or a list of (term, language).

        `source` is the query's language, detected if not given. `to` keeps documents of one language only. `since`
        and `until` are inclusive ("2021", "2021-03" or "2021-03-31") and leave out undated documents.
        `offset` skips so many results. `total` also counts all matches, and the undated ones that were left out.
        """
        return next(
            self.search_many([query], source=source, to=to, k=k, since=since, until=until, offset=offset, total=total)
        )

    def search_many(
        self,
        queries: Iterable[str | ChosenTerms],
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        since: Date | None = None,
        until: Date | None = None,
        offset: int = 0,
        total: bool = False,
    ) -> Iterator[Hits]:
        """As `search` for each query in turn, but quicker."""
        retriever = self._retriever()
        scope = Scope(retriever.subindexes(to), Period.of(since, until), k, offset, total)
        source, to = (retriever.subindexes(one)[0].language if one else None for one in (source, to))
        read = (retriever.parser.parse(query, source, to) for query in queries)
        while batch := list(islice(read, _QUERIES_TRANSLATED_TOGETHER)):
            yield from retriever.answer(batch, scope)

    def similar(
        self,
        id: str,
        *,
        source: str | None = None,
        to: str | None = None,
        k: int = 10,
        since: Date | None = None,
        until: Date | None = None,
        offset: int = 0,
        total: bool = False,
    ) -> Hits:
        """More like this document. `source` is its language, needed only if both languages have this id."""
        retriever = self._retriever()
        subindex, number = _locate(retriever, id, source)
        query = retriever.parser.parse(subindex.document(number).text, subindex.language, None)
        scope = Scope(retriever.subindexes(to), Period.of(since, until), k, offset, total)
        return dataclasses.replace(
            next(retriever.answer([query], scope, but=(subindex.language, number))), query=str(id)
        )

    def document(self, id: str, language: str | None = None) -> Document:
        subindex, number = _locate(self._retriever(), id, language)
        return subindex.document(number)

    def marked(
        self, id: str, query: str | ChosenTerms = "", *, language: str | None = None, source: str | None = None
    ) -> MarkedDocument:
        """The whole document, marked as a search for `query` marks its snippet."""
        retriever = self._retriever()
        source = source and retriever.subindexes(source)[0].language
        return retriever.marked(*_locate(retriever, id, language), retriever.parser.parse(query, source, None))

    def count(
        self, *blocks: ChosenTerms, without: ChosenTerms = (), since: Date | None = None, until: Date | None = None
    ) -> int:
        """How many documents hold a term of every block and none of `without`. Nothing is translated."""
        return self._retriever().count(Blocks(blocks, without), Period.of(since, until))

    def find(
        self,
        *blocks: ChosenTerms,
        without: ChosenTerms = (),
        to: str | None = None,
        k: int = 10,
        since: Date | None = None,
        until: Date | None = None,
        offset: int = 0,
    ) -> Hits:
        """The documents that `count` counts, best first."""
        retriever = self._retriever()
        scope = Scope(retriever.subindexes(to), Period.of(since, until), k, offset)
        return retriever.find(Blocks(blocks, without), scope)

    def suggest(
        self,
        terms: str | Sequence[str],
        *,
        source: str | None = None,
        k: int = 10,
        avoid: str | Sequence[str] = (),
        breadth: float = 0.5,
        rising: bool = False,
    ) -> Answer:
        """As `Model.suggest`, with leads from the passages that match. Each has an example, and its documents by year.

        `rising` keeps those that grow faster than the collection does.
        """
        retriever = self._retriever()
        source = source and retriever.subindexes(source)[0].language
        terms, avoid = ([one] if isinstance(one, str) else list(one) for one in (terms, avoid))
        return Question(retriever, terms, source, k, avoid, breadth, rising).answer(leads.weights())

    def mine(
        self,
        concepts: Sequence[WeightedConcept],
        language: str,
        *,
        passages: int = 100,
        terms: int = 200,
        strictness: float = 0,
        least_passages: int = 2,
        since: Date | None = None,
        until: Date | None = None,
    ) -> Mining:
        """The passages of one language that cover the concepts best, and the terms that mark those passages out.

        The higher `strictness`, the more a passage loses for a concept that it lacks.
        """
        retriever = self._retriever()
        (subindex,) = retriever.subindexes(language)
        ours = [worded(one, subindex) for one in concepts]
        found = best_passages(ours, subindex, Period.of(since, until), passages, strictness)
        return retriever.miners[subindex.language].mine(ours, found, terms, least_passages)

    def sample(self, characters: int) -> list[Document]:
        """Documents from all over the index, until their texts have so many characters. It is always the same ones."""
        subindexes = self._retriever().subindexes(None)
        places = [(number, subindex) for subindex in subindexes for number in subindex.all_numbers()]
        random.Random(0).shuffle(places)
        chosen = {}
        for number, subindex in places:
            if characters <= 0:
                break
            chosen[number] = subindex.document(number)
            characters -= len(chosen[number].text)
        return [chosen[number] for number in sorted(chosen)]

    def examples(self, term: str, language: str, k: int = 3) -> list[Example]:
        """Sentences that use the term."""
        retriever = self._retriever()
        return retriever.examples(term, Scope(retriever.subindexes(language)[:1], None, k))

    def add(self, sources: "Sources", *, text_column: str | None = None, threads: int | None = None) -> None:
        """Add all these documents or, on any failure, none. Each replaces its earlier versions."""
        with self._changing() as (snapshot, folder):
            snapshot.write_next(folder, _read(sources, snapshot.model, text_column, threads))

    def remove(self, ids: str | Sequence[str]) -> None:
        """Erase the documents with these ids, in both languages. If one is unknown, none is removed."""
        ids = [ids] if isinstance(ids, str) else [str(one) for one in ids]
        with self._changing() as (snapshot, folder):
            for one in ids:
                if not any(subindex.numbers([one]) for subindex in snapshot.subindexes.values()):
                    raise InputError(f"The index has no document with the id {one!r}. Nothing was removed.")
            snapshot.write_next(folder, removed_ids=ids)

    @contextmanager
    def _changing(self) -> Iterator[tuple[Snapshot, FolderWriter]]:
        with write_folder(self.path, "index") as folder:
            snapshot = self._retriever().snapshot
            yield snapshot, folder
            remember(snapshot.model.decisions, self.path)

    def _retriever(self) -> Retriever:
        with self._lock:
            while True:
                stamp = self.revision
                if self._opened and stamp in (self._opened[0], None):
                    return self._opened[1]
                try:
                    self._opened = stamp, Retriever(Snapshot.open(self.path, self._decisions))
                except (OSError, ValueError):
                    if stamp == self.revision:  # Otherwise a writer replaced the snapshot as it was being opened.
                        raise

    @property
    def revision(self) -> Hashable:
        """Differs whenever the documents do."""
        try:
            status = (self.path / MANIFEST).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def _loaded(model: Model | StrPath | None) -> Model:
    return model if isinstance(model, Model) else load(model)


def _existing(path: Path) -> Snapshot:
    try:
        return Snapshot.open(path)
    except InputError as error:
        raise InputError(f"{error} To drop what it holds, give --replace.") from None


def _read(sources: "Sources", model: Model, text_column: str | None, threads: int | None) -> Iterator[Arrival]:
    from twinlex.sources.read import Tally

    tally = Tally()
    yield from in_languages(arrivals(sources, text_column, threads, tally), model.languages)
    log.info("%s", tally)


def _locate(retriever: Retriever, id: str, language: str | None) -> tuple[LanguageIndex, int]:
    found = [
        (subindex, numbers[0])
        for subindex in retriever.subindexes(language)
        if (numbers := subindex.numbers([str(id)]))
    ]
    if not found:
        raise InputError(f"The index has no document with the id {id!r}.")
    if len(found) > 1:
        raise InputError(f"Both languages have a document with the id {id!r}. Say which is meant, as with --from de.")
    return found[0]
