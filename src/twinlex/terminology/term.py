"""What `terms` returns."""

from dataclasses import dataclass
from typing import Any

from twinlex.display import html_table


@dataclass(frozen=True, slots=True)
class Example:
    id: str | None
    sentence: str


@dataclass(frozen=True, slots=True)
class Translation:
    term: str
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    language: str
    score: float
    """From 0 to 1: how surely it is a term, and how much the documents are about it."""
    count: int
    documents: int
    forms: tuple[str, ...]
    """Its other inflections and spellings in the documents, and its abbreviation."""
    example: Example
    translations: tuple[Translation, ...] = ()
    accepted: bool | None = None
    """What the user decided about it."""

    def to_json(self) -> dict[str, Any]:
        return {
            "term": self.term,
            "language": self.language,
            "score": self.score,
            "count": self.count,
            "documents": self.documents,
            "forms": list(self.forms),
            "example": {"id": self.example.id, "sentence": self.example.sentence},
            "translations": [{"term": one.term, "confidence": one.confidence} for one in self.translations],
        } | ({} if self.accepted is None else {"accepted": self.accepted})


class Terms(list[Term]):
    """Language by language, best first."""

    def _repr_html_(self) -> str:
        return html_table(term.to_json() for term in self)
