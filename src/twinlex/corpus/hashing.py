"""A compiled table that numbers 64-bit keys in the order in which they first appear."""

import numpy as np
from numpy.typing import NDArray

from twinlex.native.jit import kernel
from twinlex.native.memory import AHEAD, prefetch

Hashes = NDArray[np.uint64]


@kernel
def mix(value: np.uint64) -> np.uint64:
    """A one-to-one scramble (the finaliser of SplitMix64). Only 0 gives 0."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@kernel
def hash_run(tokens: NDArray[np.uint32], start: int, length: int) -> np.uint64:
    state = np.uint64(length) << np.uint64(32)
    for at in range(start, start + length):
        state = mix(state ^ np.uint64(tokens[at]))
    return max(state, np.uint64(1))


class Numbering:
    """Keys must be well mixed and never 0."""

    def __init__(self) -> None:
        self.size = 0
        self.slots = np.zeros((1 << 12, 2), np.uint64)
        """Each holds a key and its number, or zeros."""

    def number(self, keys: Hashes) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        """The number of each key, and the places in `keys` where new ones first stand."""
        numbers, firsts = np.empty(len(keys), np.uint32), np.empty(len(keys), np.int64)
        known, done = self.size, 0
        while True:
            done, self.size = _number(keys, done, self.slots, self.size, numbers, firsts[self.size - known :])
            if done == len(keys):
                return numbers, firsts[: self.size - known]
            larger = np.zeros((2 * len(self.slots), 2), np.uint64)
            _move(self.slots, larger)
            self.slots = larger


@kernel
def slot_of(slots: Hashes, key: np.uint64) -> np.uint64:
    """Where `key` is, or the free slot where it belongs."""
    mask = np.uint64(len(slots) - 1)
    at = key & mask
    while slots[at, 0] != key and slots[at, 0] != 0:
        at = (at + np.uint64(1)) & mask
    return at


@kernel
def _number(
    keys: Hashes, start: int, slots: Hashes, size: int, numbers: NDArray[np.uint32], firsts: NDArray[np.int64]
) -> tuple[int, int]:
    """Stops early when the table is half full."""
    known = size
    for place in range(start, len(keys)):
        prefetch(slots, keys[min(place + AHEAD, len(keys) - 1)] & np.uint64(len(slots) - 1))
        at = slot_of(slots, keys[place])
        if slots[at, 0] == 0:
            if 2 * size >= len(slots):
                return place, size
            slots[at, 0], slots[at, 1] = keys[place], size
            firsts[size - known] = place
            size += 1
        numbers[place] = slots[at, 1]
    return len(keys), size


@kernel
def _move(slots: Hashes, larger: Hashes) -> None:
    for old in range(len(slots)):
        if slots[old, 0] != 0:
            at = slot_of(larger, slots[old, 0])
            larger[at, 0], larger[at, 1] = slots[old, 0], slots[old, 1]
