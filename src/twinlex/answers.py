"""What `suggest` and `translate` return."""

from collections.abc import Iterator
from dataclasses import MISSING, asdict, dataclass, field, fields
from typing import Any, Literal

from twinlex.display import html_table
from twinlex.notes import Note

Relation = Literal["same", "narrower", "broader", "related"]


@dataclass(frozen=True, slots=True, order=True)
class Term:
    """A language and a spelling: "Gift" and "gift" are two terms."""

    text: str
    language: str


@dataclass(frozen=True, slots=True)
class Citation:
    """A sentence, and the id of the document that it is from."""

    id: str | None
    sentence: str


@dataclass(frozen=True, slots=True)
class Result:
    term: str
    language: str
    score: float
    count: int
    confidence: float | None = None
    """The calibrated chance that a translation is right. Models of the study's methods have none."""
    evidence: tuple[str, ...] = ()
    glossary: bool = False
    """The pair stands in the user's glossary, or the user accepted it."""
    composed: bool = False
    """A translation that was put together from those of the parts, and that neither the text nor a list has."""
    sources: tuple[str, ...] = ()
    """The term lists that have the pair."""
    relation: Relation | None = None
    """How a suggestion stands to the query."""
    example: Citation | None = None
    years: dict[str, int] | None = field(default=None, hash=False)
    """With an index: a sentence that shows why, and in how many documents of each year the term stands."""

    def to_json(self) -> dict[str, Any]:
        return _set_fields(self) | ({"example": asdict(self.example)} if self.example else {})


@dataclass(frozen=True, slots=True)
class Answer:
    """The results for one query, best first. It iterates and indexes as a list of them."""

    query: str
    language: str | None
    results: tuple[Result, ...] = ()
    note: str | None = None
    inferred: bool = False
    """The query is no term of the corpus, and was understood through its parts or a similar spelling."""
    did_you_mean: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, place: int) -> Result:
        return self.results[place]

    def _repr_html_(self) -> str:
        return html_table((result.to_json() for result in self.results), self.query, self.note)

    def to_json(self) -> dict[str, Any]:
        worded = {"note": str(self.note), "notes": list(self.note.parts)} if isinstance(self.note, Note) else {}
        return _set_fields(self) | worded | {"results": [result.to_json() for result in self.results]}


@dataclass(frozen=True, slots=True)
class Pair:
    """Two terms that translate each other, in the order of the model's languages."""

    terms: tuple[str, str]
    counts: tuple[int, int]
    confidence: float
    glossary: bool


def _set_fields(record: Result | Answer) -> dict[str, Any]:
    """The first few fields, and the later ones that differ from their defaults."""
    found = {}
    for name, default in _DEFAULTS[type(record)]:
        if (value := getattr(record, name)) != default:
            found[name] = list(value) if isinstance(value, tuple) else value
    return found


_DEFAULTS = {
    kind: [(one.name, MISSING if place < always else one.default) for place, one in enumerate(fields(kind))]
    for kind, always in ((Result, 4), (Answer, 2))
}
