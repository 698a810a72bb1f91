"""What `scout` returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from twinlex.answers import Result, Term
from twinlex.display import html_table
from twinlex.notes import Note
from twinlex.scouting.brief import Role
from twinlex.storage import StrPath

if TYPE_CHECKING:
    from twinlex.search import Hit


@dataclass(frozen=True, slots=True)
class FoundConcept:
    text: str
    """As the brief has it."""
    terms: tuple[Term, ...]
    """In both languages."""
    weight: float
    """Those of a brief sum to 1."""
    role: Role
    central: bool
    """One of the few that a Boolean query for the brief should demand."""

    def to_json(self) -> dict[str, Any]:
        terms = [{"term": term.text, "language": term.language} for term in self.terms]
        return {"text": self.text, "terms": terms, "weight": self.weight, "role": self.role, "central": self.central}


@dataclass(frozen=True, slots=True)
class Findings:
    query: str
    language: str | None
    concepts: tuple[FoundConcept, ...] = ()
    """In the brief's order."""
    leads: tuple[Result, ...] = ()
    """Those of the brief's language first, each language's best first."""
    documents: tuple["Hit", ...] = ()
    note: Note | None = None

    def to_json(self) -> dict[str, Any]:
        lists = {name: [one.to_json() for one in getattr(self, name)] for name in ("concepts", "leads", "documents")}
        notes = {"note": str(self.note), "notes": list(self.note.parts)} if self.note else {}
        return {"query": self.query, "language": self.language} | lists | notes

    def save(self, path: StrPath) -> None:
        """As one HTML page that needs no other file."""
        from twinlex.scouting.report import write_report

        write_report(self, path)

    def _repr_html_(self) -> str:
        concepts = "; ".join(", ".join(term.text for term in one.terms) for one in self.concepts)
        return html_table((lead.to_json() for lead in self.leads), self.query, self.note, concepts)
