"""What the formats share."""

import uuid
from dataclasses import dataclass, replace

from twinlex.answers import Pair
from twinlex.glossary import fields
from twinlex.glossary.tbx import identifier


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


def provenance(pair: Pair) -> str:
    return "From the glossary." if pair.glossary else f"{fields.LEARNED_NOTE}, confidence {pair.confidence:.2f}."


def some(pairs: list[Pair]) -> str:
    return "; ".join(" / ".join(pair.terms) for pair in pairs[:3])
