"""The kernel that keeps the best scores of every row and column of a tile."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.jit import kernel
from twinlex.neighbors.lanes import INT, Lanes

SCAN = 64
"""Scores are scanned this many at a time, so tiles and floors are padded to a multiple of it."""
LIST = 16
"""Lists are padded to a multiple of this, and take a new entry without a branch."""

Lists = tuple[NDArray[np.int32], Floats, Floats, int]
"""Rows, their scores, the score that a new entry must beat, and how many entries count."""


@intrinsic  # type: ignore[untyped-decorator]
def _contenders(_: Any, tile: Any, at: Any, floor: Any, floors: Any, floors_at: Any) -> Any:
    """A bit for each score that is above `floor`, and one for each that is above its own entry of `floors`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = Lanes(context, builder, signature, arguments, SCAN)
        scores, limits = lanes.load(0, arguments[1]), (lanes.splat(arguments[2]), lanes.load(3, arguments[4]))
        masks = [builder.bitcast(builder.fcmp_ordered(">", scores, limit), ir.IntType(SCAN)) for limit in limits]
        return context.make_tuple(builder, signature.return_type, masks)

    return types.UniTuple(types.uint64, 2)(tile, types.intp, types.float32, floors, types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def _insert(_: Any, rows: Any, scores: Any, owner: Any, row: Any, score: Any) -> Any:
    """Put an entry in its place in the sorted list of `owner`, and drop the last."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = Lanes(context, builder, signature, arguments, LIST)
        length = lanes.extent(0, 1)
        start = builder.mul(arguments[2], length)
        new = [lanes.splat(value) for value in arguments[3:]]
        before = [cgutils.alloca_once_value(builder, values) for values in new]
        one_down = ir.VectorType(INT, LIST)(list(range(LIST - 1, 2 * LIST - 1)))
        with cgutils.for_range_slice(builder, start, builder.add(start, length), length.type(LIST)) as (at, _):
            old = [lanes.load(array, at) for array in (0, 1)]
            shifted = [builder.shuffle_vector(builder.load(before[array]), old[array], one_down) for array in (0, 1)]
            moves, follows = (builder.fcmp_ordered("<", values, new[1]) for values in (old[1], shifted[1]))
            for array in (0, 1):
                arriving = builder.select(follows, shifted[array], new[array])
                lanes.store(array, at, builder.select(moves, arriving, old[array]))
                builder.store(old[array], before[array])

    return types.void(rows, scores, types.intp, types.int32, types.float32), generate


@kernel
def select(tile: Floats, corner: tuple[int, int], shape: tuple[int, int], by_row: Lists, by_column: Lists) -> None:
    """Merge the scores of a tile, whose first is entry `corner` of the whole product, into sorted lists."""
    (top, left), (height, width) = corner, shape
    row_rows, row_scores, row_floors, per_row = by_row
    column_rows, column_scores, column_floors, per_column = by_column
    for i in range(height):
        for start in range(0, width, SCAN):
            inside = ~np.uint64(0) >> np.uint64(max(start + SCAN - width, 0))
            at = i * tile.shape[1] + start
            for_row, for_columns = _contenders(tile, at, row_floors[top + i], column_floors, left + start)
            for_row, for_columns = for_row & inside, for_columns & inside
            while for_row:
                j = start + np.int64(trailing_zeros(for_row))
                for_row &= for_row - np.uint64(1)
                _insert(row_rows, row_scores, top + i, left + j, tile[i, j])
                row_floors[top + i] = row_scores[top + i, per_row - 1]
            while for_columns:
                j = start + np.int64(trailing_zeros(for_columns))
                for_columns &= for_columns - np.uint64(1)
                _insert(column_rows, column_scores, left + j, top + i, tile[i, j])
                column_floors[left + j] = column_scores[left + j, per_column - 1]
