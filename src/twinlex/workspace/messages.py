"""What passes between a server and the process that builds for it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from twinlex.sources.files import SourceFile

Stage = Literal["reading", "learning", "indexing"]


@dataclass(frozen=True)
class Order:
    files: list[SourceFile]
    model: Path | None
    index: Path | None
    """The edition to build on."""
    out: Path


@dataclass(frozen=True)
class Progress:
    stage: Stage = "reading"
    step: int = 1
    """A stage may have several."""
    share: float | None = None
    """How much of the step is done, where that is known."""


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    names: list[str]
    """The first few."""


@dataclass
class Report:
    problem: Literal["no_documents", "disk_full", "crashed"] | None = None
    """Why nothing was built."""
    learned: bool = False
    """Otherwise the text was too little to learn from, and was indexed with the model that was there."""
    documents: dict[str, int] = field(default_factory=dict)
    """How many were read, by language."""
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
