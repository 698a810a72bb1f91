"""What the compiled loop reads and writes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints

NOWHERE, CENTRE, AROUND = range(3)
"""Which words of a window supply the input rows, or the output rows."""
LONGEST_SPAN = 8192
_LINE = 16
"""Floats in a cache line."""


class Plan(NamedTuple):
    """All that stays the same throughout a training."""

    tokens: NDArray[np.uint32]
    sentences: NDArray[np.int64]
    rows: NDArray[np.int32]
    """The row of each token."""
    keep: NDArray[np.uint32]
    """Each token's chance of being kept, times 2**31."""
    aliases: NDArray[np.int32]
    piece_starts: NDArray[np.int64]
    pieces: NDArray[np.int32]
    inputs: int
    outputs: int
    window: int
    drawn: int
    """Noise words that a tile's words share."""
    fresh: int
    """How many of them are replaced from one tile to the next."""
    noise_weight: float
    """What each counts for, so that together they weigh as much as the `negative` that were asked for."""
    width: int
    frozen: bool
    """Only document rows may change."""


class Places(NamedTuple):
    """The addresses of the tables."""

    inputs: int
    outputs: int
    documents: int


class Scratch(NamedTuple):
    """One thread's working memory. Its 64-bit integers are addresses of rows."""

    memory: Floats
    spare: int
    """A row of zeros, which pads lists."""
    totals: Ints
    hidden: Ints
    stand_ins: int
    # For each word of a span.
    words: Ints
    first: Ints
    last: Ints
    inputs: Ints
    own: Ints
    outputs: Ints
    noise: Ints
    # For a tile.
    sources: Ints
    shares: Floats
    targets: Ints
    truths: Floats
    weights: Floats
    scales: Floats
    noise_weights: Floats
    steps: Floats
    losses: Floats
    upcoming: Ints


def new_scratch(plan: Plan) -> Scratch:
    memory = table(9 + (4 * plan.window + 8) * bool(len(plan.pieces)) + 1, plan.width)
    rows = memory.ctypes.data + memory.strides[0] * np.arange(10)
    words, listed = LONGEST_SPAN + plan.window + 16, 2 * plan.window + plan.drawn + 16

    def addresses(count: int) -> Ints:
        return np.full(count, rows[0], np.int64)

    def floats(count: int) -> Floats:
        return table(1, 4 * count).ravel()

    return Scratch(
        memory=memory,
        spare=int(rows[0]),
        totals=rows[1:5],
        hidden=rows[5:9],
        stand_ins=int(rows[9]),
        words=np.zeros(words, np.int32),
        first=np.zeros(words, np.int32),
        last=np.zeros(words, np.int32),
        inputs=addresses(words),
        own=addresses(words),
        outputs=addresses(words),
        noise=addresses(words // 4 * plan.fresh + plan.drawn),
        sources=addresses(listed),
        shares=floats(listed),
        targets=addresses(listed),
        truths=floats(listed),
        weights=floats(listed),
        scales=floats(1),
        noise_weights=floats(1),
        steps=floats(4),
        losses=floats(4),
        upcoming=addresses(listed),
    )


def padded(dim: int) -> int:
    return -(-dim // _LINE) * _LINE


def table(rows: int, dim: int) -> Floats:
    """Zeros, each row padded to whole cache lines and starting on one."""
    size = rows * padded(dim)
    memory = np.empty(size + _LINE, np.float32)  # For `empty`, NumPy asks Linux for huge pages.
    memory.fill(0)
    skipped = -(memory.ctypes.data // 4) % _LINE
    return memory[skipped : skipped + size].reshape(rows, padded(dim))


def read_only(values: Any, dtype: Any) -> NDArray[Any]:
    """numba would compile the loop once more for each mix of writable and memory-mapped arrays."""
    view = np.ascontiguousarray(values, dtype).view(np.ndarray)
    view.flags.writeable = False
    return view
