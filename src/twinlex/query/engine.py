"""The parts that answer for a model, and what every kind of question needs of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from twinlex.answers import Answer, Pair, Result
from twinlex.glossary import Glossary
from twinlex.lexicon.space import Space
from twinlex.notes import Note
from twinlex.query.completion import Completer
from twinlex.query.known_pairs import KnownPairs, PairTable
from twinlex.query.pairs import pairs
from twinlex.query.parser import QueryParser, Understood
from twinlex.query.resolver import AnalysingResolver, Match, TermResolver
from twinlex.query.suggestion import Suggester
from twinlex.query.translation import Translator
from twinlex.ranker.composer import Composer
from twinlex.text import TextRules


@dataclass(frozen=True, eq=False)
class Direction:
    """All that answers questions asked in one language."""

    resolver: TermResolver
    translator: Translator
    known: KnownPairs
    suggester: Suggester
    completer: Completer


@dataclass(frozen=True, eq=False)
class QueryEngine:
    sides: dict[str, Direction]
    parser: QueryParser

    @classmethod
    def of(cls, spaces: tuple[Space, Space], rules: TextRules, glossary: Glossary) -> Self:
        resolvers = [(AnalysingResolver if space.analysis else TermResolver)(space, rules) for space in spaces]
        composers = {ours.language: Composer(ours, theirs) for ours, theirs in (spaces, spaces[::-1])}
        sides = {}
        for ours, theirs in (resolvers, resolvers[::-1]):
            languages = ours.space.language, theirs.space.language
            tables = PairTable(Glossary(languages), ours, True), PairTable(glossary.oriented(*languages), ours, False)
            sides[languages[0]] = Direction(
                ours,
                Translator(ours, *(composers[code] for code in languages)),
                KnownPairs(*tables, theirs),
                Suggester(ours.space),
                Completer(ours.space),
            )
        return cls(sides, QueryParser({code: side.resolver for code, side in sides.items()}))

    def decided(self, decisions: Glossary) -> Self:
        """The same engine under the user's decisions."""
        sides = {}
        for code, side in self.sides.items():
            table = replace(side.known.decided, glossary=decisions.oriented(*side.known.decided.glossary.languages))
            sides[code] = replace(side, known=replace(side.known, decided=table))
        return replace(self, sides=sides)

    def pairs(self, min_confidence: float) -> Iterator[Pair]:
        forward, backward = self.sides.values()
        return pairs(forward.known, backward.known, min_confidence)

    def listed(self, text: str, languages: Sequence[str]) -> dict[str, list[Result]]:
        """The text's accepted translations, for each language in which it has some."""
        return {code: found for code in languages if (found := self.known(text, code, []))}

    def known(self, text: str, language: str, results: list[Result]) -> list[Result]:
        """A model of the study's methods answers by its vectors, and only the user may overrule it."""
        side = self.sides[language]
        return side.known.applied(text, results, use_glossary=side.resolver.space.analysis is not None)

    def term(self, text: str, languages: Sequence[str], use_glossary: bool = True) -> Understood | None:
        """A term that the glossary lists is of the glossary's language, and no typo of another."""
        listed = list(self.listed(text, languages)) if use_glossary else []
        term = self.parser.term(text, languages, Match.PARTS if listed else Match.HEAD)
        if listed and term and term.reading.language not in listed and term.reading.match > Match.EXACT:
            return self.parser.term(text, listed, Match.PARTS)
        return term

    def unanswered(self, query: str, text: str, languages: Sequence[str]) -> Answer:
        answer = Answer(query, languages[0] if len(languages) == 1 else None)
        return self.with_spellings(answer, text, languages, [Note.of("nothing_known")])

    def with_spellings(self, answer: Answer, text: str, languages: Sequence[str], notes: list[Note | None]) -> Answer:
        """The answer with these notes and, after them, what the text may have been meant to be."""
        spellings = self.parser.did_you_mean(text, languages)
        offer = Note.of("did_you_mean", terms=", ".join(spellings)) if spellings else None
        return replace(answer, note=Note.joined([*notes, offer]), did_you_mean=spellings)
