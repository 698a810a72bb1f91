"""How a language forms terms from parts, and how those parts translate."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from xxhash import xxh32_intdigest

from twinlex.arrays import Ints
from twinlex.lexicon.records import Records
from twinlex.lexicon.tables import SortedHashes
from twinlex.storage import Folder, FolderWriter

# The first letter of a key in a table of parts says what its value is.
MODIFIER = "m"
"""Translations as templates, each with its weight: "heat {}", "{} of wear", "wärme{}", "elektrisch~ {}"."""
HEAD = "h"
WORD = "w"
"""Translations of a head, or of a whole glossary term, each with its weight."""
JOINT = "j"
"""How a word of this language begins a compound, with weights: "arbeits" for "arbeit"."""
AGREEMENT = "a"
"""What an adjective ends in before this noun. It takes the place of the "~"."""

_LEVEL_BITS = 3
_LEVELS = (1 << _LEVEL_BITS) - 1
_MIX, _WIDE = 0x9E3779B97F4A7C15, (1 << 64) - 1


@dataclass(frozen=True, eq=False, repr=False)
class WordFormation:
    parts: Records
    attested: Ints
    """Rare words and word pairs of the text, as sorted hashes. The lowest bits hold the logarithm of the count."""

    def level(self, words: Sequence[str]) -> int:
        """0 if the text lacks this run of words, and else one more than the binary logarithm of its count."""
        mixed = 0
        for word in words:
            mixed = (mixed + xxh32_intdigest(word.encode("utf-8", "replace"))) * _MIX & _WIDE
        place = self._attested.place(mixed >> 32 & ~_LEVELS, _LEVELS)
        return 0 if place is None else self._attested.values[place] & _LEVELS

    def joined(self, other: Self) -> Self:
        """What both have learned. Weights add up, and of two agreements the first holds."""

        def combine(ours: Any, theirs: Any) -> object:
            return ours if isinstance(ours, str) else (Counter(dict(ours)) + Counter(dict(theirs))).most_common()

        return type(self)(self.parts.joined(other.parts, combine), merged_attestations([self.attested, other.attested]))

    def write(self, folder: FolderWriter) -> None:
        self.parts.write(folder.part("parts"))
        folder.array("attested", self.attested)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(Records.read(folder.part("parts")), folder.array("attested"))

    @cached_property
    def _attested(self) -> SortedHashes:
        return SortedHashes(self.attested)


def attestations(words: Sequence[str], runs: Ints, counts: Ints) -> Ints:
    """Entries for `WordFormation.attested`. Each row of `runs` holds positions in `words`."""
    hashes = np.array([xxh32_intdigest(word.encode()) for word in words], np.uint64)
    mixed = np.zeros(len(runs), np.uint64)
    for column in runs.T:
        mixed = (mixed + hashes[column]) * np.uint64(_MIX)
    levels = np.minimum(np.log2(counts).astype(np.uint32) + 1, _LEVELS)
    return np.asarray((mixed >> np.uint64(32 + _LEVEL_BITS) << np.uint64(_LEVEL_BITS)).astype(np.uint32) | levels)


def merged_attestations(tables: Sequence[Ints]) -> Ints:
    """Sorted, and each run once, with its highest level."""
    entries = np.sort(np.concatenate(tables))
    return np.asarray(entries[np.diff(entries >> _LEVEL_BITS, append=np.uint32(_WIDE >> 32)) != 0])
