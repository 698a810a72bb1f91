"""What the formats share."""

import re
import uuid
from dataclasses import dataclass

from twinlex.answers import Pair

# Control characters, line separators and the rest of what XML 1.0 forbids.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_NAMESPACE = uuid.UUID("933157ef-414a-4a06-a380-13cd7d749f7e")


@dataclass(frozen=True)
class Entries:
    languages: tuple[str, str]
    pairs: list[Pair]

    def identifier(self, pair: Pair) -> uuid.UUID:
        """The same for the same two terms in every export, so that importing again updates and does not duplicate."""
        return uuid.uuid5(_NAMESPACE, "\t".join(sorted(map(":".join, zip(self.languages, pair.terms, strict=True)))))


def one_line(term: str) -> str:
    """A term that can break no line, column or XML document."""
    return term if term.isprintable() else _UNWRITABLE.sub(" ", term).strip()


def provenance(pair: Pair) -> str:
    return "From the glossary." if pair.glossary else f"Learned by twinlex, confidence {pair.confidence:.2f}."
