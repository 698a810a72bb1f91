"""What a search returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from twinlex.display import html_table

Marks = tuple[tuple[int, int], ...]
"""Starts and ends in a text, in code points, sorted and apart."""


@dataclass(frozen=True, slots=True)
class Match:
    """A term of the query, and the term that answered it, as the document has it."""

    query: str
    term: str
    translated: bool
    related: bool = False
    """The document's term is a synonym, or belongs to the query's subject."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name != "related"}


@dataclass(frozen=True, slots=True)
class Hit:
    id: str | None
    title: str | None
    url: str | None
    date: str | None
    language: str
    score: float
    snippet: str
    marks: Marks
    matches: tuple[Match, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"marks": _listed(self.marks), "matches": [match.to_json() for match in self.matches]}


@dataclass(frozen=True, slots=True)
class Hits:
    """The documents for one query, best first. It iterates and indexes as a list of them."""

    query: str
    language: str | None
    results: tuple[Hit, ...] = ()
    note: str | None = None
    total: int | None = None
    """How many documents match in all, if that was asked."""
    undated: int | None = None
    """How many more match, but have no date and so lie in no period."""

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, place: int) -> Hit:
        return self.results[place]

    def _repr_html_(self) -> str:
        return html_table((hit.to_json() | {"marks": None, "matches": None} for hit in self), self.query, self.note)

    def to_json(self) -> dict[str, Any]:
        found = {"query": self.query, "language": self.language, "results": [hit.to_json() for hit in self.results]}
        optional = {"note": self.note, "total": self.total, "undated": self.undated}
        return found | {name: value for name, value in optional.items() if value is not None}


@dataclass(frozen=True, slots=True)
class MarkedDocument:
    """A whole document, with the places of a query's terms in its text."""

    id: str | None
    title: str | None
    url: str | None
    date: str | None
    language: str
    text: str
    marks: Marks

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"marks": _listed(self.marks)}


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence that uses a term, and the document that it is from."""

    sentence: str
    marks: Marks
    id: str | None
    title: str | None
    url: str | None
    date: str | None
    language: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"marks": _listed(self.marks)}


def _listed(marks: Marks) -> list[list[int]]:
    return [list(mark) for mark in marks]
