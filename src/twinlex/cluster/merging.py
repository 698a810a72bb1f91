"""Data-parallel training: each worker trains its own copy of the weights, and rows are merged at intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.training.layout import Plan, Weights, table
from twinlex.training.plans import Job
from twinlex.training.teams import Loss, Threads

STEPS = 32
"""Of a round, at most. After each, workers wait for one another and merge the rows that are due."""
EVERY_STEP = 1 / 128
"""The share of rows that is merged after every step. A row twice as far down the ranking waits twice as long."""


class Rows(NamedTuple):
    """The input and the output rows whose period is at most `period` steps."""

    period: int
    values: list[Floats]


class Timetable:
    """Frequent rows drift apart fastest, and are few, so merging them often buys much accuracy for little traffic."""

    def __init__(self, plan: Plan, weights: Weights) -> None:
        self._periods = []
        for used in (_input_uses(plan, len(weights.inputs)), plan.kept_shares):
            ranks = np.argsort(np.argsort(-used, kind="stable")) + 1
            periods = 2 ** np.ceil(np.log2(ranks / (EVERY_STEP * len(used))))
            self._periods.append(np.clip(periods, 1, STEPS).astype(np.int64))

    def take(self, weights: Weights, period: int) -> Rows:
        return Rows(period, [rows[due] for rows, due in zip(weights[:2], self._due(period), strict=True)])

    def put(self, weights: Weights, merged: Rows) -> None:
        for rows, due, values in zip(weights[:2], self._due(merged.period), merged.values, strict=True):
            rows[due] = values

    def merge(self, weights: Weights, copies: Sequence[Rows]) -> Rows:
        """Merge the workers' rows into `weights`, which holds them as they were when they were last merged."""
        merged = self.take(weights, copies[0].period)
        for side, rows in enumerate(merged.values):
            for first in range(0, len(rows), 64):  # Blocks that stay in the cache.
                block = slice(first, first + 64)
                rows[block] += merged_change(np.stack([copy.values[side][block] for copy in copies]) - rows[block])
        self.put(weights, merged)
        return merged

    def _due(self, period: int) -> list[Ints]:
        return [np.flatnonzero(periods <= period) for periods in self._periods]


class Replica:
    """A worker's copy of the weights, and the threads that train it."""

    def __init__(self, plan: Plan, weights: Weights, threads: int, epochs: float) -> None:
        self._weights = Weights(*(table(*rows.shape) for rows in weights))
        for own, rows in zip(self._weights, weights, strict=True):
            own[:] = rows
        self._timetable = Timetable(plan, weights)
        self._threads = Threads(plan, self._weights, threads, epochs)

    def step(self, merged: Rows | None, jobs: Sequence[Job], period: int) -> tuple[Loss, Rows]:
        if merged is not None:
            self._timetable.put(self._weights, merged)
        loss = self._threads.run(jobs, lambda tokens: None) if jobs else Loss()
        return loss, self._timetable.take(self._weights, period)


def merged_change(changes: Floats) -> Floats:
    """One change for each row, from an array of them by worker, row and column.

    Changes at right angles learned different things, and add up as they would have in one run. Changes that agree
    learned the same thing, so their sum would overshoot, and their mean is right. This scale spans both cases.
    """
    total: Floats = changes.sum(axis=0)
    with np.errstate(all="ignore"):  # A training that diverges is reported by its loss.
        scales = np.einsum("wij,wij->i", changes, changes) / np.einsum("ij,ij->i", total, total)
        total *= np.fmin(scales, 1)[:, None]
    return total


def _input_uses(plan: Plan, rows: int) -> NDArray[np.float64]:
    """A row that is a piece of other terms is trained with each of them."""
    as_piece = np.bincount(
        plan.pieces, np.repeat(plan.kept_shares[: len(plan.piece_starts) - 1], np.diff(plan.piece_starts)), rows
    )
    return np.asarray(as_piece + np.pad(plan.kept_shares, (0, rows - len(plan.kept_shares))), np.float64)
