"""The arithmetic of training, on four rows by four at a time, so that a row that is loaded once serves four times.

A "list" is the address of four row addresses. A "table" is the address of 16 floats: entry 4 j + i belongs to row j of
the model and to word i of the tile.
"""

import math
from typing import Any

from numba import types

from twinlex.native.simd import Code, Vector, instructions, sums

TILE = 4
_CELLS = TILE * TILE
_LOG1P = [-0.01702961, 0.08152318, -0.18901955, 0.31504128, -0.49720333, 0.99983260, 1.69e-06]
"""log(1 + x) from 0 to 1, within 2e-6."""

_address = _width = types.int64


@instructions(types.void(_address, _address, _address, _width))
def gather(code: Code, hidden: Any, rows: Any, table: Any, width: Any) -> None:
    """Add to each of the `hidden` list its share of each of `rows`."""
    _add_products(code, hidden, rows, _transposed(_factors(code, table)), width)


@instructions(types.void(_address, _address, _address, _width))
def scatter(code: Code, rows: Any, changes: Any, table: Any, width: Any) -> None:
    """Add to each of the list `rows` its share of each of `changes`."""
    _add_products(code, rows, changes, _factors(code, table), width)


@instructions(types.void(_address, types.float32, _address, types.float32, _address, _address, _width))
def combine(code: Code, out: Any, a: Any, x: Any, b: Any, y: Any, upcoming: Any, width: Any) -> None:
    """Row `out` becomes a x + b y, while the row `upcoming` is fetched from memory."""
    with code.across(width) as at:
        code.prefetch(upcoming, at)
        code.store(out, at, code.splat(a) * code.load(x, at) + code.splat(b) * code.load(y, at))


@instructions(types.void(_address, _address, _address, _address, _width))
def score(code: Code, scores: Any, hidden: Any, targets: Any, upcoming: Any, width: Any) -> None:
    """Fill the table `scores` with dot products, while the two rows listed at `upcoming` are fetched."""
    hidden, targets, upcoming = code.addresses(hidden, TILE), code.addresses(targets, TILE), code.addresses(upcoming, 2)
    totals = [code.variable() for _ in range(_CELLS)]
    with code.across(width) as at:
        for row in upcoming:
            code.prefetch(row, at)
        words = [code.load(row, at) for row in hidden]
        for j, row in enumerate(targets):
            target = code.load(row, at)
            for total, word in zip(totals[TILE * j :], words, strict=False):
                total.set(total.get().plus_product(word, target))
    code.store(scores, 0, sums([total.get() for total in totals]))


@instructions(types.void(_address, _address, _address, types.float32, _address))
def judge(code: Code, scores: Any, truths: Any, weights: Any, rate: Any, losses: Any) -> None:
    """Replace the table `scores` by the steps of logistic regression, and add to the table `losses`.

    A pair counts `weights` times, `truths` of them as a true pair and the rest as noise.
    """
    dot, truth, weight = (code.load(table, 0, _CELLS) for table in (scores, truths, weights))
    small = _exp_of_minus(abs(dot))
    probability = dot.if_above(0, 1, small) / (small + 1)
    code.store(scores, 0, (truth - weight * probability) * code.splat(rate, _CELLS))
    loss = weight * (dot.if_above(0, dot, 0) + small.polynomial(_LOG1P)) - truth * dot
    code.store(losses, 0, code.load(losses, 0, _CELLS) + loss)


@instructions(types.void(_address, _address, _address, _address, _width))
def descend(code: Code, hidden: Any, targets: Any, steps: Any, upcoming: Any, width: Any) -> None:
    """Move both lists along each other by the table `steps`, while the two rows listed at `upcoming` are fetched."""
    hidden, targets, upcoming = code.addresses(hidden, TILE), code.addresses(targets, TILE), code.addresses(upcoming, 2)
    factors = _factors(code, steps)
    with code.across(width) as at:
        for row in upcoming:
            code.prefetch(row, at)
        moved = words = [code.load(row, at) for row in hidden]
        for row, row_factors in zip(targets, factors, strict=True):
            target = code.load(row, at)
            moved = [word.plus_product(factor, target) for word, factor in zip(moved, row_factors, strict=True)]
            code.store(row, at, _plus_products(target, row_factors, words))
        for row, word in zip(hidden, moved, strict=True):
            code.store(row, at, word)


def _add_products(code: Code, outs: Any, ins: Any, factors: list[list[Vector]], width: Any) -> None:
    outs, ins = code.addresses(outs, TILE), code.addresses(ins, TILE)
    with code.across(width) as at:
        loaded = [code.load(row, at) for row in ins]
        # One after another, so that a row which is listed twice gets both of its updates.
        for row, row_factors in zip(outs, factors, strict=True):
            code.store(row, at, _plus_products(code.load(row, at), row_factors, loaded))


def _plus_products(total: Vector, factors: list[Vector], vectors: list[Vector]) -> Vector:
    for factor, vector in zip(factors, vectors, strict=True):
        total = total.plus_product(factor, vector)
    return total


def _factors(code: Code, table: Any) -> list[list[Vector]]:
    cells = [code.splat(cell) for cell in code.floats(table, _CELLS)]
    return [cells[at : at + TILE] for at in range(0, _CELLS, TILE)]


def _transposed(factors: list[list[Vector]]) -> list[list[Vector]]:
    return [list(column) for column in zip(*factors, strict=True)]


def _exp_of_minus(x: Vector) -> Vector:
    """exp(-x) for x from 0 up, within 2e-6, as the 16th power of a Taylor series. It levels off at 1e-7."""
    power = x.if_above(16, 16, x).polynomial([(-1 / 16) ** n / math.factorial(n) for n in reversed(range(6))])
    for _ in range(4):
        power = power * power
    return power
