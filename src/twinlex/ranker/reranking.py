"""The last step of a translation: offers from all generators, put in order and given a confidence."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats
from twinlex.lang import WordClass
from twinlex.lang.language import PAST
from twinlex.lexicon.attributes import FIRM_SPLIT
from twinlex.lexicon.weights import refuse_unknown
from twinlex.ranker.composer import Composer
from twinlex.ranker.offer_features import Asked, Judge, Judged
from twinlex.ranker.offers import GENERATORS, Offer, Question, Supply

_TRANSLATES_A_PART = 0.1
_SURE_BOTH_WAYS = 0.3
_NO_CHANCE, _NO_CHANCE_BESIDE_THE_BEST = 0.005, 0.01
"""What would be shown as 0% is no help beside a likely answer."""
_WEAK, _WEAK_BESIDE_THE_BEST, _HOPELESS = 0.065, 0.1, 0.01
"""A weak answer that no text has is shown only beside a best one that is not ten times as sure."""


class Ranked(NamedTuple):
    offer: Offer
    confidence: float
    attested: bool


class Reranking:
    """From one language to the other."""

    def __init__(self, composer: Composer, backward: Composer) -> None:
        analysis = composer.source.analysis
        assert analysis is not None and analysis.reranker is not None
        self._reranker, self._offset = analysis.reranker, analysis.calibration_offset
        refuse_unknown(self._reranker.generators, GENERATORS)
        self._judge = Judge(composer.target, self._reranker.features)
        self.supply = Supply(composer.source, composer.target, composer, backward)
        self._layers = [np.array(layer, np.float32) for layer in self._reranker.layers]

    def rank(self, question: Question) -> list[Ranked]:
        """Best first."""
        offers, values = self.judged(question)
        if not offers:
            return []
        for depth, layer in enumerate(self._layers):
            values = (np.maximum(values, 0) if depth else values) @ layer[:-1] + layer[-1]
        scores, odds = values.T
        own, share, constant = self._reranker.calibration
        odds = own * odds + share * (scores - np.logaddexp.reduce(scores)) + constant
        # What a small text says on its own deserves less trust, but a list is as good as ever.
        odds -= self._offset * np.array([not one.offer.lists for one in offers])
        order = np.argsort(-scores, kind="stable")
        confidences = np.minimum.accumulate((1 + np.tanh(odds[order] / 2)) / 2)
        ranked = [
            Ranked(offers[place].offer, confidence, _is_attested(offers[place]))
            for place, confidence in zip(order.tolist(), confidences.tolist(), strict=True)
        ]
        if not any(one.offer.composition or not one.attested for one in ranked):
            return ranked
        ranked = sorted(_contested(ranked), key=lambda one: -one.confidence)
        best = ranked[0].confidence
        if_attested = min(_NO_CHANCE, _NO_CHANCE_BESIDE_THE_BEST * best)
        hopeless = _HOPELESS * math.exp(-self._offset)  # A small text lowers every confidence.
        if_not = min(_WEAK, max(_WEAK_BESIDE_THE_BEST * best, hopeless))
        return [one for one in ranked if one.offer.lists or one.confidence >= (if_attested if one.attested else if_not)]

    def judged(self, question: Question) -> tuple[list[Judged], Floats]:
        """The offers that may be answers, and their features."""
        for name in self._reranker.generators:
            GENERATORS[name](question, self.supply)
        asked = Asked(question, self.supply)
        offers = [self._judge.judged(asked, offer) for offer in question.offers.values()]
        if _is_compound(asked):
            offers = [one for one in offers if one.offer.lists or not _drops_a_part(one)]
            offers = [one for one in offers if one.offer.lists or _can_be_noun(one)] if _is_noun(asked) else offers
        if _is_negated(asked) and (negative := asked.target.rules.negatives):
            offers = [one for one in offers if one.offer.lists or re.search(negative, one.key) or _is_sure(one)]
        return offers, self._judge.features(asked, offers)


def _contested(ranked: list[Ranked]) -> Iterator[Ranked]:
    """The network judges each offer alone. But of two made-up terms with different heads, one is mostly wrong."""
    heads = [None if one.attested or not one.offer.composition else one.offer.composition.head for one in ranked]
    for one, head in zip(ranked, heads, strict=True):
        rival = (
            next((ranked[at].confidence for at, its in enumerate(heads) if its not in (None, head)), 0) if head else 0
        )
        # The chance of this one, given that not both are right.
        confidence = one.confidence * (1 - rival) / max(1 - one.confidence * rival, _HOPELESS)
        yield Ranked(one.offer, confidence, one.attested)


def _is_attested(one: Judged) -> bool:
    term = one.term
    return bool(
        term.row is not None or one.offer.lists or term.listed_back or (term.weakest_pair and len(term.words) < 3)
    )


def _is_compound(asked: Asked) -> bool:
    return " " in asked.question.key or asked.attributes.split_confidence > FIRM_SPLIT


def _is_sure(one: Judged) -> bool:
    return min(one.offer.learned, one.back) >= _SURE_BOTH_WAYS


def _is_negated(asked: Asked) -> bool:
    """Opposites stand in the same contexts, so "uncoated" is near "beschichtet"."""
    found = re.finditer(asked.source.rules.negations or "(?!)", asked.question.key)
    return any(not match[1] or asked.source.forms.row(match[1]) is not None for match in found)


def _drops_a_part(one: Judged) -> bool:
    """A Titanventil is not just a valve. But the text may show that a Dampfkessel is a boiler."""
    half = one.asked.halves.get(one.key, 0) >= _TRANSLATES_A_PART
    shortened = one.composition is None and one.within >= _TRANSLATES_A_PART
    return (half or shortened) and not (_is_sure(one) and one.asked.target.rules.is_noun(one.head_class))


def _is_noun(asked: Asked) -> bool:
    key, word_class, language = asked.question.key, asked.attributes.word_class, asked.source.rules
    phrase = " " in key and language.participle(key.split()[-1]) != PAST
    return language.is_noun(word_class) or (phrase and word_class != WordClass.OTHER)


def _can_be_noun(one: Judged) -> bool:
    """ "condition monitoring" is not "überwachend"."""
    language = one.asked.target.rules
    if language.capitalises_nouns:
        return bool((one.head_class if one.offer.row is None else one.term.attributes.word_class) <= WordClass.NOUN)
    if len(one.term.words) > 1 or language.is_noun(one.head_class):
        return True
    return language.participle(one.key) != PAST and not language.looks_adjectival(one.key)
