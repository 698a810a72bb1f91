"""The features by which a term of the vocabulary is judged as a translation: a number for each query and candidate.

Saved models name the features that they weigh. So a feature keeps its meaning, and another meaning gets another name.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from twinlex.arrays import Floats, Ints, unit
from twinlex.lang import WordClass
from twinlex.lang.language import PAST, PRESENT
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import Sounds, TermBatch
from twinlex.lexicon.tables import pair_keys

Features = dict[str, Floats]
Dots = Callable[[Floats, Ints, Floats, Ints], Floats]
"""The product of each pair of rows of two matrices."""

_DOT_BLOCK = 512
_SURROUNDINGS = 8
_COMMON_COUNT, _RARE_COUNT = np.float32(50), 30
_CHANCE_LIKENESS, _CLOSE_LIKENESS = 0.45, 0.75
_AFFINITY_STEEPNESS = 50


def _plain_dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    dots = np.empty(len(left_rows), np.float32)
    for start in range(0, len(dots), _DOT_BLOCK):
        block = slice(start, start + _DOT_BLOCK)
        dots[block] = np.vecdot(left[left_rows[block]], right[right_rows[block]])
    return dots


class FeatureExtractor:
    """Pairs of the query at `places[i]` and the target at `rows[i]`, with what several features need.

    `near` has, for each query, the rows of the targets with the most similar vectors, best first. `source_vectors` are
    those of the queries' whole language, where their parts are found. A build brings compiled `dots`.
    """

    def __init__(
        self,
        queries: TermBatch,
        near: Ints,
        places: Ints,
        targets: TermBatch,
        rows: Ints,
        source_vectors: Floats,
        affinities: Affinities,
        dots: Dots = _plain_dots,
    ) -> None:
        self.queries, self.near, self.places, self.targets, self.rows = queries, near, places, targets, rows
        self.affinities, self._dots = affinities, dots
        # Unlike an index, `take` copies whole records.
        self.ours, self.theirs = ours, theirs = queries.attributes.take(places), targets.attributes.take(rows)

        self.cosine = self.dots(queries.vectors, places, targets.vectors, rows)
        self.csls = self.cosine - theirs["hubness"].astype(np.float32) / np.float32(2)
        self.query_count = queries.counts[places].astype(np.float32)
        self.count = np.log1p(targets.counts[rows], dtype=np.float32)
        self.rarer = np.log1p(self.query_count) - self.count

        (our_sounds, our_lengths), (their_sounds, their_lengths) = _sounds(queries, places), _sounds(targets, rows)
        self.sounds, self.length_ratio = (our_sounds, their_sounds), (our_lengths + 1) / (their_lengths + 1)
        self.likeness = cpdist(*self.sounds, scorer=Indel.normalized_similarity, dtype=np.float32)
        self.same = np.zeros(len(rows), np.float32)
        for pair in np.flatnonzero(self.likeness == 1).tolist():
            self.same[pair] = queries.keys[places[pair]] == targets.keys[rows[pair]]

        self.our_cut, self.their_cut = (side["split_confidence"].astype(np.float32) for side in (ours, theirs))
        self.both = np.sqrt(self.our_cut * self.their_cut)
        self.modifiers, self.heads = (self.affinity(part, part) for part in ("modifier_root", "head_root"))
        self.near_modifiers, self.near_heads = (
            self.dots(source_vectors, ours[part], targets.vectors, theirs[part]) for part in ("modifier", "head")
        )

    def features(self) -> Features:
        return {name: np.asarray(feature(self), np.float32) for name, feature in FEATURES.items()}

    def dots(self, left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
        """0 where a row is -1."""
        dots = np.zeros(len(left_rows), np.float32)
        some = np.flatnonzero((left_rows >= 0) & (right_rows >= 0))
        dots[some] = self._dots(left, left_rows[some].astype(np.int64), right, right_rows[some].astype(np.int64))
        return dots

    def affinity(self, our_root: str, their_root: str) -> Floats:
        """From 0 for roots never seen together to 1 for inseparable ones, on a logarithmic scale."""
        ours, theirs = self.ours[our_root], self.theirs[their_root]
        affinity = np.zeros(len(ours), np.float32)
        some = np.flatnonzero((ours != 0) & (theirs != 0))
        owners = None if self.queries.rows is None else self.queries.rows[self.places[some]]
        found = self.affinities.root_affinity(ours[some], theirs[some], owners)
        affinity[some] = np.log1p(_AFFINITY_STEEPNESS * found) / np.log1p(_AFFINITY_STEEPNESS)
        return affinity

    def only_theirs(self, participle: int) -> NDArray[Any]:
        return np.asarray((self.theirs["participle"] == participle) & (self.ours["participle"] != participle))

    def keys(self, attribute: str) -> Ints:
        return pair_keys(self.ours[attribute], self.theirs[attribute])


def _best_relative(pairs: FeatureExtractor) -> Floats:
    groups = np.unique(pair_keys(pairs.places, pairs.theirs["root"]), return_inverse=True)[1]
    best_of_root = np.full(len(groups), -1, np.float32)
    np.maximum.at(best_of_root, groups, pairs.csls)
    return best_of_root[groups]


def _surroundings(pairs: FeatureExtractor) -> Floats:
    """A term that fits the whole subject as well as it fits the query is related, and no translation."""
    surroundings = unit(pairs.targets.vectors[pairs.near[:, :_SURROUNDINGS]].sum(axis=1))
    return pairs.dots(surroundings, pairs.places, pairs.targets.vectors, pairs.rows)


FEATURES: dict[str, Callable[[FeatureExtractor], NDArray[Any]]] = {
    # Meaning
    "cosine": lambda pairs: pairs.cosine,
    "hubness": lambda pairs: pairs.theirs["hubness"],
    "csls of common query": lambda pairs: pairs.csls * pairs.query_count / (pairs.query_count + _COMMON_COUNT),
    "csls of best relative": _best_relative,
    "cosine to surroundings": _surroundings,
    # Frequency
    "count": lambda pairs: pairs.count,
    "count below 30": lambda pairs: np.maximum(np.float32(np.log(_RARE_COUNT)) - pairs.count, 0),
    "rarer than query": lambda pairs: np.maximum(pairs.rarer, 0),
    "far commoner than query": lambda pairs: np.maximum(-pairs.rarer - 2, 0),
    "foreign": lambda pairs: pairs.theirs["foreign"],
    "noise": lambda pairs: np.minimum(pairs.theirs["noise"], 1),
    # Spelling
    "spelling": lambda pairs: np.maximum(pairs.likeness - _CHANCE_LIKENESS, 0),
    "close spelling": lambda pairs: np.maximum(pairs.likeness - _CLOSE_LIKENESS, 0),
    "common start": lambda pairs: np.clip(cpdist(*pairs.sounds, scorer=Prefix.similarity, dtype=np.float32) - 2, 0, 4),
    "unlike length": lambda pairs: np.abs(np.log(pairs.length_ratio)),
    "same spelling": lambda pairs: pairs.same,
    "same spelling, foreign": lambda pairs: pairs.same * pairs.theirs["foreign"],
    "same spelling, foreign query": lambda pairs: pairs.same * np.minimum(pairs.ours["foreign"], 2),
    # Relatives
    "roots": lambda pairs: pairs.affinity("root", "root"),
    "suffixes": lambda pairs: pairs.affinities.suffixes[pairs.keys("suffix")],
    "noun": lambda pairs: pairs.theirs["word_class"] == WordClass.NOUN,
    "past participle for other": lambda pairs: pairs.only_theirs(PAST),
    "present participle for other": lambda pairs: pairs.only_theirs(PRESENT),
    "same participle": lambda pairs: (
        (pairs.theirs["participle"] == pairs.ours["participle"]) & (pairs.ours["participle"] != 0)
    ),
    "word classes": lambda pairs: pairs.affinities.word_classes[pairs.keys("word_class")],
    # Parts
    "both compound": lambda pairs: pairs.both,
    "target compound": lambda pairs: pairs.their_cut,
    "phrase": lambda pairs: pairs.theirs["words"] > 1,
    "phrase for compound": lambda pairs: (pairs.theirs["words"] > 1) * pairs.our_cut,
    "long phrase": lambda pairs: pairs.theirs["words"] > 2,
    "cohesion": lambda pairs: pairs.theirs["cohesion"],
    "modifiers": lambda pairs: pairs.modifiers * pairs.both,
    "heads": lambda pairs: pairs.heads * pairs.both,
    "both parts": lambda pairs: np.minimum(pairs.modifiers, pairs.heads) * pairs.both,
    "cosine of modifiers": lambda pairs: pairs.near_modifiers * pairs.both,
    "cosine of heads": lambda pairs: pairs.near_heads * pairs.both,
    "cosine of both parts": lambda pairs: np.minimum(pairs.near_modifiers, pairs.near_heads) * pairs.both,
    "our head": lambda pairs: pairs.affinity("head_root", "root") * pairs.our_cut,
    "our modifier": lambda pairs: pairs.affinity("modifier_root", "root") * pairs.our_cut,
    "their part": lambda pairs: (
        np.maximum(pairs.affinity("root", "head_root"), pairs.affinity("root", "modifier_root")) * pairs.their_cut
    ),
}


def _sounds(terms: TermBatch, places: Ints) -> tuple[list[str], Floats]:
    """And their lengths."""
    if (sounds := terms.sounds) is None:
        distinct, places = np.unique(places, return_inverse=True)
        sounds = Sounds.of((terms.keys[place] for place in distinct.tolist()), terms.language)
    return sounds.spellings[places].tolist(), sounds.lengths[places]
