"""Ranking the vocabulary for terms that have no row."""

from twinlex.arrays import Ints
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Translations
from twinlex.ranker.candidates import candidates
from twinlex.ranker.features import FeatureExtractor, Features
from twinlex.ranker.near import near_unseen
from twinlex.ranker.scoring import Candidates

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
    near = near_unseen(queries, targets)
    places, rows = candidates(queries.attributes, near, affinities, target.analysis.index, _HALVES)
    return places, rows, FeatureExtractor(queries, near, places, targets, rows, source.matrix, affinities).features()
