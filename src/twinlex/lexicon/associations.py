"""Which terms of one language belong to the same subjects.

Only sums over the whole text are kept, and a pair only if two documents have it, so no document can be read back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.storage import Folder, FolderWriter

PROFILE = np.dtype(
    [
        ("passages", "u1"),  # In how many passages the term stands, by `encoded`.
        # Shares, in 255ths.
        ("repeated", "u1"),  # Of its passages, those that have it twice: they are about it.
        ("titled", "u1"),  # Of its passages, those where it is in a document's first sentence.
        ("instrumental", "u1"),  # Of its places, those after "using", "mittels" and the like.
        ("whole", "u1"),  # Of its places, those where it begins and ends a phrase. 0 for what is no term.
    ]
)
SHARES = ("repeated", "titled", "instrumental", "whole")
_BYTE = 255
_STEPS_PER_DOUBLING, _DOUBLINGS_BELOW_ONE = 10, 6
_COUNTS = np.append(0, np.exp2(np.arange(1, _BYTE + 1) / _STEPS_PER_DOUBLING - _DOUBLINGS_BELOW_ONE)).astype(np.float32)


class LongForm(NamedTuple):
    """An abbreviation and one thing that it stands for."""

    short: str
    key: str
    label: str
    documents: int
    """How many define it so."""


@dataclass(frozen=True, eq=False, repr=False)
class Associations:
    bounds: Ints
    links: NDArray[np.uint32]
    """Those of row i are `links[bounds[i]:bounds[i + 1]]`: a row, then a byte for the passages that hold both."""
    profiles: NDArray[Any]
    total: float
    """Passages in all. Those of a long document count less than one each."""
    long_forms: Sequence[LongForm]
    """The most often defined first."""
    weights: dict[str, dict[str, float]]
    """Of each feature, for each ranker."""

    @classmethod
    def of(
        cls,
        pairs: tuple[Ints, Ints, Floats],
        passages: Floats,
        shares: dict[str, Floats],
        total: float,
        long_forms: Sequence[LongForm],
        weights: dict[str, dict[str, float]],
    ) -> Self:
        """`pairs` holds sources, targets and their shared passages."""
        profiles = np.zeros(len(passages), PROFILE)
        profiles["passages"] = encoded(passages)
        for name in SHARES:
            profiles[name] = np.rint(np.clip(shares[name], 0, 1) * _BYTE)
        sources, targets, together = pairs
        bounds, links = _grouped(sources, targets.astype(np.uint32) << 8 | encoded(together), len(passages))
        return cls(bounds, links, profiles, total, long_forms, weights)

    @cached_property
    def passages(self) -> Floats:
        return np.asarray(_COUNTS[self.profiles["passages"]])

    def definitions(self, name: str) -> Sequence[LongForm]:
        """Of an abbreviation as it is written, or of a long form's key."""
        return self._definitions.get(name, ())

    def share(self, name: str, rows: Ints | slice) -> Floats:
        return np.asarray(self.profiles[name][rows] / np.float32(_BYTE), np.float32)

    def linked(self, rows: Ints, weights: Floats) -> tuple[Ints, Floats]:
        """The associates of the rows, repeats included, each with the passages it shares times that row's weight."""
        starts = self.bounds[rows].astype(np.int64)
        sizes = self.bounds[rows + 1] - starts
        ends = sizes.cumsum()
        links = self.links.take((starts - ends + sizes).repeat(sizes) + np.arange(ends[-1] if len(ends) else 0))
        return (links >> 8).astype(np.int64), _COUNTS.take(links & _BYTE) * weights.repeat(sizes)

    def take(self, rows: Ints) -> Self:
        """With only these terms, in this order."""
        places = np.full(len(self.profiles), -1, np.int64)
        places[rows] = np.arange(len(rows))
        sources, targets, _ = self._pairs()
        sources, targets = places[sources], places[targets]
        kept = (sources >= 0) & (targets >= 0)
        moved = targets[kept] << 8 | self.links[kept] & _BYTE
        bounds, links = _grouped(sources[kept], moved, len(rows))
        return replace(self, bounds=bounds, links=links, profiles=self.profiles[rows])

    def pruned(self, most: int) -> Self:
        """With at most so many links, of four bytes each. Every term gives up the same share of its `quota`."""
        sources, targets, together = self._pairs()
        surprise = significance(together, self.passages[sources] * self.passages[targets] / self.total)
        order = np.lexsort((-surprise, sources))
        used = (np.arange(len(order)) - self.bounds[sources] + 1) / quota(self.passages)[sources]
        kept = np.sort(order[np.argsort(used, kind="stable")[:most]])
        bounds, links = _grouped(sources[kept], self.links[kept], len(self.profiles))
        return replace(self, bounds=bounds, links=links)

    def joined(self, rows: Ints, other: Self, other_rows: Ints, size: int) -> Self:
        """Those of both texts. The terms of each went to `rows` and `other_rows` of a vocabulary of `size`."""
        keys, counts = [], []
        for one, places in ((self, rows.astype(np.int64)), (other, other_rows.astype(np.int64))):
            sources, targets, together = one._pairs()
            keys.append(places[sources] * size + places[targets])
            counts.append(together)
        distinct, where = np.unique(np.concatenate(keys), return_inverse=True)
        sources, targets = np.divmod(distinct, size)
        apart = sources != targets
        pairs = sources[apart], targets[apart], np.bincount(where, np.concatenate(counts))[apart].astype(np.float32)

        def summed(ours: Floats, theirs: Floats) -> Floats:
            return (np.bincount(rows, ours, size) + np.bincount(other_rows, theirs, size)).astype(np.float32)

        passages, every = summed(self.passages, other.passages), slice(None)
        shares = {
            name: summed(*(one.share(name, every) * one.passages for one in (self, other)))
            / np.maximum(passages, _COUNTS[1])
            for name in SHARES
        }
        # The new text's own sense of an abbreviation goes before the base's.
        redefined = {form.short for form in other.long_forms}
        forms = [*other.long_forms, *(form for form in self.long_forms if form.short not in redefined)]
        return self.of(pairs, passages, shares, self.total + other.total, forms, other.weights)

    def write(self, folder: FolderWriter) -> None:
        folder.meta["total"] = self.total
        for name in ("bounds", "links", "profiles"):
            folder.array(name, getattr(self, name))
        folder.json("long-forms", self.long_forms)
        folder.json("weights", self.weights)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        bounds, links, profiles = (np.asarray(folder.array(name)) for name in ("bounds", "links", "profiles"))
        forms = list(map(LongForm._make, folder.json("long-forms")))
        return cls(bounds, links, profiles, folder.meta["total"], forms, folder.json("weights"))

    @cached_property
    def _definitions(self) -> dict[str, list[LongForm]]:
        found: dict[str, list[LongForm]] = {}
        for form in self.long_forms:
            for name in (form.short, form.key):
                found.setdefault(name, []).append(form)
        return found

    def _pairs(self) -> tuple[Ints, Ints, Floats]:
        sources = np.repeat(np.arange(len(self.profiles)), np.diff(self.bounds))
        return sources, self.links >> 8, _COUNTS[self.links & _BYTE]


def significance(together: Any, expected: Any) -> Any:
    """Half the log-likelihood ratio of Poisson counts, for numbers or arrays."""
    return together * np.log(together / expected) - together + expected


def quota(passages: Floats) -> Ints:
    """How many associates a term deserves. A common one has more subjects."""
    per_root, most = 8, 800
    return np.asarray(np.clip(per_root * np.sqrt(passages), 1, most), np.int64)


def encoded(counts: Floats) -> NDArray[np.uint8]:
    """A byte on a logarithmic scale, exact to 4% from a sixtieth to 700,000. Only none gives 0."""
    steps = (np.log2(np.maximum(counts, _COUNTS[1])) + _DOUBLINGS_BELOW_ONE) * _STEPS_PER_DOUBLING
    return np.where(counts > 0, np.rint(np.minimum(steps, _BYTE)), 0).astype(np.uint8)


def _grouped(sources: Ints, links: Ints, size: int) -> tuple[Ints, NDArray[np.uint32]]:
    bounds = np.append(0, np.cumsum(np.bincount(sources, minlength=size)))
    return bounds.astype(np.int32), links[np.argsort(sources, kind="stable")].astype(np.uint32)
