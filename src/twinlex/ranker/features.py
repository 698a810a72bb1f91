"""The signals by which a candidate translation is judged. Each is one number for each pair of query and candidate."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist

from twinlex.arrays import Floats, Ints, unit
from twinlex.lang.roots import PAST, PRESENT
from twinlex.lang.spelling import sound
from twinlex.lexicon.affinities import Habits
from twinlex.lexicon.attributes import Terms, Traits
from twinlex.lexicon.tables import pair_keys

Signals = dict[str, Floats]

_sound = lru_cache(maxsize=1 << 18)(sound)
_DOT_BLOCK = 512
_SURROUNDINGS = 8


@dataclass(frozen=True, eq=False)
class Comparison:
    """Pairs of the query at `places[i]` and the target at `rows[i]`."""

    queries: Terms
    near: Ints
    """For each query, the rows of the targets with the most similar vectors, best first."""
    places: Ints
    targets: Terms
    rows: Ints
    source_vectors: Floats
    """The vectors of the queries' whole language, where their parts are found."""
    habits: Habits

    def signals(self) -> Signals:
        ours, theirs = self.queries.traits[self.places], self.targets.traits[self.rows]
        signals = self._meaning(theirs) | self._frequency(theirs) | self._spelling(ours, theirs)
        signals |= self._relatives(ours, theirs) | self._parts(ours, theirs)
        return {name: np.asarray(values, np.float32) for name, values in signals.items()}

    def _meaning(self, theirs: Traits) -> Signals:
        cosine = _dots(self.queries.vectors, self.places, self.targets.vectors, self.rows)
        hubness = theirs["hubness"].astype(np.float32)
        evidence = self.queries.counts[self.places] / (self.queries.counts[self.places] + np.float32(50))
        csls = cosine - hubness / np.float32(2)
        surroundings = unit(self.targets.vectors[self.near[:, :_SURROUNDINGS]].sum(axis=1))
        groups = np.unique(pair_keys(self.places, theirs["root"]), return_inverse=True)[1]
        best_of_root = np.full(len(csls), -1, np.float32)
        np.maximum.at(best_of_root, groups, csls)
        return {
            "cosine": cosine,
            "hubness": hubness,
            "csls of common query": csls * evidence.astype(np.float32),
            "csls of best relative": best_of_root[groups],
            # A term that fits the whole subject as well as it fits the query is related, and no translation.
            "cosine to surroundings": _dots(surroundings, self.places, self.targets.vectors, self.rows),
        }

    def _frequency(self, theirs: Traits) -> Signals:
        count = np.log1p(self.targets.counts[self.rows], dtype=np.float32)
        rarer = np.log1p(self.queries.counts[self.places], dtype=np.float32) - count
        return {
            "count": count,
            "count below 30": np.maximum(np.float32(np.log(30)) - count, 0),
            "rarer than query": np.maximum(rarer, 0),
            "far commoner than query": np.maximum(-rarer - 2, 0),
            "foreign": theirs["foreign"],
            "oddity": np.minimum(theirs["oddity"], 1),
        }

    def _spelling(self, ours: Traits, theirs: Traits) -> Signals:
        left, right = _sounds(self.queries, self.places), _sounds(self.targets, self.rows)
        alike = cpdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32)
        start = cpdist(left, right, scorer=Prefix.similarity, dtype=np.float32)
        same = np.zeros(len(alike), np.float32)
        for pair in np.flatnonzero(alike == 1).tolist():
            same[pair] = self.queries.keys[self.places[pair]] == self.targets.keys[self.rows[pair]]
        return {
            "spelling": np.maximum(alike - 0.45, 0),
            "close spelling": np.maximum(alike - 0.75, 0),
            "common start": np.clip(start - 2, 0, 4),
            "unlike length": np.abs(np.log(_lengths(left) / _lengths(right))),
            "same spelling": same,
            "same spelling, foreign": same * theirs["foreign"],
            "same spelling, foreign query": same * np.minimum(ours["foreign"], 2),
        }

    def _relatives(self, ours: Traits, theirs: Traits) -> Signals:
        return {
            "roots": self._affinity(ours["root"], theirs["root"]),
            "suffixes": self.habits.suffixes[pair_keys(ours["suffix"], theirs["suffix"])],
            "noun": theirs["word_class"] == 1,
            "past participle for other": (theirs["participle"] == PAST) & (ours["participle"] != PAST),
            "present participle for other": (theirs["participle"] == PRESENT) & (ours["participle"] != PRESENT),
            "same participle": (theirs["participle"] == ours["participle"]) & (ours["participle"] != 0),
            "word classes": self.habits.word_classes[pair_keys(ours["word_class"], theirs["word_class"])],
        }

    def _parts(self, ours: Traits, theirs: Traits) -> Signals:
        our_cut, their_cut = ours["firmness"].astype(np.float32), theirs["firmness"].astype(np.float32)
        both, phrase = np.sqrt(our_cut * their_cut), theirs["words"] > 1
        modifiers = self._affinity(ours["modifier_root"], theirs["modifier_root"])
        heads = self._affinity(ours["head_root"], theirs["head_root"])
        near_modifiers, near_heads = (
            _dots(self.source_vectors, ours[part], self.targets.vectors, theirs[part]) for part in ("modifier", "head")
        )
        return {
            "both compound": both,
            "target compound": their_cut,
            "phrase": phrase,
            "phrase for compound": phrase * our_cut,
            "long phrase": theirs["words"] > 2,
            "cohesion": theirs["cohesion"],
            "modifiers": modifiers * both,
            "heads": heads * both,
            "both parts": np.minimum(modifiers, heads) * both,
            "cosine of modifiers": near_modifiers * both,
            "cosine of heads": near_heads * both,
            "cosine of both parts": np.minimum(near_modifiers, near_heads) * both,
            "our head": self._affinity(ours["head_root"], theirs["root"]) * our_cut,
            "our modifier": self._affinity(ours["modifier_root"], theirs["root"]) * our_cut,
            "their part": np.maximum(
                self._affinity(ours["root"], theirs["head_root"]), self._affinity(ours["root"], theirs["modifier_root"])
            )
            * their_cut,
        }

    def _affinity(self, ours: Ints, theirs: Ints) -> Floats:
        """From 0 for roots never seen together to 1 for inseparable ones, on a logarithmic scale."""
        affinity = np.zeros(len(ours), np.float32)
        some = np.flatnonzero((ours != 0) & (theirs != 0))
        owners = None if self.queries.rows is None else self.queries.rows[self.places[some]]
        affinity[some] = np.log1p(50 * self.habits.root_affinity(ours[some], theirs[some], owners)) / np.log1p(50)
        return affinity


def _sounds(terms: Terms, places: Ints) -> list[str]:
    distinct, inverse = np.unique(places, return_inverse=True)
    sounds: list[str] = np.array([_sound(terms.keys[place]) for place in distinct.tolist()], object)[inverse].tolist()
    return sounds


def _lengths(words: list[str]) -> Floats:
    return np.fromiter(map(len, words), np.float32, len(words)) + 1


def _dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """The product of each pair of rows, or 0 where a row is -1."""
    dots = np.zeros(len(left_rows), np.float32)
    present = np.flatnonzero((left_rows >= 0) & (right_rows >= 0))
    for start in range(0, len(present), _DOT_BLOCK):
        block = present[start : start + _DOT_BLOCK]
        dots[block] = np.vecdot(left[left_rows[block]], right[right_rows[block]])
    return dots
