"""From the terms of a query to the stems that would answer them on one shelf."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from twinlex.answers import Answer
from twinlex.lang.stopwords import stopwords
from twinlex.model import Model
from twinlex.search.query import Query, Term
from twinlex.search.shelf import Shelf
from twinlex.search.stems import raw_text_rules
from twinlex.text import TextRules

TRANSLATIONS = 10
_LEAST_CHANCE = 0.02
_REMEMBERED_TERMS = 200_000

Translations = list[tuple[str, str, float]]
"""The key, the label and the chance of each."""


@dataclass(frozen=True, slots=True)
class Wording:
    """One way in which a document may say a term of the query."""

    stems: str
    label: str
    chance: float
    translated: bool


@dataclass(frozen=True, slots=True)
class Concept:
    term: Term
    wordings: list[Wording]
    """Those that the shelf holds, likeliest first."""
    rarity: float
    """The inverse document frequency of all wordings together, so that a rare wrong translation gains nothing."""

    @property
    def weight(self) -> float:
        return self.rarity * self.term.weight * math.sqrt(self.term.count)

    @property
    def best_chance(self) -> float:
        return self.wordings[0].chance


def rarity(frequency: float, shelf: Shelf) -> float:
    """BM25's inverse document frequency."""
    return math.log((len(shelf) + 1) / (min(frequency, len(shelf)) + 0.5))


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
            found.update(zip(keys, (_chances(answer, self._rules) for answer in answers), strict=True))
            remembered.update({(key, language): translations for key, translations in found.items()})
        self._remembered = remembered
        return remembered

    def concepts(self, query: Query, shelf: Shelf) -> list[Concept]:
        translations = self.prepare(term for term in query.terms if term.language != shelf.language)
        concepts = []
        for term in query.terms:
            foreign = term.language != shelf.language
            wordings = _wordings(term, translations.get((term.key, term.language), []) if foreign else [], shelf)
            frequency = sum(wording.chance * shelf.frequency(wording.stems) for wording in wordings)
            concepts.append(Concept(term, wordings, rarity(frequency, shelf)))
        return concepts


def _wordings(term: Term, translations: Translations, shelf: Shelf) -> list[Wording]:
    # Names and loan words stay as they are, but the surer a translation, the likelier a false friend.
    unchanged = 1 - 0.7 * max((chance for _, _, chance in translations), default=0)
    wordings: dict[str, Wording] = {}
    for key, label, chance in sorted([(term.key, term.label, unchanged), *translations], key=lambda one: -one[2]):
        if key in stopwords(shelf.language) and term.language != shelf.language and not label.isupper():
            continue
        stems = shelf.stemmer.term(key)
        if stems not in wordings and shelf.frequency(stems):
            wordings[stems] = Wording(stems, label, chance, translated=key != term.key)
    return list(wordings.values())


def _chances(answer: Answer, rules: TextRules) -> Translations:
    """Confidences, raised where even the best is low: a page must say the term somehow."""
    chances = [
        # Models of the study's methods have cosines only.
        0.7 * math.exp((result.score - answer[0].score) / 0.02) if result.confidence is None else result.confidence
        for result in answer
    ]
    scale = max([0.01, *chances]) ** -0.75
    found = (
        (rules.key(result.term), result.term, chance * scale) for result, chance in zip(answer, chances, strict=True)
    )
    return [(key, label, chance) for key, label, chance in found if key and chance >= _LEAST_CHANCE]
