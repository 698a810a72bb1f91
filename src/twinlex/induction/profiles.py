"""Comparing terms by their unreduced contexts, translated word by word. This keeps what an SVD rounds off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, kron

from twinlex.arrays import Floats, Ints
from twinlex.mapping import Pairs
from twinlex.native.jit import kernel
from twinlex.native.memory import prefetch
from twinlex.ranker.features import Features

_LEAST_CONFIDENCE = 0.15
_LENGTH_OF_NOISE = np.float32(0.05)
_PER_COSINE = np.float32(0.58)
_ONE = (1 << 16) - 1
_ENTRIES_IN_A_LINE = 16

Entries = NDArray[np.uint16]


@dataclass(frozen=True, eq=False)
class SparseRows:
    """Values from 0 to 1 in fewer than 65,536 columns, in half the memory of a `csr_array`."""

    bounds: NDArray[np.int64]
    entries: Entries
    """A line for each: its column, and its value in 65,535ths."""
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        entries = np.empty((matrix.nnz, 2), np.uint16)
        entries[:, 0], entries[:, 1] = matrix.indices, np.rint(np.minimum(matrix.data, 1) * _ONE)
        return cls(matrix.indptr.astype(np.int64), entries, matrix.shape[1])

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        sizes = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
        return cls(np.cumsum(sizes), np.concatenate([part.entries for part in parts]), parts[0].width)

    def matrix(self) -> csr_array:
        columns, values = self.entries[:, 0].astype(np.int32), self.entries[:, 1] / np.float32(_ONE)
        return csr_array((values, columns, self.bounds), (len(self.bounds) - 1, self.width))


@dataclass(frozen=True, eq=False)
class Profiles:
    """One language's contexts."""

    matrices: dict[str, SparseRows]
    columns: Ints
    """The context column of each term that is a single atom, or -1."""
    width: int

    @classmethod
    def empty(cls) -> Self:
        matrices = {name: SparseRows.of(csr_array((0, width))) for name, width in (("topic", 1), ("grammar", 2))}
        return cls(matrices, np.zeros(0, np.int64), 1)


@dataclass(frozen=True, eq=False)
class _Translatable:
    """One language's side of a profile."""

    rows: SparseRows
    table: csr_array
    """How surely each of its columns translates to each of the other language's."""
    lengths: Floats
    """Of each row, as far as it can be translated."""

    @classmethod
    def of(cls, rows: SparseRows, table: csr_array, size: int) -> Self:
        table = kron(eye_array(rows.width // table.shape[0], dtype=np.float32), table, format="csr")
        weights = table.sum(axis=1).astype(np.float32)
        return cls(rows, table, _lengths(rows.bounds[: size + 1], rows.entries, weights) / np.float32(_ONE))


@dataclass(frozen=True, eq=False)
class SharedProfiles:
    """Cosines as if both languages' contexts had a column for each pair of atoms that translate each other."""

    sides: dict[str, tuple[_Translatable, _Translatable]]

    @classmethod
    def of(cls, sides: Sequence[Profiles], pairs: Pairs, size: int) -> Self:
        first, second = sides
        left, right = first.columns[pairs.source], second.columns[pairs.target]
        usable = (left >= 0) & (right >= 0) & (pairs.weight() > _LEAST_CONFIDENCE)
        table = csr_array((pairs.weight()[usable], (left[usable], right[usable])), (first.width, second.width))
        table = table.minimum(1)
        return cls(
            {
                name: (_Translatable.of(rows, table, size), _Translatable.of(second.matrices[name], table.T, size))
                for name, rows in first.matrices.items()
            }
        )

    def estimates(self, cosines: Floats) -> Features:
        """What the features usually are at these cosines."""
        return {f"{name} profile": _PER_COSINE * np.maximum(cosines, 0) for name in self.sides}

    def features(self, side: int, sources: Ints, targets: Ints, cosines: Floats) -> Features:
        found = self.estimates(cosines)
        for name, both in self.sides.items():
            ours, theirs = both[side], both[1 - side]
            table = ours.table.indptr.astype(np.int32), ours.table.indices.astype(np.int32), ours.table.data
            left, right = ((one.rows.bounds, one.rows.entries) for one in (ours, theirs))
            dots = _dots(left, sources, table, right, targets, theirs.rows.width) / np.float32(_ONE**2)
            lengths = ours.lengths[sources], theirs.lengths[targets]
            shared = np.sqrt(dots / (lengths[0] + _LENGTH_OF_NOISE) / (lengths[1] + _LENGTH_OF_NOISE))
            absent = np.minimum(*lengths) == 0  # As for a base model's terms.
            found[f"{name} profile"] = np.where(absent, found[f"{name} profile"], shared)
        return found


@kernel
def _lengths(bounds: Ints, entries: Entries, weights: Floats) -> Floats:
    lengths = np.empty(len(bounds) - 1, np.float32)
    for row in range(len(lengths)):
        line, total = entries[bounds[row] : bounds[row + 1]], np.float32(0)
        for at in range(len(line)):
            total += weights[line[at, 0]] * np.float32(line[at, 1]) * np.float32(line[at, 1])
        lengths[row] = np.sqrt(total)
    return lengths


@kernel
def _dots(
    left: tuple[Ints, Entries],
    sources: Ints,
    table: tuple[Ints, Ints, Floats],
    right: tuple[Ints, Entries],
    targets: Ints,
    width: int,
) -> Floats:
    """Pairs with the same source follow each other, so each source row is translated once. Integers add up fastest."""
    bounds, columns, chances = table
    dots, translated = np.zeros(len(sources), np.float32), np.zeros(width, np.uint32)
    for pair, source in enumerate(sources):
        if pair == 0 or source != sources[pair - 1]:
            translated[:] = 0
            for entry in range(left[0][source], left[0][source + 1]):
                column, value = left[1][entry, 0], np.float32(left[1][entry, 1])
                for at in range(np.uint32(bounds[column]), np.uint32(bounds[column + 1])):
                    translated[np.uint32(columns[at])] += np.uint32(chances[at] * value + np.float32(0.5))
        coming = targets[min(pair + 1, len(targets) - 1)]
        for entry in range(right[0][coming], right[0][coming + 1], _ENTRIES_IN_A_LINE):
            prefetch(right[1], entry)
        total = np.uint64(0)
        for entry in range(np.uint64(right[0][targets[pair]]), np.uint64(right[0][targets[pair] + 1])):
            total += np.uint64(translated[right[1][entry, 0]]) * np.uint64(right[1][entry, 1])
        dots[pair] = total
    return dots
