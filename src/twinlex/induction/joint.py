"""One shared space from several views of each language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.mapping import Pairs, whitened_fit
from twinlex.native.threads import map_threads

_AXES_TERMS = 8000
_BLOCK = 2048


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
    def fit(cls, views: Sequence[View], pairs: Pairs, dim: int, threads: int) -> Self:
        def maps(view: View) -> tuple[Floats, Floats]:
            """Each paired row is widened once, and not for each product."""
            (left, sources), (right, targets) = (
                np.unique(one, return_inverse=True) for one in (pairs.source, pairs.target)
            )
            first, second = view.sides[0][left].astype(np.float32), view.sides[1][right].astype(np.float32)
            return whitened_fit(first, second, Pairs(sources, targets, pairs.weights), reweight=0.5)

        joint = cls(views, map_threads(maps, views, threads))

        def moments(side: int) -> Floats:
            rows = joint._side_by_side(side, slice(_AXES_TERMS))
            return rows.T @ rows

        axes = np.linalg.eigh(np.add(*map_threads(moments, (0, 1), threads)))[1][:, ::-1][:, :dim]
        return cls(views, joint.maps, np.ascontiguousarray(axes))

    def vectors(self, side: int, size: int, threads: int) -> Floats:
        assert self.axes is not None
        axes, vectors = self.axes, np.empty((size, self.axes.shape[1]), np.float32)

        def fill(start: int) -> None:
            block = slice(start, min(start + _BLOCK, size))
            vectors[block] = unit(self._side_by_side(side, block) @ axes)

        map_threads(fill, range(0, size, _BLOCK), threads)
        return vectors

    def _side_by_side(self, side: int, rows: slice) -> Floats:
        mapped = zip(self.views, self.maps, strict=True)
        return np.hstack([np.float32(view.weight) * unit(view.sides[side][rows] @ maps[side]) for view, maps in mapped])
