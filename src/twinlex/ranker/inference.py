"""Ranking the vocabulary for terms that have no row."""

import numpy as np

from twinlex.arrays import Ints, best_first
from twinlex.lexicon.attributes import COMMON_TERMS, TermBatch
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Translations
from twinlex.neighbors import nearest
from twinlex.ranker.candidates import candidates
from twinlex.ranker.features import FeatureExtractor, Features
from twinlex.ranker.scoring import Candidates

NEAR = 48
HUBNESS_NEIGHBOURS = 10
_HALVES = 100
_DEPTH = 18


def infer(queries: TermBatch, source: Space, target: Space) -> Translations:
    assert source.analysis is not None
    weights = source.analysis.weights.offset(source.analysis.calibration_offset)
    found = Candidates.of(len(queries.keys), *unseen_features(queries, source, target), weights)
    return found.ranked(queries, target.terms, weights, _DEPTH)


def unseen_features(queries: TermBatch, source: Space, target: Space) -> tuple[Ints, Ints, Features]:
    """For each candidate: its query's place, its row and its features."""
    assert source.analysis is not None and target.analysis is not None
    targets, affinities = target.terms, source.analysis.affinities
    common = nearest(queries.vectors, targets.vectors[:COMMON_TERMS], 2 * NEAR)
    queries.attributes["hubness"] = common.scores[:, :HUBNESS_NEIGHBOURS].mean(axis=1)
    best = best_first(common.scores - targets.attributes["hubness"][common.rows] / 2, NEAR)
    near = np.take_along_axis(common.rows, best, axis=1)
    places, rows = candidates(queries.attributes, near, affinities, target.analysis.index, _HALVES)
    return places, rows, FeatureExtractor(queries, near, places, targets, rows, source.matrix, affinities).features()
