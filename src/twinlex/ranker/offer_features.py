"""The features by which the final candidates are judged: some of the question, and some of each offer.

Saved models name the features that they weigh. So a feature keeps its meaning, and another meaning gets another name.
"""

from collections.abc import Callable
from math import log, log1p
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel

from twinlex.arrays import Floats
from twinlex.lang import WordClass
from twinlex.lang.cuts import AGREES, bare, is_closed
from twinlex.lang.language import PAST, PRESENT
from twinlex.lexicon.attributes import Attributes
from twinlex.lexicon.formation import HEAD, MODIFIER
from twinlex.lexicon.space import Space
from twinlex.ranker.offers import Offer, Question, Supply

_FLOOR = 1e-4
_LOG_FLOOR = log(_FLOOR)
_LARGE_LISTS = ("Wikidata", "Wiktionary", "GND-LCSH", "twinlex")


class Asked:
    """What several features need to know of a question."""

    def __init__(self, question: Question, supply: Supply) -> None:
        self.question, self.supply, self.source, self.target = question, supply, supply.source, supply.target
        assert self.source.analysis is not None
        self.term_base = self.source.analysis.term_base
        self.bits = {name: 1 << place for place, name in enumerate(self.term_base.names if self.term_base else ())}
        self.count = 0 if question.row is None else int(self.source.vocabulary.counts[question.row])
        formation = self.source.analysis.formation
        self.level = formation.level(question.base.split(" ")[-2:]) if formation else 0
        self.sound = self.source.rules.sound(question.base)
        offers = question.offers.values()
        self.listed = sum(offer.lists != 0 for offer in offers)
        self.best_learned = max((offer.learned for offer in offers), default=0)
        composed = [offer.composition for offer in offers if offer.composition]
        self.best = max(composed, key=lambda one: one.chance, default=None)
        self.attributes = {} if question.attributes is None else _named(question.attributes)
        # What translates only one of the parts.
        self.halves: dict[str, float] = {}
        if self.best is not None:
            cut, composer = self.best.cut, supply.composer
            templates = composer.modifiers(cut.modifier, cut.closed, 0)
            self.halves = {bare(template): chance for template, chance in templates.items()}
            self.halves |= composer.heads(cut.head, cut.closed, 0)
        self.wholes = [(offer.key, offer.composition.chance) for offer in offers if offer.composition]


class Judged:
    """What several features need to know of an offer."""

    def __init__(self, asked: Asked, offer: Offer) -> None:
        self.asked, self.offer, self.composition = asked, offer, offer.composition
        target, row = asked.target, offer.row
        assert target.analysis is not None and target.analysis.formation is not None
        self.key = offer.key if row is None else target.vocabulary.terms[row]
        self.words = self.key.replace("-", " ").split() if target.rules.hyphen_parts_words else self.key.split()
        self.attributes = {} if row is None else _named(target.analysis.attributes[row])
        self.count = 0 if row is None else int(target.vocabulary.counts[row])
        level = target.analysis.formation.level
        pairs = [level(self.words[at : at + 2]) for at in range(len(self.words) - 1)] or [level(self.words)]
        self.weakest_pair, self.last_pair = min(pairs), pairs[-1]
        self.listed_back = target.analysis.term_base.translations(self.key) if target.analysis.term_base else []
        self.back = 0.0
        if row is not None and asked.question.row is not None:
            rows = target.analysis.translations.rows[row].tolist()
            if asked.question.row in rows:
                self.back = float(target.analysis.translations.confidence[row, rows.index(asked.question.row)])
        one = offer.composition
        self.head_row = target.forms.listed(one.head if one else self.words[-1])
        self.modifier_row = one and _row_of_modifier(target, bare(one.template))
        self.head_class = (
            WordClass.UNKNOWN if self.head_row is None else target.analysis.attributes["word_class"].item(self.head_row)
        )
        # The chance of the composed offers of which this is only the start or the end.
        gap = "" if target.rules.closes_compounds else " "
        start, end = self.key + gap, gap + self.key
        self.within = sum(
            chance
            for key, chance in asked.wholes
            if len(key) > len(start) + 2 and (key.startswith(start) or key.endswith(end))
        )
        self.likeness = Indel.normalized_similarity(asked.sound, target.rules.sound(self.key))

    def cosine(self, row: int | None) -> float:
        vector = self.asked.question.vector
        return 0.0 if row is None or vector is None else float(vector @ self.asked.target.matrix[row])

    def parts_cosine(self) -> float:
        matrix, first, second = self.asked.target.matrix, self.modifier_row, self.head_row
        return 0.0 if first is None or second is None else float(matrix[first] @ matrix[second])

    def backward(self, role: str) -> float:
        """The chance that a part of the offer translates back to the query's. Common words seldom do."""
        if (one := self.composition) is None:
            return 0.0
        theirs, ours = (one.head, one.cut.head) if role == HEAD else (bare(one.template), one.cut.modifier)
        found = self.asked.supply.backward.counted(role, theirs)
        return _log(
            sum(chance for term, chance in found.items() if term.startswith(ours[:-1]) and len(term) < len(ours) + 3)
        )

    def pmi(self, table: str, attribute: str) -> float:
        """How well the two terms' suffixes, or word classes, go together."""
        ours, theirs = self.asked.attributes.get(attribute), self.attributes.get(attribute)
        return 0.0 if ours is None or theirs is None else self.asked.supply.pmi[table].get(ours << 32 | theirs, 0.0)

    def log_count(self, row: int | None) -> float:
        return 0.0 if row is None else log1p(self.asked.target.vocabulary.counts.item(row))


def _log(chance: float) -> float:
    """From 0 for no chance to 1 for certainty."""
    return 0.0 if not chance else 1 - log(min(chance + _FLOOR, 1)) / _LOG_FLOOR


def _in_list(name: str) -> Callable[[Judged], float]:
    return lambda one: bool(one.offer.lists & one.asked.bits.get(name, 0))


QUESTION_FEATURES: dict[str, Callable[[Asked], float]] = {
    "query in corpus": lambda asked: asked.question.row is not None,
    "query count": lambda asked: log1p(asked.count),
    "query attested": lambda asked: asked.level,
    "query without vector": lambda asked: asked.question.vector is None,
    "query compound": lambda asked: asked.attributes.get("split_confidence", 0),
    "query phrase": lambda asked: " " in asked.question.key,
    "query length": lambda asked: log(len(asked.question.key)),
    "query inflected": lambda asked: asked.question.key != asked.question.base,
    "query noun": lambda asked: asked.source.rules.is_noun(asked.attributes.get("word_class", 0)),
    "query foreign": lambda asked: min(asked.attributes.get("foreign", 0), 3),
    "query noise": lambda asked: min(asked.attributes.get("noise", 0), 1),
    "target closes compounds": lambda asked: asked.target.rules.closes_compounds,
    "has term base": lambda asked: asked.term_base is not None,
    "listed translations": lambda asked: log1p(asked.listed),
    "best learned": lambda asked: asked.best_learned,
    "best composed": lambda asked: _log(asked.best.chance) if asked.best else 0,
}
OFFER_FEATURES: dict[str, Callable[[Judged], float]] = {
    # The ranking of the vocabulary
    "learned": lambda one: one.offer.learned,
    "log learned": lambda one: _log(one.offer.learned),
    "learned place": lambda one: 0 if one.offer.place is None else 1 / (1 + one.offer.place),
    "learned first": lambda one: one.offer.place == 0,
    "learned back": lambda one: one.back,
    "log learned back": lambda one: _log(one.back),
    # Term lists
    "listed": lambda one: one.offer.lists != 0,
    "lists": lambda one: one.offer.lists.bit_count(),
    **{f"in {name}": _in_list(name) for name in _LARGE_LISTS},
    "listed for other terms": lambda one: log1p(max(len(one.listed_back) - (one.offer.lists != 0), 0)),
    # Parts
    "composed": lambda one: one.composition is not None,
    "composed chance": lambda one: min(one.composition.chance, 1) if one.composition else 0,
    "log composed chance": lambda one: _log(one.composition.chance) if one.composition else 0,
    "log modifier chance": lambda one: _log(one.composition.modifier_chance) if one.composition else 0,
    "log head chance": lambda one: _log(one.composition.head_chance) if one.composition else 0,
    "modifier back": lambda one: one.backward(MODIFIER),
    "head back": lambda one: one.backward(HEAD),
    "short part": lambda one: max(0, 5 - min(map(len, one.composition.cut[:2]))) if one.composition else 0,
    "closed": lambda one: is_closed(one.composition.template) if one.composition else 0,
    "agreeing": lambda one: AGREES in one.composition.template if one.composition else 0,
    "hyphenated": lambda one: one.composition.template.endswith("-{}") if one.composition else 0,
    "postposed": lambda one: one.composition.template.startswith("{}") if one.composition else 0,
    "as a part": lambda one: one.offer.as_a_part,
    "log as a part": lambda one: _log(one.offer.as_a_part),
    "only one part": lambda one: _log(one.asked.halves.get(one.key, 0)),
    "within a composed offer": lambda one: _log(one.within),
    "share of composed": lambda one: (
        one.composition.chance / one.asked.best.chance if one.composition and one.asked.best else 0
    ),
    "cosine between parts": Judged.parts_cosine,
    "cosine of modifier": lambda one: one.cosine(one.modifier_row),
    "cosine of head": lambda one: one.cosine(one.head_row),
    "modifier count": lambda one: one.log_count(one.modifier_row),
    "head count": lambda one: one.log_count(one.head_row),
    "head noun": lambda one: one.asked.target.rules.is_noun(one.head_class),
    "present participle": lambda one: one.asked.target.rules.participle(one.words[-1]) == PRESENT,
    "suffixes": lambda one: one.pmi("suffixes", "suffix"),
    "word classes": lambda one: one.pmi("word_classes", "word_class"),
    "head other": lambda one: one.head_class == WordClass.OTHER,
    "participle": lambda one: one.asked.target.rules.participle(one.words[-1]) == PAST,
    # The text
    "in corpus": lambda one: one.offer.row is not None,
    "count": lambda one: log1p(one.count),
    "attested": lambda one: one.weakest_pair > 0,
    "weakest pair": lambda one: one.weakest_pair,
    "last pair": lambda one: one.last_pair,
    "cosine": lambda one: one.cosine(one.offer.row),
    "hubness": lambda one: one.attributes.get("hubness", 0),
    "noise": lambda one: min(one.attributes.get("noise", 0), 1),
    "foreign": lambda one: min(one.attributes.get("foreign", 0), 3),
    "cohesion": lambda one: one.attributes.get("cohesion", 0),
    "compound": lambda one: one.attributes.get("split_confidence", 0),
    "words": lambda one: len(one.words),
    # Spelling
    "cognate": lambda one: one.offer.cognate,
    "same spelling": lambda one: one.key == one.asked.question.base,
    "spelling": lambda one: one.likeness,
    "length": lambda one: log(len(one.key) / len(one.asked.question.key)),
}


def features(asked: Asked, offers: list[Judged], names: list[str]) -> Floats:
    """A row for each offer, and a column for each name."""
    table = [
        [QUESTION_FEATURES[name](asked)] * len(offers)
        if name in QUESTION_FEATURES
        else [*map(OFFER_FEATURES[name], offers)]
        for name in names
    ]
    return np.array(table, np.float32).T


def _named(attributes: Attributes) -> dict[str, Any]:
    return dict(zip(attributes.dtype.names or (), attributes.item(), strict=True))


def _row_of_modifier(space: Space, modifier: str) -> int | None:
    lemmas = (modifier.removesuffix(added) + dropped for added, dropped in space.rules.links)
    return next((row for lemma in lemmas if (row := space.vocabulary.rows.get(lemma)) is not None), None)
