"""Products of rows rounded to bytes, on processors that multiply four bytes a lane: with VNNI, or with AVX2.

Without VNNI the sums have 16 bits. They may overflow on the way, since rows are scaled so that the last sum fits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.jit import kernel
from twinlex.native.simd import INT32, INT64, LANES, Code, Vector, instructions

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
_WIDE_SUMS = {16: "+avx512vnni", 8: "+avxvnni"}.get(LANES) in _FEATURES
AVAILABLE = _WIDE_SUMS or {16: "+avx512bw", 8: "+avx2"}.get(LANES) in _FEATURES
_NARROW_PRODUCT = "llvm.x86.avx512.pmaddubs.w.512" if LANES == 16 else "llvm.x86.avx2.pmadd.ub.sw"
_ROOT_OF_16_BITS = 181
_UNSATURATED = 64
"""Two products of such a signed byte and any unsigned one add up within 16 bits."""
# One block of sums fills the registers: 24 of AVX-512's 32, or 12 of AVX's 16.
ROWS, COLUMNS = 6, (4 if LANES == 16 else 2) * LANES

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
    most = 127 if _WIDE_SUMS or offset else _UNSATURATED
    longest = np.inf if _WIDE_SUMS else max(_ROOT_OF_16_BITS - quads**0.5, 1)  # Rounding may lengthen a row so much.
    _round_rows(rows, offset, np.float32(most), np.float32(longest), packed)
    return packed


@kernel
def _round_rows(matrix: Floats, offset: int, most: np.float32, longest: np.float32, packed: Packed) -> None:
    codes, scales, sums = packed
    _, quads, panel = codes.shape
    rounded = np.zeros(quads * 4, np.uint8)
    words, magnitudes = rounded.view(np.int32), matrix.view(np.int32)
    largest = np.zeros(1, np.int32)
    for row in range(len(matrix)):
        # Without their signs, floats order as their bits do, and a maximum of integers vectorises.
        bits, squares = np.int32(0), np.float32(0)
        for i in range(matrix.shape[1]):
            bits = max(bits, np.int32(magnitudes[row, i] & 0x7FFFFFFF))
            squares += matrix[row, i] * matrix[row, i]
        largest[0] = bits
        scales[row] = max(largest.view(np.float32)[0] / most, np.sqrt(squares) / longest, np.float32(1e-32))
        inverse, total = np.float32(1) / scales[row], np.int32(0)
        for i in range(matrix.shape[1]):
            value = np.int32(np.rint(matrix[row, i] * inverse))
            rounded[i] = value + offset
            total += value
        sums[row] = -128 * total if _WIDE_SUMS else -128 * total & 0xFFFF
        place, lane = divmod(row, panel)
        for quad in range(quads):
            codes[place, quad, lane] = words[quad]


@instructions(types.void(*[types.int64] * 8))
def _block(
    code: Code, quads: Any, a: Any, a_scales: Any, b: Any, b_scales: Any, starts: Any, out: Any, stride: Any
) -> None:
    """Multiply one panel of each side. The sums begin at `starts`, and are scaled and stored at `out`."""
    builder, integers, columns = code.builder, ir.VectorType(INT32, LANES), range(0, COLUMNS, LANES)

    halves, quarters = (ir.VectorType(ir.IntType(32 // parts), parts * LANES) for parts in (2, 4))

    def multiply_add(total: Vector, *factors: Vector) -> Vector:
        if _WIDE_SUMS:
            operands = (builder.bitcast(one.value, integers) for one in (total, *factors))
            added = code.call(f"llvm.x86.avx512.vpdpbusd.{32 * LANES}", integers, *operands)
        else:
            pairs = code.call(_NARROW_PRODUCT, halves, *(builder.bitcast(one.value, quarters) for one in factors))
            added = builder.add(builder.bitcast(total.value, halves), pairs)
        return Vector(code, builder.bitcast(added, total.value.type))

    def as_floats(total: Vector) -> Vector:
        whole = builder.bitcast(total.value, integers)
        if not _WIDE_SUMS:  # A lane holds two sums. Theirs lands in the upper half, and comes down with its sign.
            half = ir.Constant(integers, [16] * LANES)
            whole = builder.ashr(builder.add(whole, builder.shl(whole, half)), half)
        return Vector(code, builder.sitofp(whole, total.value.type))

    sums = {(row, column): code.variable() for row in range(ROWS) for column in columns}
    for (_, column), total in sums.items():
        total.set(code.load(starts, column))
    with cgutils.for_range(builder, quads) as quad:
        left, right = (builder.add(at, builder.mul(quad.index, INT64(4 * n))) for at, n in ((a, ROWS), (b, COLUMNS)))
        vectors = {column: code.load(right, column) for column in columns}
        for row in range(ROWS):
            four_bytes = code.load(left, row, lanes=1)
            repeated = four_bytes.pick(four_bytes, [0] * LANES)
            for column in columns:
                sums[row, column].set(multiply_add(sums[row, column].get(), repeated, vectors[column]))
    scales = code.floats(a_scales, ROWS)
    for (row, column), total in sums.items():
        line = builder.add(out, builder.mul(stride, INT64(row)))
        code.store(line, column, as_floats(total.get()) * code.splat(scales[row]) * code.load(b_scales, column))


@kernel
def multiply(a: Packed, b: Packed, corner: tuple[int, int], shape: tuple[int, int], tile: Floats) -> None:
    """Fill `tile` with a part of the product, rounded up to whole panels. `corner` is at the start of a panel."""
    (top, left), quads, stride = corner, a[0].shape[1], tile.strides[0]
    a_codes, a_scales, out = np.int64(a[0].ctypes.data), np.int64(a[1].ctypes.data), np.int64(tile.ctypes.data)
    for j in range(0, shape[1], COLUMNS):
        panel = b[0][(left + j) // COLUMNS].ctypes.data, b[1][left + j :].ctypes.data, b[2][left + j :].ctypes.data
        for i in range(0, shape[0], ROWS):
            row = 4 * (top + i)
            _block(quads, a_codes + row * quads, a_scales + row, *panel, out + i * stride + 4 * j, stride)
