"""Products of rows that lie far apart, several times as fast as SciPy's and NumPy's."""

import numpy as np
from scipy.sparse import csr_array

from twinlex.arrays import Floats, Ints
from twinlex.native.jit import kernel
from twinlex.native.memory import prefetch

_AT_ONCE = 4
_PAIRS_AHEAD, _FLOATS_IN_A_LINE = 4, 16


def times(rows: csr_array, dense: Floats) -> Floats:
    product = np.zeros((rows.shape[0], dense.shape[1]), np.float32)
    _add_rows(rows.indptr, rows.indices, rows.data, np.ascontiguousarray(dense), product)
    return product


@kernel
def paired_dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    dots, flat = np.empty(len(left_rows), np.float32), right.reshape(-1)
    for pair in range(len(dots)):
        coming = right_rows[min(pair + _PAIRS_AHEAD, len(dots) - 1)] * right.shape[1]
        for at in range(0, right.shape[1], _FLOATS_IN_A_LINE):
            prefetch(flat, coming + at)
        a, b, total = left[left_rows[pair]], right[right_rows[pair]], np.float32(0)
        for i in range(len(a)):
            total += a[i] * b[i]
        dots[pair] = total
    return dots


@kernel
def _add_rows(bounds: Ints, columns: Ints, values: Floats, dense: Floats, product: Floats) -> None:
    """Several rows of `dense` go into each pass, so that the sums are loaded and stored less often."""
    for row in range(len(product)):
        sums, end = product[row], bounds[row + 1]
        rest = end - (end - bounds[row]) % _AT_ONCE
        for at in range(bounds[row], rest, _AT_ONCE):
            a, b, c, d = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
            p, q, r, s = values[at], values[at + 1], values[at + 2], values[at + 3]
            for i in range(len(sums)):
                sums[i] += p * dense[a, i] + q * dense[b, i] + r * dense[c, i] + s * dense[d, i]
        for at in range(rest, end):
            a, p = columns[at], values[at]
            for i in range(len(sums)):
                sums[i] += p * dense[a, i]
