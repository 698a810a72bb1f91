"""The kernel that keeps the best scores of every row and column of a tile."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.jit import kernel

LANES = 64
Lists = tuple[NDArray[Any], ...]


@intrinsic  # type: ignore[untyped-decorator]
def _contenders(_: Any, scores: Any, at: Any, floor: Any, floors: Any, floors_at: Any) -> Any:
    """A bit for each of 64 scores that is above `floor` or above its own entry of `floors`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), LANES)

        def load(place: int) -> Any:
            data = context.make_array(signature.args[place])(context, builder, arguments[place]).data
            address = builder.bitcast(builder.gep(data, [arguments[place + 1]]), vector.as_pointer())
            return builder.load(address, align=4, typ=vector)

        first = builder.insert_element(vector(None), arguments[2], ir.IntType(32)(0))
        floor = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
        floors = load(3)
        lower = builder.select(builder.fcmp_ordered("<", floor, floors), floor, floors)
        return builder.bitcast(builder.fcmp_ordered(">", load(0), lower), ir.IntType(LANES))

    return types.uint64(scores, types.intp, types.float32, floors, types.intp), generate


@kernel
def _insert(rows: NDArray[Any], scores: Floats, owner: int, row: int, score: np.float32) -> None:
    place = scores.shape[1] - 1
    while place > 0 and scores[owner, place - 1] < score:
        scores[owner, place] = scores[owner, place - 1]
        rows[owner, place] = rows[owner, place - 1]
        place -= 1
    scores[owner, place] = score
    rows[owner, place] = row


@kernel
def select(tile: Floats, top: int, left: int, by_row: Lists, by_column: Lists, floors: Floats) -> None:
    """Merge a tile into sorted lists. `floors` holds the last score of each column's list."""
    height, width = tile.shape
    (row_rows, row_scores), (column_rows, column_scores) = by_row, by_column
    for i in range(height):
        floor = row_scores[top + i, -1]
        for start in range(0, width, LANES):
            if start + LANES <= width:
                bits = _contenders(tile, i * width + start, floor, floors, left + start)
            else:
                bits = np.uint64((1 << (width - start)) - 1)
            while bits:
                j = start + np.int64(trailing_zeros(bits))
                bits &= bits - np.uint64(1)
                score = tile[i, j]
                if score > floor:
                    _insert(row_rows, row_scores, top + i, left + j, score)
                    floor = row_scores[top + i, -1]
                if score > floors[left + j]:
                    _insert(column_rows, column_scores, left + j, top + i, score)
                    floors[left + j] = column_scores[left + j, -1]
