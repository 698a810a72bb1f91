"""What a run read and what it skipped."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from twinlex.sources.faults import OTHER_FORMAT, Skip

log = logging.getLogger("twinlex")

LOGGED_PER_REASON = 20
LOGGED_OF_OTHER_FORMATS = 3


@dataclass
class Tally:
    files: int = 0
    """Files that gave text. Each member of an archive counts."""
    documents: Counter[str] = field(default_factory=Counter)
    """By language."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """The names of what was skipped, by reason."""

    def skip(self, skip: Skip) -> None:
        names = self.skipped.setdefault(skip.fault.reason, [])
        names.append(skip.name)
        most = LOGGED_OF_OTHER_FORMATS if skip.fault.reason == OTHER_FORMAT else LOGGED_PER_REASON
        if len(names) <= most:
            log.warning("Skipped %s", skip.fault.error(skip.name))
        elif len(names) == most + 1:
            log.warning(
                "Skipped more of these (%s). The --json output of ingest and collect lists them all.", skip.fault.reason
            )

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
