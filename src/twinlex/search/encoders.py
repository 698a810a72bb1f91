"""The ways to rank documents, behind one interface."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import tantivy

from twinlex.errors import InputError
from twinlex.model import Model
from twinlex.search.language_index import LanguageIndex, Scored
from twinlex.search.occurrences import Matcher
from twinlex.search.period import Period
from twinlex.search.query import Query
from twinlex.storage import Folder, FolderWriter, StrPath
from twinlex.training import Doc2Vec

DOC2VEC = Doc2Vec(dim=200, min_count=2)

# Loaded on first use, because two of them need Faiss, and PyTorch or numba.
_CLASSES = {"terms": "bm25:Bm25Encoder", "doc2vec": "doc2vec:Doc2VecEncoder", "sbert": "sbert:SentenceBert"}


@dataclass(frozen=True)
class Settings:
    """What a new index is made with."""

    model: Model
    pairs: StrPath | None = None
    doc2vec: Doc2Vec | None = None
    sbert_model: StrPath | None = None
    threads: int | None = None


@dataclass(frozen=True)
class Request:
    """What a query asks of one subindex."""

    matcher: Matcher
    subindex: LanguageIndex
    period: Period | None
    k: int


@dataclass(frozen=True)
class Change:
    """What happened to one subindex, as document numbers."""

    subindex: LanguageIndex
    added: Sequence[int]
    removed: Sequence[int]


class Encoder(Protocol):
    lexical: bool
    """It ranks by the concepts of a request, so that more concepts find more."""

    @classmethod
    def new(cls, settings: Settings) -> Self:
        """An encoder without documents. Bad settings fail here, before any are read."""

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self: ...

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        """Store whatever it needs to rank the subindexes as they are after the changes."""

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        """For each subindex, its best documents first, with scores that compare between languages."""

    def reach(self, request: Request) -> tantivy.Query:
        """All the documents that it would rank."""


def encoder_class(name: str) -> type[Encoder]:
    if name not in _CLASSES:
        raise InputError(f"There is no encoder {name!r}. Choose from {', '.join(_CLASSES)}.")
    found: type[Encoder] = pkgutil.resolve_name(f"twinlex.search.{_CLASSES[name]}")
    return found
