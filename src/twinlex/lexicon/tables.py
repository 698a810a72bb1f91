"""Look-up tables on sorted arrays, which answer a whole array of keys at once."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints

Keys = NDArray[np.uint64]
_BUCKET_BITS = 13


def pair_keys(left: Ints, right: Ints) -> Keys:
    return np.asarray(left.astype(np.uint64) << np.uint64(32) | right.astype(np.uint64))


class SortedHashes:
    """Finds one at a time. Hashes spread evenly, so their first bits tell where to look."""

    def __init__(self, hashes: Ints) -> None:
        self.values = hashes.data  # Indexing this is ten times as quick as indexing the array.
        self._shift = 8 * hashes.itemsize - _BUCKET_BITS
        firsts = np.arange(1 << _BUCKET_BITS, dtype=hashes.dtype) << hashes.dtype.type(self._shift)
        self._bounds = np.append(hashes.searchsorted(firsts), len(hashes)).astype(np.uint32).data

    def place(self, hashed: int, within: int = 0) -> int | None:
        """Of the first from `hashed` to `hashed + within`, which must have the same first bits."""
        bucket = hashed >> self._shift
        end = self._bounds[bucket + 1]
        place = bisect_left(self.values, hashed, self._bounds[bucket], end)
        return place if place < end and self.values[place] - hashed <= within else None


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

    def of_key(self, key: int, count: int) -> list[int]:
        """One key's first values."""
        keys = self.keys.data
        start = bisect_left(keys, key)
        return [self.values.item(at) for at in range(start, min(start + count, len(keys))) if keys[at] == key != 0]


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

    def of_left(self, left: int) -> dict[int, float]:
        """The number of each right half that makes a key with this left one."""
        start, end = (bisect_left(self.keys.data, half << 32) for half in (left, left + 1))
        return dict(zip(self.keys[start:end].astype(np.uint32).tolist(), self.values[start:end].tolist(), strict=True))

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
