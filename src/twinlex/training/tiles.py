"""The arithmetic of training, on four words by four rows at a time, so that a row that is loaded once serves four.

Every argument but the numbers is an address:

- of a *list*, which holds the addresses of four rows of the model (or, as `upcoming`, of those to fetch meanwhile);
- of a *block*, which holds a vector for each of a tile's four words, interleaved register by register;
- of a *table* of 16 floats, whose entry 4 j + i belongs to row j of a list and to word i.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from numba import types

from twinlex.native.simd import LANES, REGISTERS, Code, Vector, instructions, sums
from twinlex.training.layout import CELLS, TILE

_LOG1P = [-0.01702961, 0.08152318, -0.18901955, 0.31504128, -0.49720333, 0.99983260, 1.69e-06]
"""log(1 + x) from 0 to 1, within 2e-6."""

_address = _width = types.int64
_number = types.float32


@instructions(types.void(_address, _address, _address, _number, _number))
def mark(code: Code, table: Any, first: Any, last: Any, row: Any, word: Any) -> None:
    """Fill `table` with 1 where position `row` + j lies in the window of the word at `word` + i, and else with 0."""
    rows = code.splat(row, CELLS) + code.constant([cell // TILE for cell in range(CELLS)])
    words = code.splat(word, CELLS) + code.constant([cell % TILE for cell in range(CELLS)])
    inside = _by_word(code, last).if_above(rows, _by_word(code, first).if_above(rows, 0, 1), 0)
    code.store(table, 0, abs(rows - words).if_above(0, inside, 0))


@instructions(types.void(*[_address] * 6, _width))
def gather(code: Code, out: Any, block: Any, rows: Any, table: Any, scales: Any, upcoming: Any, width: Any) -> None:
    """Block `out` becomes `block` plus each word's share of the listed `rows`: `table` times its one of `scales`."""
    shares = _splats(code.load(table, 0, CELLS) * _by_word(code, scales))
    rows = code.addresses(rows, TILE)
    with _across(code, width, upcoming) as at:
        loaded = [code.load(row, at) for row in rows]
        totals = [_plus(total, shares[i::TILE], loaded) for i, total in enumerate(_load_block(code, block, at))]
        _store_block(code, out, at, totals)


@instructions(types.void(*[_address] * 5, _width))
def scatter(code: Code, rows: Any, table: Any, after: Any, before: Any, upcoming: Any, width: Any) -> None:
    """Add to each of the listed `rows` its share, by `table`, of each word's change from one block to the other."""
    shares, rows = _splats(code.load(table, 0, CELLS)), code.addresses(rows, TILE)
    with _across(code, width, upcoming) as at:
        changes = [a - b for a, b in zip(_load_block(code, after, at), _load_block(code, before, at), strict=True)]
        # One after another, so that a row which is listed twice gets both of its updates.
        for j, row in enumerate(rows):
            code.store(row, at, _plus(code.load(row, at), shares[TILE * j : TILE * (j + 1)], changes))


@instructions(types.void(_address, _number, _address, _number, _address, _address, _width))
def combine(code: Code, out: Any, a: Any, x: Any, b: Any, y: Any, upcoming: Any, width: Any) -> None:
    """Row `out` becomes a x + b y, while the row `upcoming` is fetched."""
    with code.across(width) as at:
        code.prefetch(upcoming, at)
        code.store(out, at, code.splat(a) * code.load(x, at) + code.splat(b) * code.load(y, at))


def _update_step(*, with_own: bool) -> Callable[..., None]:
    triple = types.UniTuple(_address, 3)

    @instructions(types.void(triple, triple, types.UniTuple(_address, 2), _address, _number, types.boolean, _width))
    def step(code: Code, words: Any, shared: Any, own: Any, upcoming: Any, rate: Any, learn: Any, width: Any) -> None:
        """One step of logistic regression between four words and four output rows, which move only if they `learn`.

        `words`: the block to write, the block to read, and a table that collects the loss.
        `shared`: a list of rows, a table of how often each pair is a true one, and one of how often it counts in all.
        `own`: a list with one more row for each word, and four floats that say how often it is that word's true one.
        """
        (out, block, losses), (listed, truths, weights) = code.unpack(words), code.unpack(shared)
        rows = code.addresses(listed, TILE)
        pairs = [(row, range(TILE)) for row in rows]
        if with_own:
            own_rows, own_truths = code.unpack(own)
            pairs += [(row, range(i, i + 1)) for i, row in enumerate(code.addresses(own_rows, TILE))]

        dots = [[code.variable() for _ in partners] for _, partners in pairs]
        passes = 1 if REGISTERS > CELLS else 2  # Or the sums would not stay in registers.
        for part in range(passes):
            with _across(code, width, upcoming, range(part, 2, passes)) as at:
                hidden = _load_block(code, block, at)
                for (row, partners), row_dots in list(zip(pairs, dots, strict=True))[part::passes]:
                    target = code.load(row, at)
                    for i, dot in zip(partners, row_dots, strict=True):
                        dot.set(dot.get().plus_product(hidden[i], target))

        totals = [dot.get() for row_dots in dots for dot in row_dots]
        truth, weight = code.load(truths, 0, CELLS), code.load(weights, 0, CELLS)
        factors = _splats(_judge(sums(totals[:CELLS]), truth, weight, rate, losses))
        if with_own:
            truth = code.load(own_truths, 0, TILE)
            factors += _splats(_judge(sums(totals[CELLS:]), truth, truth, rate, losses))

        with _across(code, width, upcoming, range(2, 4)) as at:
            hidden, remaining = _load_block(code, block, at), iter(factors)
            moved = list(hidden)
            for row, partners in pairs:
                target, row_factors = code.load(row, at), [next(remaining) for _ in partners]
                for i, factor in zip(partners, row_factors, strict=True):
                    moved[i] = moved[i].plus_product(factor, target)
                with code.builder.if_then(learn, likely=True):
                    code.store(row, at, _plus(target, row_factors, [hidden[i] for i in partners]))
            _store_block(code, out, at, moved)

    return step


step, step_with_own = _update_step(with_own=False), _update_step(with_own=True)


def _judge(dot: Vector, truth: Vector, weight: Vector, rate: Any, losses: Any) -> Vector:
    """Add the pairs' loss to `losses`, and return how far each should move."""
    code = dot.code
    small = _exp_of_minus(abs(dot))
    loss = weight * (dot.if_above(0, dot, 0) + small.polynomial(_LOG1P)) - truth * dot
    code.store(losses, 0, code.load(losses, 0, dot.lanes) + loss)
    probability = dot.if_above(0, 1, small) / (small + 1)
    return (truth - weight * probability) * code.splat(rate, dot.lanes)


def _exp_of_minus(x: Vector) -> Vector:
    """exp(-x) for x from 0 up, within 2e-6, as the 16th power of a Taylor series. It levels off at 1e-7."""
    power = x.if_above(16, 16, x).polynomial([(-1 / 16) ** n / math.factorial(n) for n in reversed(range(6))])
    for _ in range(4):
        power = power * power
    return power


@contextmanager
def _across(code: Code, width: Any, upcoming: Any, entries: range = range(1)) -> Iterator[Any]:
    """Fetching a line at a time, in between the arithmetic, hides the wait for memory."""
    rows = code.addresses(upcoming, entries.stop)[entries.start :: entries.step]
    with code.across(width) as at:
        for row in rows:
            code.prefetch(row, at)
        yield at


def _in_block(code: Code, at: Any, word: int) -> Any:
    return code.builder.add(code.builder.mul(at, at.type(TILE)), at.type(word * LANES))


def _load_block(code: Code, block: Any, at: Any) -> list[Vector]:
    return [code.load(block, _in_block(code, at, word)) for word in range(TILE)]


def _store_block(code: Code, block: Any, at: Any, vectors: Sequence[Vector]) -> None:
    for word, vector in enumerate(vectors):
        code.store(block, _in_block(code, at, word), vector)


def _by_word(code: Code, four: Any) -> Vector:
    """The table that has each word's one of four floats."""
    loaded = code.load(four, 0, TILE)
    return loaded.pick(loaded, [cell % TILE for cell in range(CELLS)])


def _splats(vector: Vector) -> list[Vector]:
    return [vector.pick(vector, [lane] * LANES) for lane in range(vector.lanes)]


def _plus(total: Vector, factors: Sequence[Vector], vectors: Sequence[Vector]) -> Vector:
    for factor, vector in zip(factors, vectors, strict=True):
        total = total.plus_product(factor, vector)
    return total
