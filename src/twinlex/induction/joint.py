"""One shared space from several views of each language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, cast

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.mapping import Pairs, normalise, whitened_fit

_AXES_TERMS = 8000
_BLOCK = 8192


def held(vectors: Floats) -> Floats:
    """Normalised, and in half the memory. Products with these come out in full precision."""
    return cast(Floats, normalise(vectors)[0].astype(np.float16))


@dataclass(frozen=True, eq=False)
class View:
    """Normalised vectors of both languages' terms, made in the same way."""

    sides: tuple[Floats, Floats]
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Joint:
    """Each view is mapped on its own. The results stand side by side, and their principal axes are kept."""

    views: Sequence[View]
    maps: list[tuple[Floats, Floats]]
    axes: Floats | None = None

    @classmethod
    def fit(cls, views: Sequence[View], pairs: Pairs, dim: int) -> Self:
        joint = cls(views, [whitened_fit(*view.sides, pairs, reweight=0.5) for view in views])
        rows = np.vstack([joint._side_by_side(side, slice(_AXES_TERMS)) for side in (0, 1)])
        axes = np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :dim]
        return cls(views, joint.maps, np.ascontiguousarray(axes))

    def vectors(self, side: int, size: int) -> Floats:
        assert self.axes is not None
        vectors = np.empty((size, self.axes.shape[1]), np.float32)
        for start in range(0, size, _BLOCK):
            block = slice(start, min(start + _BLOCK, size))
            vectors[block] = unit(self._side_by_side(side, block) @ self.axes)
        return vectors

    def _side_by_side(self, side: int, rows: slice) -> Floats:
        mapped = zip(self.views, self.maps, strict=True)
        return np.hstack([np.float32(view.weight) * unit(view.sides[side][rows] @ maps[side]) for view, maps in mapped])
