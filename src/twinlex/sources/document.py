"""What every reader yields."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    """Paragraphs, one a line."""
    language: str | None = None
    id: str | None = None
    title: str | None = None
    url: str | None = None
    date: str | None = None
    """ISO 8601: "2021-03-31"."""
