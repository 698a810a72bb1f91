"""From the terms of a query to the stems that would answer them on one subindex."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from twinlex.answers import Answer, Result
from twinlex.model import Model
from twinlex.query.names import definitions
from twinlex.query.resolver import Match
from twinlex.search.analyzer import Analyzer, raw_text_rules
from twinlex.search.language_index import LanguageIndex
from twinlex.search.query import Query, Term
from twinlex.text import TextRules

TRANSLATIONS = 10
_LEAST_PROBABILITY = 0.02
_BEST_COSINE_CONFIDENCE, _COSINE_TEMPERATURE = 0.7, 0.02
_LEAST_CONFIDENCE_RAISED, _RAISING = 0.01, 0.75
_PIVOTS, _LEAST_PIVOT = 3, 0.2
_SYNONYM, _LEAST_SYNONYM = 0.4, 0.03
_ABBREVIATION = 0.5
_FALSE_FRIENDS = 0.7
_REMEMBERED_TERMS = 200_000

Translations = list[tuple[str, str, float]]
"""The key, the label and the probability of each."""
Memory = dict[tuple[str, str], Translations]
"""By key and language."""


@dataclass(frozen=True, slots=True)
class WeightedConcept:
    """One thing to look for, as a caller words it."""

    terms: Sequence[tuple[str, str, float]]
    """Each way to say it: the spelling, its language and its probability."""
    weight: float = 1.0
    """It is multiplied by the concept's inverse document frequency."""


@dataclass(frozen=True, slots=True)
class Expansion:
    """One way in which a document may say a term of the query."""

    stems: str
    label: str
    probability: float
    translated: bool
    related: bool = False


@dataclass(frozen=True, slots=True)
class Concept:
    term: Term
    expansions: list[Expansion]
    """Those that the subindex holds, likeliest first."""
    idf: float
    """The inverse document frequency of all expansions together, so that a rare wrong translation gains nothing."""

    @property
    def weight(self) -> float:
        return self.idf * self.term.weight * math.sqrt(self.term.count)

    @property
    def best_probability(self) -> float:
        return self.expansions[0].probability


def idf(frequency: float, subindex: LanguageIndex) -> float:
    """BM25's inverse document frequency."""
    return math.log((len(subindex) + 1) / (min(frequency, len(subindex)) + 0.5))


class Translator:
    """The model's translations, remembered until the user decides something."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._rules = raw_text_rules(model)
        self._remembered: dict[bool, tuple[Hashable, Memory]] = {}

    def prepare(self, terms: Iterable[Term], *, quickly: bool = False) -> Memory:
        """Translate many terms at once, which is far quicker than one by one. `quickly` composes no translations."""
        revision, remembered = self._remembered.get(quickly, (None, {}))
        if revision != (revision := self._model.revision) or len(remembered) > _REMEMBERED_TERMS:
            remembered = {}
        missing = {(term.key, term.language): None for term in terms if (term.key, term.language) not in remembered}
        for language in self._model.languages:
            if found := {key: Translations() for key, one in missing if one == language}:
                keys = [key for key in found if not key[0].isdigit() or {"-", " "} & set(key)]
                answers = (self._among_known if quickly else self._in_full)(keys, language)
                found.update({answer.query: self._weighed(answer) for answer in answers})
                remembered.update({(key, language): translations for key, translations in found.items()})
        self._remembered[quickly] = revision, remembered
        return remembered

    def concepts(self, query: Query, subindex: LanguageIndex) -> list[Concept]:
        wanted = (term for term in query.terms if query.is_topic or term.language != subindex.language)
        translations = self.prepare(wanted, quickly=query.is_document)
        concepts = []
        for term in query.terms:
            if term.language != subindex.language:
                candidates = _across(term, translations[term.key, term.language], subindex.analyzer)
            else:
                synonyms = self._synonyms(term, translations[term.key, term.language]) if query.is_topic else []
                candidates = [(term.key, term.label, 1.0), *synonyms]
            if query.is_topic:
                candidates += self._abbreviated(candidates, subindex)
            if barred := self.barred(term, subindex):
                candidates = [one for one in candidates if subindex.analyzer.term(one[0]) not in barred]
            concepts.append(concept(term, candidates, subindex))
        return concepts

    def barred(self, term: Term, subindex: LanguageIndex) -> set[str]:
        """The stems of its rejected translations, which must not come back through a relative."""
        known, analyzer = self._model.engine.sides[term.language].known, subindex.analyzer
        if term.language == subindex.language or not (rejected := known.rejected(term.key)):
            return set()
        accepted = {analyzer.term(analyzer.rules.key(one.term)) for one in known.accepted(term.key)}
        return {analyzer.term(analyzer.rules.key(one)) for one in rejected} - accepted

    def _synonyms(self, term: Term, translations: Translations) -> Translations:
        """The translations of its translations."""
        (other,) = set(self._model.languages) - {term.language}
        pivots = [one for one in translations[:_PIVOTS] if one[2] >= _LEAST_PIVOT]
        back = self.prepare((Term(key, other, label) for key, label, _ in pivots), quickly=True)
        found = (
            (key, label, _SYNONYM * there * returned)
            for pivot, _, there in pivots
            for key, label, returned in back[pivot, other]
        )
        return [one for one in found if one[2] >= _LEAST_SYNONYM]

    def _abbreviated(self, candidates: Translations, subindex: LanguageIndex) -> Translations:
        """Their abbreviations and long forms. The index knows no letter case, so ICE cannot stand for an engine."""
        space, found = self._model.space(subindex.language), []
        for _, label, probability in (one for one in candidates if one[2] >= _LEAST_PIVOT):
            for other in definitions(space, label, self._model.engine):
                row = space.forms.listed(key := self._rules.key(other.term))
                ordinary = key in space.rules.stopwords or (
                    row is not None and space.vocabulary.labels[row] != other.term
                )
                if key and not (ordinary and " " not in key):
                    found.append((key, other.term, _ABBREVIATION * probability))
        return found

    def _weighed(self, answer: Answer) -> Translations:
        best = answer.results[:1]
        if best and self._model.engine.sides[str(answer.language)].known.rejected(answer.query):
            # Rejecting the best translation makes the next no likelier.
            best += self._model.translate(answer.query, source=answer.language, k=1, use_glossary=False).results
        return _probabilities(answer, max(best, key=lambda one: one.score), self._rules) if best else []

    def _in_full(self, keys: list[str], language: str) -> Iterator[Answer]:
        """The model would take a word that it cannot place for a typing error, but in a search it is often a name."""
        for answer in self._model.translate_many(keys, source=language, k=TRANSLATIONS):
            placed = self._model.vector(answer.query, language) is not None
            listed = not answer.inferred and any(one.sources for one in answer)
            if placed or listed or self._model.engine.listed(answer.query, [language]):
                yield answer

    def _among_known(self, keys: list[str], language: str) -> Iterator[Answer]:
        engine = self._model.engine
        side = engine.sides[language]
        readings = {key: reading for key in keys if (reading := side.resolver.read(key, Match.PARTS))}
        lists = side.translator.translate(list(readings.values()), TRANSLATIONS) if readings else []
        learned = dict(zip(readings, lists, strict=True))
        return (Answer(key, language, tuple(engine.known(key, language, learned.get(key, [])))) for key in keys)


def concept(term: Term, candidates: Translations, subindex: LanguageIndex) -> Concept:
    expansions: dict[str, Expansion] = {}
    for key, label, probability in sorted(candidates, key=lambda one: -one[2]):
        stems = subindex.analyzer.term(key)
        if stems not in expansions and subindex.frequency(stems):
            other, foreign = key != term.key, term.language != subindex.language
            expansions[stems] = Expansion(stems, label, probability, other and foreign, other and not foreign)
    frequency = sum(one.probability * subindex.frequency(one.stems) for one in expansions.values())
    # Words that merely follow each other in the query are no term that a document could lack.
    absent_phrase = not expansions and " " in term.key and term.weight < 1
    return Concept(term, list(expansions.values()), 0 if absent_phrase else idf(frequency, subindex))


def worded(asked: WeightedConcept, subindex: LanguageIndex) -> Concept:
    name, language, _ = asked.terms[0]
    key = subindex.analyzer.rules.key
    ours = [(key(text), text, chance) for text, one, chance in asked.terms if one == subindex.language and key(text)]
    return concept(Term(key(name), language, name, asked.weight), ours, subindex)


def _across(term: Term, translations: Translations, analyzer: Analyzer) -> Translations:
    """How the other language may say the term."""
    # Names and loan words stay as they are, but the surer a translation, the likelier a false friend.
    unchanged = 1 - _FALSE_FRIENDS * max((probability for _, _, probability in translations), default=0)
    candidates = [(term.key, term.label, unchanged), *translations]
    return [one for one in candidates if one[0] not in analyzer.stopwords or one[1].isupper()]


def _probabilities(answer: Answer, best: Result, rules: TextRules) -> Translations:
    """Confidences, raised where even the best is low: a page must say the term somehow."""

    def confidence(result: Result) -> float:
        if result.confidence is None:  # Models of the study's methods have cosines only.
            return _BEST_COSINE_CONFIDENCE * math.exp((result.score - best.score) / _COSINE_TEMPERATURE)
        return result.confidence

    scale = max(_LEAST_CONFIDENCE_RAISED, confidence(best)) ** -_RAISING
    found = ((rules.key(result.term), result.term, confidence(result) * scale) for result in answer)
    return [(key, label, probability) for key, label, probability in found if key and probability >= _LEAST_PROBABILITY]
