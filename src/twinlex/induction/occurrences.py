"""Where terms stand in a text: an even sample of each term's places, so that memory follows the vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.corpus import EncodedText
from twinlex.corpus.hashing import Hashes, Numbering, hash_run, slot_of
from twinlex.corpus.spool import blocks
from twinlex.native.jit import kernel

Offsets = NDArray[np.int64]

_MOST_PER_TERM = 4000
_MOST_IN_ALL = 30_000_000


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Term i is `lengths[i]` tokens long and starts at each of `places[starts[i]:ends[i]]`."""

    places: Offsets
    starts: Offsets
    ends: Offsets
    lengths: Offsets

    @classmethod
    def of(cls, text: EncodedText, keys: Sequence[str], counts: Ints) -> Self:
        most = _MOST_PER_TERM
        while np.minimum(counts, most).sum() > _MOST_IN_ALL and most > 10:
            most = most * 3 // 4
        steps = (np.maximum(counts, 1) - 1) // most + 1
        bounds = np.concatenate([[0], np.cumsum(-(-counts // steps))])
        lengths = _lengths(keys)
        places, seen = _find(text, keys, lengths, steps, bounds)
        return cls(places, bounds[:-1], np.minimum(bounds[:-1] - (-seen // steps), bounds[1:]), lengths)

    @staticmethod
    def count(text: EncodedText, keys: Sequence[str]) -> dict[str, int]:
        _, seen = _find(text, keys, _lengths(keys), np.ones(len(keys), np.int64), np.zeros(len(keys) + 1, np.int64))
        return dict(zip(keys, seen.tolist(), strict=True))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, terms: Ints | slice) -> Self:
        return type(self)(self.places, self.starts[terms], self.ends[terms], self.lengths[terms])

    def sample(self, term: int, most: int) -> Offsets:
        places = self.places[self.starts[term] : self.ends[term]]
        return places[:: max(1, len(places) // most)]

    def share_beside(self, tokens: NDArray[np.uint32], marked: NDArray[np.bool_], *, before: bool) -> Floats:
        """For each term, how often the token just before it, or just after, is a marked one."""
        return _share_beside(tokens, marked, before, self.places, self.starts, self.ends, self.lengths)


def _find(
    text: EncodedText, keys: Sequence[str], lengths: Offsets, steps: Ints, bounds: Offsets
) -> tuple[Offsets, Offsets]:
    """Every `steps[i]`-th place of key i, as far as `bounds` leaves room, and the count of each key."""
    rows = text.vocabulary.rows
    runs = np.fromiter(map(rows.__getitem__, " ".join(keys).split(" ")), np.uint32, lengths.sum())
    starts = np.cumsum(lengths) - lengths
    longest, continues = np.zeros(len(rows), np.int64), np.zeros(len(rows), bool)
    np.maximum.at(longest, runs[starts], lengths)
    continues[np.delete(runs, starts)] = True
    known = Numbering()
    known.number(_hashes(runs, starts, lengths))
    places, seen = np.zeros(bounds[-1], np.int64), np.zeros(len(keys), np.int64)
    for _, offsets in blocks(text.tokens, text.sentences):
        _collect(text.tokens, offsets, longest, continues, known.slots, steps, bounds, seen, places)
    return places, seen


def _lengths(keys: Sequence[str]) -> Offsets:
    return np.array([key.count(" ") + 1 for key in keys], np.int64)


@kernel
def _hashes(runs: NDArray[np.uint32], starts: Offsets, lengths: Offsets) -> Hashes:
    hashes = np.empty(len(starts), np.uint64)
    for key, start in enumerate(starts):
        hashes[key] = hash_run(runs, start, lengths[key])
    return hashes


@kernel
def _collect(
    tokens: NDArray[np.uint32],
    offsets: Offsets,
    longest: Offsets,
    continues: NDArray[np.bool_],
    known: Hashes,
    steps: Ints,
    bounds: Offsets,
    seen: Offsets,
    places: Offsets,
) -> None:
    for sentence in range(len(offsets) - 1):
        end = offsets[sentence + 1]
        for at in range(offsets[sentence], end):
            for length in range(1, min(longest[tokens[at]], end - at) + 1):
                if length > 1 and not continues[tokens[at + length - 1]]:
                    break
                slot = slot_of(known, hash_run(tokens, at, length))
                if known[slot, 0]:
                    term = np.int64(known[slot, 1])
                    place = bounds[term] + seen[term] // steps[term]
                    if seen[term] % steps[term] == 0 and place < bounds[term + 1]:
                        places[place] = at
                    seen[term] += 1


@kernel
def _share_beside(
    tokens: NDArray[np.uint32],
    marked: NDArray[np.bool_],
    before: bool,
    places: Offsets,
    starts: Offsets,
    ends: Offsets,
    lengths: Offsets,
) -> Floats:
    shares = np.zeros(len(starts), np.float32)
    for term in range(len(starts)):
        for place in places[starts[term] : ends[term]]:
            at = place - 1 if before else place + lengths[term]
            shares[term] += 0 <= at < len(tokens) and marked[tokens[at]]
        shares[term] /= max(1, ends[term] - starts[term])
    return shares
