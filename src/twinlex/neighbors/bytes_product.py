"""Products of rows rounded to bytes, on processors that multiply four bytes a lane (VNNI)."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.jit import kernel
from twinlex.neighbors.lanes import INT, Lanes

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
AVAILABLE = "+avx512vnni" in _FEATURES or "+avxvnni" in _FEATURES
# One block of sums fills the registers: 24 of AVX-512's 32, or 12 of AVX's 16.
_LANES, _VECTORS = (16, 4) if "+avx512vnni" in _FEATURES else (8, 2)
ROWS, COLUMNS = 6, _LANES * _VECTORS

Packed = tuple[NDArray[np.int32], Floats, NDArray[np.int32]]
"""Bytes, four to an integer, as (panel, quarter of a dimension, row in the panel); each row's scale; and where a sum
with that row starts, to undo the other side's offset."""


def pack(matrix: Floats, panel: int, offset: int) -> Packed:
    """Rows as bytes plus `offset`. The instruction takes one side unsigned, so that side is shifted by 128."""
    panels, quads = -(-len(matrix) // panel), -(-matrix.shape[1] // 4)
    spare = np.zeros(panels * quads * panel + 16, np.int32)
    aligned = spare[-spare.ctypes.data % 64 // 4 :][: len(spare) - 16].reshape(panels, quads, panel)
    packed = aligned, np.zeros(panels * panel, np.float32), np.zeros(panels * panel, np.int32)
    rows = np.ascontiguousarray(matrix, np.float32).view()
    rows.flags.writeable = False  # Stored and fresh arrays then share one compilation.
    _round_rows(rows, offset, packed)
    return packed


@kernel
def _round_rows(matrix: Floats, offset: int, packed: Packed) -> None:
    codes, scales, sums = packed
    _, quads, panel = codes.shape
    rounded = np.zeros(quads * 4, np.uint8)
    words, magnitudes = rounded.view(np.int32), matrix.view(np.int32)
    largest = np.zeros(1, np.int32)
    for row in range(len(matrix)):
        # Without their signs, floats order as their bits do, and a maximum of integers vectorises.
        bits = np.int32(0)
        for i in range(matrix.shape[1]):
            bits = max(bits, np.int32(magnitudes[row, i] & 0x7FFFFFFF))
        largest[0] = bits
        scales[row] = max(largest.view(np.float32)[0], np.float32(1e-30)) / np.float32(127)
        inverse, total = np.float32(1) / scales[row], 0
        for i in range(matrix.shape[1]):
            value = np.int32(np.rint(matrix[row, i] * inverse))
            rounded[i] = value + offset
            total += value
        sums[row] = -128 * total
        place, lane = divmod(row, panel)
        for quad in range(quads):
            codes[place, quad, lane] = words[quad]


@intrinsic  # type: ignore[untyped-decorator]
def _block(_: Any, a: Any, b: Any, starts: Any, tile: Any, at: Any, stride: Any, a_scales: Any, b_scales: Any) -> Any:
    """Multiply one panel of each side. The sums begin at `starts`, and are scaled and stored at `at`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = Lanes(context, builder, signature, arguments, _LANES)
        index, integers = context.get_value_type(types.intp), ir.VectorType(INT, _LANES)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(integers, [integers] * 3), f"llvm.x86.avx512.vpdpbusd.{32 * _LANES}"
        )
        columns = [index(column) for column in range(0, COLUMNS, _LANES)]
        sums = [[cgutils.alloca_once_value(builder, lanes.load(2, at)) for at in columns] for _ in range(ROWS)]
        with cgutils.for_range(builder, lanes.extent(0, 0)) as quad:
            right = [lanes.load(1, builder.add(builder.mul(quad.index, index(COLUMNS)), at)) for at in columns]
            for row in range(ROWS):
                at = builder.add(builder.mul(quad.index, index(ROWS)), index(row))
                left = lanes.splat(builder.load(lanes.address(0, at)))
                for total, values in zip(sums[row], right, strict=True):
                    builder.store(builder.call(multiply_add, [builder.load(total), left, values]), total)
        for row in range(ROWS):
            scale = lanes.splat(builder.load(lanes.address(6, index(row))))
            start = builder.add(arguments[4], builder.mul(arguments[5], index(row)))
            for total, at in zip(sums[row], columns, strict=True):
                scores = builder.fmul(builder.sitofp(builder.load(total), scale.type), scale)
                lanes.store(3, builder.add(start, at), builder.fmul(scores, lanes.load(7, at)))

    return types.void(a, b, starts, tile, types.intp, types.intp, a_scales, b_scales), generate


@kernel
def multiply(a: Packed, b: Packed, corner: tuple[int, int], shape: tuple[int, int], tile: Floats) -> None:
    """Fill `tile` with a part of the product, rounded up to whole panels. `corner` is at the start of a panel."""
    (top, left), stride = corner, tile.shape[1]
    for j in range(0, shape[1], COLUMNS):
        panel, starts, scales = b[0][(left + j) // COLUMNS], b[2][left + j :], b[1][left + j :]
        for i in range(0, shape[0], ROWS):
            _block(a[0][(top + i) // ROWS], panel, starts, tile, i * stride + j, stride, a[1][top + i :], scales)
