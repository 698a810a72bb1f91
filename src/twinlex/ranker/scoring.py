"""From features to an order and a confidence. A candidate's score is a weighted sum of its features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints, best_first
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.translations import DEPTH, Evidence, Translations
from twinlex.lexicon.weights import Weights, refuse_unknown
from twinlex.ranker.features import FEATURES, Features

SHORTLIST = 24
REVERSE = "reverse score"
"""The one feature that is known only once every term has its candidates."""
_CALIBRATING = ("constant", "share", "odds", "score", "mismatch", "compound query", "csls", "query count")
_AGREEING_PARTS = 0.6
_LOWEST_SHARE, _LOWEST_SCORE, _HIGHEST_SHARE = -20, -100, 0.99
# From where a feature is worth naming to the user.
_NEAR_FOR_ITS_HUBNESS, _ALIKE, _PARTS_MATCH, _ROOTS_AGREE = 0.9, 0.2, 0.25, 0.4


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each query's best candidates, in no order. Empty places have row -1."""

    rows: Ints
    scores: Floats
    cosines: Floats
    mismatch: Floats
    """Both terms are compounds, and one of their parts does not agree."""
    evidence: Ints

    @classmethod
    def of(cls, queries: int, places: Ints, rows: Ints, features: Features, weights: Weights) -> Self:
        columns = np.arange(len(places)) - np.searchsorted(places, places)

        def spread(values: NDArray[Any], empty: float) -> NDArray[Any]:
            table = np.full((queries, max(SHORTLIST, columns.max(initial=0) + 1)), empty, values.dtype)
            table[places, columns] = values
            return table

        scores = spread(weighted(features, weights.score), -1e4)
        best = best_first(scores, SHORTLIST)
        mismatch = np.maximum(_AGREEING_PARTS * features["both compound"] - features["both parts"], 0)
        tables = [spread(rows.astype(np.int32), -1), scores]
        tables += [spread(values, 0) for values in (features["cosine"], mismatch, _evidence(features))]
        return cls(*(np.take_along_axis(table, best, axis=1) for table in tables))

    @property
    def strength(self) -> Floats:
        """How good each query's candidates are together."""
        return np.asarray(np.logaddexp.reduce(self.scores, axis=1))

    def ranked(self, queries: TermBatch, targets: TermBatch, weights: Weights, depth: int = DEPTH) -> Translations:
        features = self.calibrating(queries, targets, weights)
        best = best_first(np.where(self.rows < 0, -np.inf, features["score"]), depth)
        confidence = (1 + np.tanh(weighted(features, weights.confidence) / 2)) / 2 * (self.rows >= 0)
        rows, confidence, evidence = (
            np.take_along_axis(table, best, axis=1) for table in (self.rows, confidence, self.evidence)
        )
        return Translations(rows, np.minimum.accumulate(confidence, axis=1).astype(np.float16), evidence)

    def calibrating(self, queries: TermBatch, targets: TermBatch, weights: Weights) -> Features:
        """What the confidence depends on. A target that has a better partner elsewhere loses ground here."""
        reverse = targets.attributes["reverse_score"][self.rows].astype(np.float32)
        scores = self.scores + np.float32(weights.score.get(REVERSE, 0)) * reverse
        share = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        hubness = (queries.attributes["hubness"][:, None] + targets.attributes["hubness"][self.rows]).astype(np.float32)
        return {
            "constant": np.ones_like(share),
            "share": np.maximum(share, _LOWEST_SHARE),
            "odds": np.maximum(share, _LOWEST_SHARE) - np.log1p(-_HIGHEST_SHARE * np.exp(share)),
            "score": np.maximum(scores, _LOWEST_SCORE),
            "mismatch": self.mismatch,
            "compound query": np.broadcast_to(
                queries.attributes["split_confidence"][:, None].astype(np.float32), share.shape
            ),
            "csls": self.cosines - hubness / 2,
            "query count": np.broadcast_to(np.log1p(queries.counts[:, None], dtype=np.float32), share.shape),
        }


def check(weights: Weights) -> None:
    refuse_unknown(weights.score, {*FEATURES, REVERSE})
    refuse_unknown(weights.confidence, _CALIBRATING)


def weighted(features: Features, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(features[name] * np.float32(weight) for name, weight in weights.items() if name != REVERSE))


def _evidence(features: Features) -> Ints:
    found = {
        Evidence.similar_contexts: features["cosine"] > _NEAR_FOR_ITS_HUBNESS * features["hubness"],
        Evidence.similar_spelling: features["spelling"] > _ALIKE,
        Evidence.matching_parts: features["both parts"] > _PARTS_MATCH,
        Evidence.related_words_agree: features["roots"] > _ROOTS_AGREE,
    }
    return np.asarray(sum(flags * np.uint8(kind) for kind, flags in found.items()), np.uint8)
