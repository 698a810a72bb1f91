"""From signals to an order and a confidence.

A candidate's score is a weighted sum of its signals. `weights.json` holds the weights, one set for terms of the corpus
and one for words that it lacks. `benchmarks/fit_weights.py` writes it.
"""

import json
from dataclasses import dataclass, replace
from enum import IntFlag
from functools import cache
from importlib.resources import files
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints, best_first
from twinlex.lexicon.attributes import Terms
from twinlex.ranker.features import Signals

SHORTLIST = 24


class Evidence(IntFlag):
    similar_contexts = 1
    similar_spelling = 2
    matching_parts = 4
    related_words_agree = 8
    best_both_ways = 16


@dataclass(frozen=True)
class Weights:
    score: dict[str, float]
    confidence: dict[str, float]

    @classmethod
    @cache
    def of(cls, kind: Literal["seen", "inferred"]) -> Self:
        return cls(**json.loads(files(__package__).joinpath("weights.json").read_bytes())[kind])

    def doubting(self, doubt: float) -> Self:
        return replace(self, confidence=self.confidence | {"constant": self.confidence["constant"] - doubt})


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Each query's best candidates, in no order. Empty places have row -1."""

    rows: Ints
    scores: Floats
    cosines: Floats
    mismatch: Floats
    """Both terms are compounds, and one of their parts does not agree."""
    evidence: Ints

    @classmethod
    def of(cls, queries: int, places: Ints, rows: Ints, signals: Signals, weights: Weights) -> Self:
        columns = np.arange(len(places)) - np.searchsorted(places, places)

        def spread(values: NDArray[Any], empty: float) -> NDArray[Any]:
            table = np.full((queries, max(SHORTLIST, columns.max(initial=0) + 1)), empty, values.dtype)
            table[places, columns] = values
            return table

        scores = spread(weighted(signals, weights.score), -1e4)
        best = best_first(scores, SHORTLIST)
        mismatch = np.maximum(0.6 * signals["both compound"] - signals["both parts"], 0)
        tables = [spread(rows.astype(np.int32), -1), scores]
        tables += [spread(values, 0) for values in (signals["cosine"], mismatch, _evidence(signals))]
        return cls(*(np.take_along_axis(table, best, axis=1) for table in tables))

    @classmethod
    def joined(cls, lists: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(one, name) for one in lists]) for name in cls.__dataclass_fields__))

    @property
    def strength(self) -> Floats:
        """How good each query's candidates are together."""
        return np.asarray(np.logaddexp.reduce(self.scores, axis=1))

    def final_signals(self, queries: Terms, targets: Terms, weights: Weights) -> Signals:
        """What the confidence depends on. A target that has a better partner elsewhere loses ground here."""
        rivalry = targets.traits["rivalry"][self.rows].astype(np.float32)
        scores = self.scores + np.float32(weights.score.get("rivalry", 0)) * rivalry
        share = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        hubness = (queries.traits["hubness"][:, None] + targets.traits["hubness"][self.rows]).astype(np.float32)
        return {
            "constant": np.ones_like(share),
            "share": np.maximum(share, -20),
            "odds": np.maximum(share, -20) - np.log1p(-0.99 * np.exp(share)),
            "score": np.maximum(scores, -100),
            "mismatch": self.mismatch,
            "compound query": np.broadcast_to(queries.traits["firmness"][:, None].astype(np.float32), share.shape),
            "csls": self.cosines - hubness / 2,
            "query count": np.broadcast_to(np.log1p(queries.counts[:, None], dtype=np.float32), share.shape),
        }


def weighted(signals: Signals, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(values * np.float32(weights.get(name, 0)) for name, values in signals.items()))


def _evidence(signals: Signals) -> Ints:
    found = {
        Evidence.similar_contexts: signals["cosine"] > 0.9 * signals["hubness"],
        Evidence.similar_spelling: signals["spelling"] > 0.2,
        Evidence.matching_parts: signals["both parts"] > 0.25,
        Evidence.related_words_agree: signals["roots"] > 0.4,
    }
    return np.asarray(sum(flags * np.uint8(kind) for kind, flags in found.items()), np.uint8)
