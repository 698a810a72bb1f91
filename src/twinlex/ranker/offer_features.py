"""The features by which the final candidates are judged: of the question, the offered term, its parts, and the pair.

Saved models name the features that they weigh. So a feature keeps its meaning, and another meaning gets another name.
"""

from array import array
from collections.abc import Callable, Sequence
from math import log, log1p

import numpy as np
from rapidfuzz.distance import Indel

from twinlex.arrays import Floats
from twinlex.lang import WordClass
from twinlex.lang.cuts import AGREES, bare, is_closed
from twinlex.lang.language import PAST, PRESENT
from twinlex.lexicon.attributes import ATTRIBUTES, named
from twinlex.lexicon.formation import HEAD, MODIFIER
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.space import Space
from twinlex.lexicon.weights import refuse_unknown
from twinlex.ranker.composer import Composition
from twinlex.ranker.offers import Offer, Question, Supply

_FLOOR = 1e-4
_LOG_FLOOR = log(_FLOOR)
_LARGE_LISTS = ("Wikidata", "Wiktionary", "GND-LCSH", "twinlex")
_NO_ATTRIBUTES = named(np.zeros((), ATTRIBUTES).item())


class Asked:
    """What several features need to know of a question."""

    def __init__(self, question: Question, supply: Supply) -> None:
        self.question, self.supply, self.source, self.target = question, supply, supply.source, supply.target
        assert self.source.analysis is not None
        self.term_base = self.source.analysis.term_base
        self.bits = {name: 1 << place for place, name in enumerate(self.term_base.names if self.term_base else ())}
        self.count = 0 if question.row is None else self.source.vocabulary.counts.item(question.row)
        formation = self.source.analysis.formation
        self.level = formation.level(question.base.split(" ")[-2:]) if formation else 0
        self.sound = self.source.rules.sound(question.base)
        offers = question.offers.values()
        self.listed = sum(offer.lists != 0 for offer in offers)
        self.best_learned = max((offer.learned for offer in offers), default=0)
        composed = [offer.composition for offer in offers if offer.composition]
        self.best = max(composed, key=lambda one: one.chance, default=None)
        self.attributes = _NO_ATTRIBUTES if question.attributes is None else named(question.attributes.item())
        self.word_classes = self.target.terms.attributes["word_class"]
        self.gap = "" if self.target.rules.closes_compounds else " "
        self._cosines: dict[int, float] = {}
        # What translates only one of the parts.
        self.halves: dict[str, float] = {}
        if self.best is not None:
            cut, composer = self.best.cut, supply.composer
            templates = composer.modifiers(cut.modifier, cut.closed, 0)
            self.halves = {bare(template): chance for template, chance in templates.items()}
            self.halves |= composer.heads(cut.head, cut.closed, 0)
        self.wholes = [(offer.key, offer.composition.chance) for offer in offers if offer.composition]

    def cosine(self, row: int | None) -> float:
        if row is None or self.question.vector is None:
            return 0.0
        if row not in self._cosines:
            self._cosines[row] = float(self.question.vector.dot(self.target.matrix[row]))
        return self._cosines[row]


class Offered:
    """What several features need to know of an offered term, whatever the question."""

    __slots__ = (
        "attributes",
        "key",
        "last_pair",
        "last_row",
        "listed_back",
        "row",
        "sound",
        "target",
        "weakest_pair",
        "words",
    )

    def __init__(self, target: Space, key: str, row: int | None) -> None:
        assert target.analysis is not None and target.analysis.formation is not None
        self.target, self.key, self.row, self.sound = target, key, row, target.rules.sound(key)
        self.words = words = key.replace("-", " ").split() if target.rules.hyphen_parts_words else key.split()
        self.attributes = _NO_ATTRIBUTES if row is None else named(target.analysis.attributes.item(row))
        level = target.analysis.formation.level
        pairs = [level(words[at : at + 2]) for at in range(len(words) - 1)] or [level(words)]
        self.weakest_pair, self.last_pair = min(pairs), pairs[-1]
        self.listed_back = len(target.analysis.term_base.translations(key)) if target.analysis.term_base else 0
        self.last_row = target.forms.listed(words[-1])


class Judged:
    """What several features need to know of an offer."""

    def __init__(self, asked: Asked, offer: Offer, term: Offered, term_features: "array[float]") -> None:
        self.asked, self.offer, self.composition = asked, offer, offer.composition
        self.term, self.key, self.term_features = term, term.key, term_features
        target, row = asked.target, offer.row
        assert target.analysis is not None
        self.back = 0.0
        if row is not None and asked.question.row is not None:
            rows = target.analysis.translations.rows[row].tolist()
            if asked.question.row in rows:
                self.back = target.analysis.translations.confidence.item(row, rows.index(asked.question.row))
        one = offer.composition
        self.head_row = target.forms.listed(one.head) if one else term.last_row
        self.modifier_row = one and _row_of_modifier(target, bare(one.template))
        self.head_class = WordClass.UNKNOWN if self.head_row is None else asked.word_classes.item(self.head_row)
        # The chance of the composed offers of which this is only the start or the end.
        self.within = 0.0
        for key, chance in asked.wholes:
            if self.key in key and len(key) > len(self.key + asked.gap) + 2:
                self.within += chance * (key.startswith(self.key + asked.gap) or key.endswith(asked.gap + self.key))

    def parts_cosine(self) -> float:
        matrix, first, second = self.asked.target.matrix, self.modifier_row, self.head_row
        return 0.0 if first is None or second is None else float(matrix[first].dot(matrix[second]))

    def backward(self, role: str, theirs: str, ours: str) -> float:
        """The chance that a part of the offer translates back to the query's. Common words seldom do."""
        return _log(self.asked.supply.backward.chance_of_part(role, theirs, ours))

    def pmi(self, table: str, attribute: str) -> float:
        """How well the two terms' suffixes, or word classes, go together."""
        if self.asked.question.attributes is None or self.offer.row is None:
            return 0.0
        ours, theirs = getattr(self.asked.attributes, attribute), getattr(self.term.attributes, attribute)
        return self.asked.supply.pmi[table].get(ours << 32 | theirs, 0.0)


def _log_count(space: Space, row: int | None) -> float:
    return 0.0 if row is None else log1p(space.vocabulary.counts.item(row))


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
    "query compound": lambda asked: asked.attributes.split_confidence,
    "query phrase": lambda asked: " " in asked.question.key,
    "query length": lambda asked: log(len(asked.question.key)),
    "query inflected": lambda asked: asked.question.key != asked.question.base,
    "query noun": lambda asked: asked.source.rules.is_noun(asked.attributes.word_class),
    "query foreign": lambda asked: min(asked.attributes.foreign, 3),
    "query noise": lambda asked: min(asked.attributes.noise, 1),
    "target closes compounds": lambda asked: asked.target.rules.closes_compounds,
    "has term base": lambda asked: asked.term_base is not None,
    "listed translations": lambda asked: log1p(asked.listed),
    "best learned": lambda asked: asked.best_learned,
    "best composed": lambda asked: _log(asked.best.chance) if asked.best else 0,
}
TERM_FEATURES: dict[str, Callable[[Offered], float]] = {
    "present participle": lambda term: term.target.rules.participle(term.words[-1]) == PRESENT,
    "participle": lambda term: term.target.rules.participle(term.words[-1]) == PAST,
    "in corpus": lambda term: term.row is not None,
    "count": lambda term: _log_count(term.target, term.row),
    "attested": lambda term: term.weakest_pair > 0,
    "weakest pair": lambda term: term.weakest_pair,
    "last pair": lambda term: term.last_pair,
    "hubness": lambda term: term.attributes.hubness,
    "noise": lambda term: min(term.attributes.noise, 1),
    "foreign": lambda term: min(term.attributes.foreign, 3),
    "cohesion": lambda term: term.attributes.cohesion,
    "compound": lambda term: term.attributes.split_confidence,
    "words": lambda term: len(term.words),
}
PART_FEATURES: dict[str, Callable[[Judged, Composition], float]] = {
    "composed": lambda one, way: 1,
    "composed chance": lambda one, way: min(way.chance, 1),
    "log composed chance": lambda one, way: _log(way.chance),
    "log modifier chance": lambda one, way: _log(way.modifier_chance),
    "log head chance": lambda one, way: _log(way.head_chance),
    "modifier back": lambda one, way: one.backward(MODIFIER, bare(way.template), way.cut.modifier),
    "head back": lambda one, way: one.backward(HEAD, way.head, way.cut.head),
    "short part": lambda one, way: max(0, 5 - min(len(way.cut.modifier), len(way.cut.head))),
    "closed": lambda one, way: is_closed(way.template),
    "agreeing": lambda one, way: AGREES in way.template,
    "hyphenated": lambda one, way: way.template.endswith("-{}"),
    "postposed": lambda one, way: way.template.startswith("{}"),
    "share of composed": lambda one, way: way.chance / (one.asked.best or way).chance,
    "cosine between parts": lambda one, way: one.parts_cosine(),
    "cosine of modifier": lambda one, way: one.asked.cosine(one.modifier_row),
    "modifier count": lambda one, way: _log_count(one.asked.target, one.modifier_row),
}
"""All 0 for an offer that is not composed."""
OFFER_FEATURES: dict[str, Callable[[Judged], float]] = {
    # The ranking of the vocabulary
    "learned": lambda one: one.offer.learned,
    "log learned": lambda one: _log(one.offer.learned),
    "learned place": lambda one: 0 if one.offer.place is None else 1 / (1 + one.offer.place),
    "learned first": lambda one: one.offer.place == 0,
    "learned back": lambda one: one.back,
    "log learned back": lambda one: _log(one.back),
    "cosine": lambda one: one.asked.cosine(one.offer.row),
    # Term lists
    "listed": lambda one: one.offer.lists != 0,
    "lists": lambda one: one.offer.lists.bit_count(),
    **{f"in {name}": _in_list(name) for name in _LARGE_LISTS},
    "listed for other terms": lambda one: log1p(max(one.term.listed_back - (one.offer.lists != 0), 0)),
    # Parts
    "as a part": lambda one: one.offer.as_a_part,
    "log as a part": lambda one: _log(one.offer.as_a_part),
    "only one part": lambda one: _log(one.asked.halves.get(one.key, 0)),
    "within a composed offer": lambda one: _log(one.within),
    "cosine of head": lambda one: one.asked.cosine(one.head_row),
    "head count": lambda one: _log_count(one.asked.target, one.head_row),
    "head noun": lambda one: one.asked.target.rules.is_noun(one.head_class),
    "head other": lambda one: one.head_class == WordClass.OTHER,
    "suffixes": lambda one: one.pmi("suffixes", "suffix"),
    "word classes": lambda one: one.pmi("word_classes", "word_class"),
    # Spelling
    "cognate": lambda one: one.offer.cognate,
    "same spelling": lambda one: one.key == one.asked.question.base,
    "spelling": lambda one: Indel.normalized_similarity(one.asked.sound, one.term.sound),
    "length": lambda one: log(len(one.key) / len(one.asked.question.key)),
}
FEATURES = [*QUESTION_FEATURES, *TERM_FEATURES, *PART_FEATURES, *OFFER_FEATURES]


class Judge:
    """Works out the named features of offers in one language."""

    def __init__(self, target: Space, names: Sequence[str]) -> None:
        refuse_unknown(names, FEATURES)
        self._target, self._columns = target, np.array([FEATURES.index(name) for name in names], np.intp)

    def judged(self, asked: Asked, offer: Offer) -> Judged:
        key = offer.key if offer.row is None else self._target.vocabulary.terms[offer.row]
        return Judged(asked, offer, *self._offered(key, offer.row))

    def features(self, asked: Asked, offers: list[Judged]) -> Floats:
        """A row for each offer, and a column for each name."""
        values, no_parts = array("f"), array("f", [0] * len(PART_FEATURES))
        shared = array("f", [feature(asked) for feature in QUESTION_FEATURES.values()])
        for one in offers:
            way = one.composition
            parts = array("f", [feature(one, way) for feature in PART_FEATURES.values()]) if way else no_parts
            values += shared + one.term_features + parts
            values.fromlist([feature(one) for feature in OFFER_FEATURES.values()])
        return np.frombuffer(values, np.float32).reshape(-1, len(FEATURES)).take(self._columns, axis=1)

    @remembered
    def _offered(self, key: str, row: int | None) -> tuple[Offered, "array[float]"]:
        term = Offered(self._target, key, row)
        return term, array("f", [feature(term) for feature in TERM_FEATURES.values()])


def _row_of_modifier(space: Space, modifier: str) -> int | None:
    for added, dropped in space.rules.links:
        if (row := space.vocabulary.rows.get(modifier.removesuffix(added) + dropped)) is not None:
            return row
    return None
