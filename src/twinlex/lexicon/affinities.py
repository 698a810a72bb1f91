"""What the translations found so far say about one direction: which roots, suffixes and word classes go together."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lexicon.attributes import Attributes
from twinlex.lexicon.tables import Keys, Sums, pair_keys
from twinlex.mapping import Pairs
from twinlex.storage import Folder, FolderWriter

_STORED = ("roots", "suffixes", "word_classes")
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_PSEUDO_COUNT = 3
_ROOT_PSEUDO_COUNT = np.float32(0.5)
_WEAKEST_KEPT = 0.01


@dataclass(frozen=True, eq=False)
class Affinities:
    roots: Sums
    """From 0 to 1: how much of two roots' evidence, as words and as parts of compounds, points at each other."""
    suffixes: Sums
    word_classes: Sums
    """Pointwise mutual information, like `suffixes`."""
    own: Sums | None = None
    """Each source term's share of `roots`, which must not count as evidence for that term."""

    @classmethod
    def of(cls, source: Attributes, target: Attributes, pairs: Pairs) -> Self:
        left, right, weights = source[pairs.source], target[pairs.target], pairs.weight()
        cut = (left["head_root"] != 0) & (right["head_root"] != 0)
        shares = (weights * np.minimum(left["split_confidence"], right["split_confidence"]))[cut]
        ours, theirs = (
            np.concatenate([side["root"], side["modifier_root"][cut], side["head_root"][cut]]) for side in (left, right)
        )
        evidence = np.concatenate([weights, shares, shares])
        scale = np.sqrt(Sums.of(ours, evidence)[ours] * Sums.of(theirs, evidence)[theirs]) + _ROOT_PSEUDO_COUNT
        owners = np.concatenate([pairs.source, pairs.source[cut], pairs.source[cut]])
        keys = pair_keys(ours, theirs)
        return cls(
            Sums.of(keys, evidence / scale),
            _mutual_information(left["suffix"], right["suffix"], weights),
            _mutual_information(left["word_class"], right["word_class"], weights),
            Sums.of(_owned(keys, owners), evidence / scale),
        )

    def root_affinity(self, ours: Ints, theirs: Ints, owners: Ints | None) -> Floats:
        keys = pair_keys(ours, theirs)
        affinity = self.roots[keys].astype(np.float32)
        if self.own is not None and owners is not None:
            some = np.flatnonzero(affinity)
            affinity[some] = np.maximum(affinity[some] - self.own[_owned(keys[some], owners[some])], 0)
        return affinity

    def kept(self) -> Self:
        """What words outside the vocabulary need."""
        strong = self.roots.values >= _WEAKEST_KEPT
        return replace(self, roots=Sums(self.roots.keys[strong], self.roots.values[strong]), own=None)

    def write(self, folder: FolderWriter) -> None:
        for name in _STORED:
            folder.array(f"{name}-keys", getattr(self, name).keys)
            folder.array(f"{name}-values", getattr(self, name).values.astype(np.float16))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(*(Sums(folder.array(f"{name}-keys"), folder.array(f"{name}-values")) for name in _STORED))


def _owned(keys: Keys, owners: Ints) -> Keys:
    return np.asarray(keys ^ (owners.astype(np.uint64) + np.uint64(1)) * _SCRAMBLE)


def _mutual_information(left: Ints, right: Ints, weights: Floats) -> Sums:
    """For every combination of the values that occur, so that one that never does is known to be rare."""
    lefts, rights = Sums.of(left, weights), Sums.of(right, weights)
    keys = pair_keys(lefts.keys[:, None], rights.keys).ravel()
    expected = np.outer(lefts.values, rights.values).ravel() / max(weights.sum(), 1e-9)
    seen = Sums.of(pair_keys(left, right), weights)[keys]
    return Sums(keys, np.log((seen + _PSEUDO_COUNT) / (expected + _PSEUDO_COUNT)).astype(np.float32))
