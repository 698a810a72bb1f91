"""The last step of a translation: offers from all generators, put in order and given a confidence."""

import re
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats
from twinlex.lang import WordClass
from twinlex.lang.language import PAST
from twinlex.lexicon.space import Space
from twinlex.lexicon.weights import Reranker, refuse_unknown
from twinlex.ranker.cognates import Cognates
from twinlex.ranker.composer import Composer
from twinlex.ranker.offer_features import OFFER_FEATURES, QUESTION_FEATURES, Asked, Judged, features
from twinlex.ranker.offers import GENERATORS, Offer, Question, Supply

_FIRM_SPLIT = 0.6
_TRANSLATES_A_PART = 0.1
_SURE_BOTH_WAYS = 0.3


class Ranked(NamedTuple):
    offer: Offer
    confidence: float
    attested: bool


class Reranking:
    """From one language to the other."""

    def __init__(self, source: Space, target: Space, reranker: Reranker, calibration_offset: float) -> None:
        refuse_unknown(reranker.generators, GENERATORS)
        refuse_unknown(reranker.features, QUESTION_FEATURES.keys() | OFFER_FEATURES.keys())
        cognates = Cognates(reranker.cognates)
        self.supply = Supply(
            source, target, Composer(source, target, cognates), cognates, Composer(target, source, Cognates({}))
        )
        self._reranker, self._offset = reranker, calibration_offset
        self._layers = [np.array(layer, np.float32) for layer in reranker.layers]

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
        return [
            Ranked(offers[place].offer, confidence, _is_attested(offers[place]))
            for place, confidence in zip(order.tolist(), confidences.tolist(), strict=True)
        ]

    def judged(self, question: Question) -> tuple[list[Judged], Floats]:
        """The offers that may be answers, and their features."""
        for name in self._reranker.generators:
            GENERATORS[name](question, self.supply)
        asked = Asked(question, self.supply)
        offers = [Judged(asked, offer) for offer in question.offers.values()]
        offers = [one for one in offers if one.offer.lists or not (_drops_a_part(one) or _is_no_noun(one))]
        if _is_negated(asked) and (negative := asked.target.rules.negatives):
            offers = [one for one in offers if one.offer.lists or re.search(negative, one.key) or _is_sure(one)]
        return offers, features(asked, offers, self._reranker.features)


def _is_attested(one: Judged) -> bool:
    return bool(
        one.offer.row is not None or one.offer.lists or one.listed_back or (one.weakest_pair and len(one.words) < 3)
    )


def _is_compound(asked: Asked) -> bool:
    return " " in asked.question.key or asked.attributes.get("split_confidence", 0) > _FIRM_SPLIT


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
    sure = _is_sure(one) and one.asked.target.rules.is_noun(one.head_class)
    return _is_compound(one.asked) and (half or shortened) and not sure


def _is_no_noun(one: Judged) -> bool:
    """ "condition monitoring" is not "überwachend"."""
    asked, language = one.asked, one.asked.target.rules
    word_class = asked.attributes.get("word_class", WordClass.UNKNOWN)
    phrase = " " in asked.question.key and asked.source.rules.participle(asked.question.key.split()[-1]) != PAST
    if not _is_compound(asked) or not (
        asked.source.rules.is_noun(word_class) or (phrase and word_class != WordClass.OTHER)
    ):
        return False
    if language.capitalises_nouns:
        return bool(one.attributes.get("word_class", one.head_class) > WordClass.NOUN)
    return (
        len(one.words) == 1
        and not language.is_noun(one.head_class)
        and (language.participle(one.key) == PAST or language.looks_adjectival(one.key))
    )
