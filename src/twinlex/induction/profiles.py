"""Comparing terms by their unreduced contexts, translated word by word. This keeps what an SVD rounds off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array, kron

from twinlex.arrays import Floats, Ints
from twinlex.mapping import Pairs
from twinlex.native.jit import kernel
from twinlex.ranker.features import Features

_LEAST_CONFIDENCE = 0.15
_LENGTH_OF_NOISE = np.float32(0.05)
_PER_COSINE = np.float32(0.58)


@dataclass(frozen=True, eq=False)
class Profiles:
    """One language's contexts."""

    matrices: dict[str, csr_array]
    columns: Ints
    """The context column of each term that is a single atom, or -1."""
    width: int

    @classmethod
    def empty(cls) -> Self:
        return cls(
            {"topic": csr_array((0, 1), dtype=np.float32), "grammar": csr_array((0, 2), dtype=np.float32)},
            np.zeros(0, np.int64),
            1,
        )


@dataclass(frozen=True, eq=False)
class SharedProfiles:
    """Both languages' contexts in the same columns: one for each pair of atoms that translate each other."""

    matrices: dict[str, tuple[csr_array, csr_array]]

    @classmethod
    def of(cls, sides: Sequence[Profiles], pairs: Pairs, size: int | None) -> Self:
        left, right = sides[0].columns[pairs.source], sides[1].columns[pairs.target]
        usable = (left >= 0) & (right >= 0) & (pairs.weight() > _LEAST_CONFIDENCE)
        table = csr_array(
            (pairs.weight()[usable], (left[usable], right[usable])), (sides[0].width, sides[1].width)
        ).tocoo()
        strengths, places = np.sqrt(np.minimum(table.data, 1)), np.arange(table.nnz, dtype=np.int32)

        def shared(side: Profiles, name: str, columns: Ints) -> csr_array:
            selection = csr_array((strengths, (columns.astype(np.int32), places)), (side.width, table.nnz))
            blocks = eye_array(side.matrices[name].shape[1] // side.width, dtype=np.float32)
            rows = side.matrices[name][:size] @ kron(blocks, selection, format="csr")
            lengths = np.sqrt(rows.power(2).sum(axis=1)) + _LENGTH_OF_NOISE
            rows.data /= np.repeat(lengths, np.diff(rows.indptr))
            return rows

        return cls(
            {name: (shared(sides[0], name, table.row), shared(sides[1], name, table.col)) for name in sides[0].matrices}
        )

    def estimates(self, cosines: Floats) -> Features:
        """What the features usually are at these cosines."""
        return {f"{name} profile": _PER_COSINE * np.maximum(cosines, 0) for name in self.matrices}

    def features(self, side: int, sources: Ints, targets: Ints, cosines: Floats) -> Features:
        found = self.estimates(cosines)
        for name, matrices in self.matrices.items():
            left, right = ((one.indptr, one.indices, one.data) for one in (matrices[side], matrices[1 - side]))
            dots = np.sqrt(_dots(left, sources, right, targets, matrices[0].shape[1]))
            absent = (left[0][sources] == left[0][sources + 1]) | (right[0][targets] == right[0][targets + 1])
            found[f"{name} profile"] = np.where(absent, found[f"{name} profile"], dots)  # As for a base model's terms.
        return found


@kernel
def _dots(
    left: tuple[Ints, Ints, Floats], sources: Ints, right: tuple[Ints, Ints, Floats], targets: Ints, width: int
) -> Floats:
    """Pairs with the same source follow each other, so each source row is spread out once."""
    dots, dense = np.zeros(len(sources), np.float32), np.zeros(width, np.float32)
    for pair, source in enumerate(sources):
        if pair == 0 or source != sources[pair - 1]:
            dense[:] = 0
            for entry in range(left[0][source], left[0][source + 1]):
                dense[left[1][entry]] = left[2][entry]
        start, end = right[0][targets[pair]], right[0][targets[pair] + 1]
        columns, values, total = right[1][start:end], right[2][start:end], np.float32(0)
        for entry in range(len(columns)):
            total += dense[np.uint32(columns[entry])] * values[entry]
        dots[pair] = total
    return dots
