"""What every kind of glossary file is read into."""

from dataclasses import dataclass

from twinlex.sources.tables import Row


@dataclass(slots=True)
class Entry:
    """One concept: a row of a table, or an entry of a termbase. Forbidden terms are not in it."""

    cells: dict[str, list[str]]
    """By language."""
    row: Row
    """Where it stands, for messages."""
    verbatim: bool = False
    """Each line of a cell is one term, whatever commas, slashes or brackets it holds."""
    accepted: bool | None = None
    """What its status says, if anything."""
    settled: bool = False
    """twinlex wrote that status itself, for a decision that it has already."""
    no_term: bool = False
    """The user says that it is no term, which says nothing about its translation."""
    learned: bool = False
    forbidden: bool = False
    """A term was left out, so it is no fault if a side is empty."""
    proposal: tuple[str, str] | None = None
    """In a list of terms to review: the language of the translation, and the one that twinlex proposed or ""."""
