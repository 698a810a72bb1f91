"""Whole questions and their answers: which language, what was meant, what to say when nothing fits."""

from collections.abc import Iterable, Iterator, Sequence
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
from twinlex.query.translation import Retrieval, Translator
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
        sides = {}
        for ours, theirs in (resolvers, resolvers[::-1]):
            languages = ours.space.language, theirs.space.language
            tables = PairTable(Glossary(languages), ours, True), PairTable(glossary.oriented(*languages), ours, False)
            sides[languages[0]] = Direction(
                ours,
                Translator(ours.space, theirs.space),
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

    def translate(
        self, queries: Iterable[str], languages: Sequence[str], k: int, retrieval: Retrieval | None, use_glossary: bool
    ) -> list[Answer]:
        """With no `retrieval`, the ranker answers if the model has one."""
        scoped = [(query, *self.parser.scope(query, languages)) for query in queries]
        settled = use_glossary and retrieval is None
        terms = [self.term(text, possible, settled) for _, text, possible in scoped]
        results: dict[int, list[Result]] = {}
        for language, side in self.sides.items():
            asked = {
                place: term.reading for place, term in enumerate(terms) if term and term.reading.language == language
            }
            if asked:
                lists = side.translator.translate(list(asked.values()), k + side.known.most_rejected, retrieval)
                results.update(zip(asked, lists, strict=True))
        answers = []
        for place, ((query, text, possible), term) in enumerate(zip(scoped, terms, strict=True)):
            if both := self.parser.coordinated(text, possible):
                answers.append(self._coordinated(query, both, k, retrieval, use_glossary))
            elif term:
                answers.append(self._translated(query, term, results[place], k, settled))
            elif listed := settled and self.listed(text, possible):
                language, found = next(iter(listed.items()))
                answers.append(Answer(query, language, tuple(found[:k])))
            else:
                answers.append(self.unanswered(query, text, possible))
        return answers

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
        spellings = self.parser.did_you_mean(text, languages) if self.parser.rules.key(text) else ()
        offer = Note.of("did_you_mean", terms=", ".join(spellings)) if spellings else None
        note = Note.joined([Note.of("nothing_known"), offer])
        return Answer(query, languages[0] if len(languages) == 1 else None, note=note, did_you_mean=spellings)

    def _translated(self, query: str, term: Understood, found: list[Result], k: int, settled: bool) -> Answer:
        reading, side = term.reading, self.sides[term.reading.language]
        inferred = reading.match > Match.EXACT
        if settled:
            meant = side.resolver.space.vocabulary.terms[reading.rows[0]] if reading.match == Match.TYPO else term.text
            found = self.known(meant, reading.language, found)
            inferred = inferred and not side.known.lists(term.text)
        if reading.chance < 1:
            found = [_doubted(result, reading.chance) for result in found]
        note = term.note if inferred or reading.match == Match.EXACT else None
        return Answer(query, reading.language, tuple(found[:k]), note, inferred)

    def _coordinated(
        self, query: str, terms: list[Understood], k: int, retrieval: Retrieval | None, use_glossary: bool
    ) -> Answer:
        """ "Ein- und Ausgang" is answered with both terms' translations, paired by rank."""
        language = terms[0].reading.language
        first, second = self.translate([term.text for term in terms], [language], k, retrieval, use_glossary)
        results = []
        for one, other in zip(first, second, strict=False):
            score = round(one.score * other.score, 4)
            confidence = None if one.confidence is None else score
            results.append(Result(f"{one.term} / {other.term}", one.language, score, 0, confidence, composed=True))
        labels = self.sides[language].resolver.space.vocabulary.labels
        names = (term.text if term.reading.row is None else labels[term.reading.row] for term in terms)
        return Answer(query, language, tuple(results), Note.of("read_as", text=query, terms=" + ".join(names)), True)


def _doubted(result: Result, chance: float) -> Result:
    """What holds for the term that a word was taken for holds for that word only by this chance."""
    score = round(result.score * chance, 3)
    return replace(
        result, score=score, confidence=score, glossary=False, evidence=() if result.glossary else result.evidence
    )
