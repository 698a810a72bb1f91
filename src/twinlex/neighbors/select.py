"""The kernel that keeps the best scores of every row and column of a tile."""

from typing import Any

import numpy as np
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.jit import kernel
from twinlex.native.simd import FLOAT, INT64, LANES, Code, instructions

SCAN = 64
"""Scores are scanned this many at a time, so tiles and floors are padded to a multiple of it."""

Lists = tuple[NDArray[np.int32], Floats, Floats, int]
"""Rows, their scores, the score that a new entry must beat, and how many entries count. Lists are padded to whole
registers, and take a new entry without a branch."""


@intrinsic  # type: ignore[untyped-decorator]
def _contenders(_: Any, scores: Any, floor: Any, floors: Any) -> Any:
    """A bit for each score that is above `floor`, and one for each that is above its own entry of `floors`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        code = Code(builder)
        scores = code.load(arguments[0], lanes=SCAN).value
        limits = code.splat(arguments[1], SCAN).value, code.load(arguments[2], lanes=SCAN).value
        masks = [builder.bitcast(builder.fcmp_ordered(">", scores, limit), INT64) for limit in limits]
        return context.make_tuple(builder, signature.return_type, masks)

    return types.UniTuple(types.uint64, 2)(types.int64, types.float32, types.int64), generate


@instructions(types.void(types.int64, types.int64, types.int64, types.int64, types.int32, types.float32))
def _insert(code: Code, rows: Any, scores: Any, length: Any, owner: Any, row: Any, score: Any) -> None:
    """Put an entry in its place in the sorted list of `owner`, and drop the last. Rows move as the bits of floats."""
    new = code.splat(code.builder.bitcast(row, FLOAT)), code.splat(score)
    before = code.variable(), code.variable()
    for variable, values in zip(before, new, strict=True):
        variable.set(values)
    with code.across(length) as offset:
        at = code.builder.add(code.builder.mul(owner, length), offset)
        old = code.load(rows, at), code.load(scores, at)
        shifted = [before[side].get().pick(old[side], range(LANES - 1, 2 * LANES - 1)) for side in (0, 1)]
        for side, address in enumerate((rows, scores)):
            arriving = new[1].if_above(shifted[1], shifted[side], new[side])
            code.store(address, at, new[1].if_above(old[1], arriving, old[side]))
            before[side].set(old[side])


@kernel
def select(tile: Floats, corner: tuple[int, int], shape: tuple[int, int], by_row: Lists, by_column: Lists) -> None:
    """Merge the scores of a tile, whose first is entry `corner` of the whole product, into sorted lists."""
    (top, left), (height, width) = corner, shape
    row_rows, row_scores, row_floors, per_row = by_row
    column_rows, column_scores, column_floors, per_column = by_column
    rows = row_rows.ctypes.data, row_scores.ctypes.data, row_rows.shape[1]
    columns = column_rows.ctypes.data, column_scores.ctypes.data, column_rows.shape[1]
    scores, floors = np.int64(tile.ctypes.data), np.int64(column_floors.ctypes.data) + 4 * left
    for i in range(height):
        for start in range(0, width, SCAN):
            inside = ~np.uint64(0) >> np.uint64(max(start + SCAN - width, 0))
            address = scores + i * tile.strides[0] + 4 * start
            for_row, for_columns = _contenders(address, row_floors[top + i], floors + 4 * start)
            for_row, for_columns = for_row & inside, for_columns & inside
            while for_row:
                j = start + np.int64(trailing_zeros(for_row))
                for_row &= for_row - np.uint64(1)
                _insert(*rows, top + i, left + j, tile[i, j])
                row_floors[top + i] = row_scores[top + i, per_row - 1]
            while for_columns:
                j = start + np.int64(trailing_zeros(for_columns))
                for_columns &= for_columns - np.uint64(1)
                _insert(*columns, left + j, top + i, tile[i, j])
                column_floors[left + j] = column_scores[left + j, per_column - 1]
