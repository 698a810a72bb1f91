"""What the formats share."""

import re
import uuid
from dataclasses import dataclass, replace

from twinlex.answers import Pair
from twinlex.glossary import fields

# Control characters, line separators and the rest of what XML 1.0 forbids.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_NAMESPACE = uuid.UUID("933157ef-414a-4a06-a380-13cd7d749f7e")


@dataclass(frozen=True)
class Entries:
    languages: tuple[str, str]
    pairs: list[Pair]

    def identifier(self, pair: Pair) -> uuid.UUID:
        return identifier(dict(zip(self.languages, pair.terms, strict=True)))

    def starting_with(self, language: str) -> "Entries":
        if language == self.languages[0]:
            return self
        turned = [replace(pair, terms=pair.terms[::-1], counts=pair.counts[::-1]) for pair in self.pairs]
        return Entries(self.languages[::-1], turned)


def identifier(terms: dict[str, str]) -> uuid.UUID:
    """The same for the same terms in every export, so that importing again updates and does not duplicate."""
    return uuid.uuid5(_NAMESPACE, "\t".join(sorted(map(":".join, terms.items()))))


def one_line(term: str) -> str:
    """A term that can break no line, column or XML document."""
    return term if term.isprintable() else _UNWRITABLE.sub(" ", term).strip()


def provenance(pair: Pair) -> str:
    return "From the glossary." if pair.glossary else f"{fields.LEARNED_NOTE}, confidence {pair.confidence:.2f}."


def some(pairs: list[Pair]) -> str:
    return "; ".join(" / ".join(pair.terms) for pair in pairs[:3])
