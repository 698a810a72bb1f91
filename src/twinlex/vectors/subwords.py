"""Character n-grams, which give a vector to words that the text did not have."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.storage import Folder, FolderWriter

SHORTEST, LONGEST = 3, 6
Keys = NDArray[np.uint64]


@dataclass(frozen=True, eq=False, repr=False)
class Subwords:
    """Each n-gram has a row of its own, so an unknown one adds nothing, where a hashed table would add noise."""

    keys: Keys
    """The n-grams' 64-bit hashes, ascending."""
    matrix: Floats

    def vector(self, word: str) -> Floats | None:
        """The mean over the known n-grams of a word, spelled as a vocabulary key. None if there are none."""
        rows = find_keys(self.keys, ngrams([word])[1])
        return self.matrix[rows[rows >= 0]].mean(axis=0) if (rows >= 0).any() else None

    def write(self, folder: FolderWriter) -> None:
        folder.array("keys", self.keys)
        folder.array("matrix", self.matrix)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(folder.array("keys"), folder.array("matrix"))


def ngrams(words: Sequence[str]) -> tuple[Ints, Keys]:
    """For every n-gram of every "<word>", in the words' order: the position of its word, and its hash."""
    marked = "".join(f"<{word}>" for word in words) + " " * LONGEST
    letters = np.frombuffer(marked.encode("utf-32-le", "surrogatepass"), np.uint32)
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 2
    owners = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    room = np.cumsum(lengths)[owners] - np.arange(len(owners))
    hashes = np.zeros((len(owners), LONGEST), np.uint64)
    running = np.ones(len(owners), np.uint64)
    for last in range(LONGEST):
        running = (running ^ letters[last : last + len(owners)]) * np.uint64(0x9E3779B97F4A7C15)
        hashes[:, last] = running = running ^ running >> np.uint64(29)
    fits = room[:, None] >= np.arange(SHORTEST, LONGEST + 1)
    return np.repeat(owners, fits.sum(axis=1)), hashes[:, SHORTEST - 1 :][fits]


def find_keys(known: Keys, keys: Keys) -> Ints:
    """The position of each key among the ascending `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    rows = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[rows] == keys, rows, -1)
