"""What the compiled loop reads and writes."""

from typing import Any, NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.errors import LimitError
from twinlex.training.options import Options

NOWHERE, CENTRE, AROUND = range(3)
"""Which words of a window supply the input rows, or the output rows."""
TILE = 4
"""Words that are trained together."""
CELLS = TILE * TILE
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
    kept_shares: NDArray[np.float64]
    """How often each row is trained, for each token of the text."""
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


class Weights(NamedTuple):
    inputs: Floats
    outputs: Floats
    documents: Floats

    def finite(self) -> bool:
        with np.errstate(all="ignore"):
            return all(np.isfinite(np.einsum("ij,ij->i", rows, rows)).all() for rows in self)

    def places(self, hot: int = 0, threads: int = 1) -> "Places":
        return Places(self.inputs.ctypes.data, self.outputs.ctypes.data, self.documents.ctypes.data, hot, threads)


class Places(NamedTuple):
    """The addresses of the tables."""

    inputs: int
    outputs: int
    documents: int
    hot: int
    """During a batch, each of the `threads` has its own copy of this many first rows."""
    threads: int


class Scratch(NamedTuple):
    """One thread's working memory. Its 64-bit integers are addresses. tiles.py explains lists, blocks and tables."""

    memory: Floats
    zeros: int
    """A block of zeros, which also serves as a table and as a row that pads a list."""
    hidden: int
    moved: int
    stand_ins: int
    hot: int
    """The thread's own copies of the hot input and output rows, then both as they were when the batch began."""

    # For each word of a span.
    words: Ints
    first: Floats
    last: Floats
    """Its window is the words from `first` up to `last`."""
    inputs: Ints
    own: Ints
    outputs: Ints
    noise: Ints
    upcoming: Ints

    # For a tile.
    document: Ints
    windows: Floats
    diagonal: Floats
    first_row: Floats
    scales: Floats
    own_truths: Floats
    noise_weights: Floats
    losses: Floats


def new_scratch(plan: Plan, hot: int = 0) -> Scratch:
    stand_ins = 2 * (2 * plan.window + TILE) if len(plan.pieces) else 0
    memory = table(3 * TILE + stand_ins + 4 * hot, plan.width)
    first_rows = 0, TILE, 2 * TILE, 3 * TILE, 3 * TILE + stand_ins
    zeros, hidden, moved, stand_in, copies = (memory.ctypes.data + row * plan.width * 4 for row in first_rows)
    words, window = LONGEST_SPAN + plan.window + 4 * TILE, 2 * plan.window + 2 * TILE

    def addresses(count: int) -> Ints:
        return np.full(count, zeros, np.int64)

    def floats(count: int, values: Any = 0) -> Floats:
        numbers = table(1, count).ravel()
        numbers[:] = values
        return numbers

    return Scratch(
        memory=memory,
        zeros=zeros,
        hidden=hidden,
        moved=moved,
        stand_ins=stand_in,
        hot=copies,
        words=np.zeros(words, np.int32),
        first=floats(words),
        last=floats(words),
        inputs=addresses(words),
        own=addresses(words),
        outputs=addresses(words),
        noise=addresses(words // TILE * plan.fresh + plan.drawn),
        document=addresses(TILE),
        upcoming=addresses((words // TILE + 2) * (2 * TILE + plan.fresh) + 2 * window + plan.drawn),
        windows=floats(TILE * window),
        diagonal=floats(CELLS, np.eye(TILE).ravel()),
        first_row=floats(CELLS, np.arange(CELLS) < TILE),
        scales=floats(TILE),
        own_truths=floats(TILE),
        noise_weights=floats(CELLS),
        losses=floats(CELLS),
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


def new_weights(inputs: int, outputs: int, documents: int, options: Options) -> Weights:
    dim, seed = options.dim, options.seed
    needed, present = (inputs + outputs + documents) * padded(dim) * 4, psutil.virtual_memory().total
    if needed > present:
        raise LimitError(
            f"Training needs {needed / 1e9:,.1f} GB for its weights, and this machine has {present / 1e9:,.1f} GB. "
            "Raise the minimum count, or use fewer dimensions."
        )
    return Weights(_random_table(inputs, dim, [seed]), table(outputs, dim), _random_table(documents, dim, [seed, 1]))


def _random_table(rows: int, dim: int, seed: list[int]) -> Floats:
    numbers, random = table(rows, dim), np.random.default_rng(seed)
    for start in range(0, rows, 128):  # Blocks that stay in the cache.
        block = numbers[start : start + 128]
        random.random(dtype=np.float32, out=block)
        block -= 0.5
        block *= 2 / dim
        block[:, dim:] = 0
    return numbers


def read_only(values: Any, dtype: Any) -> NDArray[Any]:
    """numba would compile the loop once more for each mix of writable and memory-mapped arrays."""
    view = np.ascontiguousarray(values, dtype).view(np.ndarray)
    view.flags.writeable = False
    return view
