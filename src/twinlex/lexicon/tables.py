"""Look-up tables on sorted arrays, which answer a whole array of keys at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints

Keys = NDArray[np.uint64]


def pair_keys(left: Ints, right: Ints) -> Keys:
    return np.asarray(left.astype(np.uint64) << np.uint64(32) | right.astype(np.uint64))


@dataclass(frozen=True, eq=False)
class Groups:
    """Several values for each key, in a chosen order."""

    keys: NDArray[Any]
    values: Ints

    @classmethod
    def of(cls, keys: Ints, values: Ints | None = None) -> Self:
        """Without `values`, the positions of the keys."""
        order = np.argsort(keys, kind="stable")
        return cls(keys[order], order if values is None else values[order])

    def first(self, keys: Ints, count: int, missing: int = -1) -> NDArray[np.int64]:
        """Each key's first values along a new last axis, filled up with `missing`. The key 0 has none."""
        if not len(self.keys):
            return np.full((*keys.shape, count), missing)
        places = np.searchsorted(self.keys, keys.astype(self.keys.dtype))[..., None] + np.arange(count)
        inside = np.minimum(places, len(self.keys) - 1)
        found = (places == inside) & (self.keys[inside] == keys[..., None]) & (keys[..., None] != 0)
        return np.where(found, self.values[inside].astype(np.int64), missing)


@dataclass(frozen=True, eq=False)
class Sums:
    """A number for each key, and 0 for any other."""

    keys: Keys
    values: Floats

    @classmethod
    def of(cls, keys: Ints, values: Floats) -> Self:
        distinct, places = np.unique(keys.astype(np.uint64), return_inverse=True)
        return cls(distinct, np.bincount(places, values, len(distinct)).astype(np.float32))

    def __getitem__(self, keys: Ints) -> Floats:
        if not len(self.keys):
            return np.zeros(keys.shape, np.float32)
        wide = keys.astype(np.uint64, copy=False)
        places = np.minimum(np.searchsorted(self.keys, wide), len(self.keys) - 1)
        return np.where(self.keys[places] == wide, self.values[places], np.float32(0))

    @property
    def left(self) -> Ints:
        """Of keys made by `pair_keys`."""
        return (self.keys >> np.uint64(32)).astype(np.uint32)

    @property
    def right(self) -> Ints:
        return self.keys.astype(np.uint32)

    @cached_property
    def partners(self) -> Groups:
        """For each left half of a key, the right halves, largest number first."""
        order = np.argsort(-self.values, kind="stable")
        return Groups.of(self.left[order], self.right[order])
