"""From the terms of a query to the stems that would answer them on one subindex."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from twinlex.answers import Answer
from twinlex.lang.stopwords import stopwords
from twinlex.model import Model
from twinlex.search.analyzer import raw_text_rules
from twinlex.search.language_index import LanguageIndex
from twinlex.search.query import Query, Term
from twinlex.text import TextRules

TRANSLATIONS = 10
_LEAST_PROBABILITY = 0.02
_REMEMBERED_TERMS = 200_000

Translations = list[tuple[str, str, float]]
"""The key, the label and the probability of each."""


@dataclass(frozen=True, slots=True)
class Expansion:
    """One way in which a document may say a term of the query."""

    stems: str
    label: str
    probability: float
    translated: bool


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
    """The model's translations, remembered."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._rules = raw_text_rules(model)
        self._remembered: dict[tuple[str, str], Translations] = {}

    def prepare(self, terms: Iterable[Term]) -> dict[tuple[str, str], Translations]:
        """Translate many terms at once, which is far quicker than one by one."""
        remembered = self._remembered if len(self._remembered) < _REMEMBERED_TERMS else {}
        missing = {(term.key, term.language): None for term in terms if (term.key, term.language) not in remembered}
        for language in self._model.languages:
            found: dict[str, Translations] = {key: [] for key, one in missing if one == language}
            # The model would take a word that it cannot place for a typing error, but in a search it is often a name.
            keys = [key for key in found if not key[0].isdigit() or "-" in key]
            keys = [key for key in keys if self._model.vector(key, language) is not None]
            answers = self._model.translate_many(keys, source=language, k=TRANSLATIONS) if keys else []
            found.update(zip(keys, (_probabilities(answer, self._rules) for answer in answers), strict=True))
            remembered.update({(key, language): translations for key, translations in found.items()})
        self._remembered = remembered
        return remembered

    def concepts(self, query: Query, subindex: LanguageIndex) -> list[Concept]:
        translations = self.prepare(term for term in query.terms if term.language != subindex.language)
        concepts = []
        for term in query.terms:
            foreign = term.language != subindex.language
            expansions = _expansions(term, translations.get((term.key, term.language), []) if foreign else [], subindex)
            frequency = sum(expansion.probability * subindex.frequency(expansion.stems) for expansion in expansions)
            concepts.append(Concept(term, expansions, idf(frequency, subindex)))
        return concepts


def _expansions(term: Term, translations: Translations, subindex: LanguageIndex) -> list[Expansion]:
    # Names and loan words stay as they are, but the surer a translation, the likelier a false friend.
    unchanged = 1 - 0.7 * max((probability for _, _, probability in translations), default=0)
    expansions: dict[str, Expansion] = {}
    for key, label, probability in sorted([(term.key, term.label, unchanged), *translations], key=lambda one: -one[2]):
        if key in stopwords(subindex.language) and term.language != subindex.language and not label.isupper():
            continue
        stems = subindex.analyzer.term(key)
        if stems not in expansions and subindex.frequency(stems):
            expansions[stems] = Expansion(stems, label, probability, translated=key != term.key)
    return list(expansions.values())


def _probabilities(answer: Answer, rules: TextRules) -> Translations:
    """Confidences, raised where even the best is low: a page must say the term somehow."""
    probabilities = [
        # Models of the study's methods have cosines only.
        0.7 * math.exp((result.score - answer[0].score) / 0.02) if result.confidence is None else result.confidence
        for result in answer
    ]
    scale = max([0.01, *probabilities]) ** -0.75
    found = (
        (rules.key(result.term), result.term, probability * scale)
        for result, probability in zip(answer, probabilities, strict=True)
    )
    return [(key, label, probability) for key, label, probability in found if key and probability >= _LEAST_PROBABILITY]
