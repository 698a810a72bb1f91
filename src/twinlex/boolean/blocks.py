"""A Boolean query and its parts."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from twinlex.display import html_table

MOST_BLOCKS = 20
MOST_TERMS = 50
"""In one block."""
LONGEST_TERM = 200

NoteCode = Literal[
    "read_as",
    "did_you_mean",
    "other_language",
    "other_meanings",
    "unsure",
    "untranslated",
    "sentence",
    "merged",
    "not_excluded",
    "shared",
    "contradiction",
    "left_out",
    "too_long",
    "nothing_required",
]


@dataclass(frozen=True, slots=True)
class BlockTerm:
    term: str
    """In its base form. A star at its end asks for truncation."""
    language: str | None = None
    """Without one, it is searched in both."""

    def stands_in(self, others: Iterable["BlockTerm"]) -> bool:
        """Whether excluding it would exclude one of them: "pump" stands in "heat pump"."""
        return any(f" {self.term.lower()} " in f" {other.term.lower()} " for other in others)


@dataclass(frozen=True, slots=True)
class Block:
    """Terms for one concept, joined by OR. Where a database limits them, the first of each language are kept."""

    terms: tuple[BlockTerm, ...]
    excluded: bool = False

    def to_json(self) -> dict[str, Any]:
        return {"not": self.excluded, "terms": [asdict(term) for term in self.terms]}


@dataclass(frozen=True, slots=True)
class QueryNote:
    """What the user should check. The other fields let a page say `text` in another language, or offer the terms."""

    code: NoteCode
    text: str
    about: str | None = None
    terms: tuple[BlockTerm, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"terms": [asdict(term) for term in self.terms]}


@dataclass(frozen=True, slots=True)
class BooleanQuery:
    database: str
    query: str
    blocks: tuple[Block, ...]
    notes: tuple[QueryNote, ...] = ()

    def __str__(self) -> str:
        return self.query

    def to_json(self) -> dict[str, Any]:
        return {
            "for": self.database,
            "query": self.query,
            "blocks": [block.to_json() for block in self.blocks],
            "notes": [note.to_json() for note in self.notes],
        }

    def _repr_html_(self) -> str:
        rows = []
        for block in self.blocks:
            row = {"block": "NOT" if block.excluded else "AND"}
            for language in dict.fromkeys(term.language for term in block.terms):
                row[language or "any language"] = listing(term for term in block.terms if term.language == language)
            rows.append(row)
        return html_table(rows, self.query, *(note.text for note in self.notes))


def listing(terms: Iterable[BlockTerm]) -> str:
    return ", ".join(term.term for term in terms)
