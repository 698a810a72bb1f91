"""What a run read and what it skipped."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from twinlex.errors import InputError

log = logging.getLogger("twinlex")


class Unreadable(InputError):
    """A file that cannot be used. `reason` is a word or two to count by, such as "encrypted"."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return self.detail


@dataclass
class Tally:
    files: int = 0
    """Files that gave text. Each member of an archive counts."""
    documents: Counter[str] = field(default_factory=Counter)
    """By language."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """The names of what was skipped, by reason."""

    def skip(self, name: str, reason: str, message: str | None = None) -> None:
        self.skipped.setdefault(reason, []).append(name)
        if message:
            log.warning("Skipped %s", message)

    def __add__(self, other: "Tally") -> "Tally":
        reasons = {**self.skipped, **other.skipped}
        skipped = {reason: self.skipped.get(reason, []) + other.skipped.get(reason, []) for reason in reasons}
        return Tally(self.files + other.files, self.documents + other.documents, skipped)

    def to_json(self) -> dict[str, Any]:
        return {"files": self.files, "documents": dict(self.documents), "skipped": self.skipped}

    def __str__(self) -> str:
        languages = ", ".join(f"{count:,} {language}" for language, count in self.documents.most_common())
        read = f"Read {_counted(self.documents.total(), 'document')}"
        read += f" ({languages})" * bool(languages) + f" from {_counted(self.files, 'file')}" * bool(self.files)
        reasons = ", ".join(f"{len(names):,} {reason}" for reason, names in self.skipped.items())
        return f"{read}. Skipped: {reasons}." if reasons else f"{read}."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
