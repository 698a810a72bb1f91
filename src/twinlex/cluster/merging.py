"""Data-parallel training: each worker trains its own copy of the weights, and rows are merged at intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.training.layout import Plan, Weights, table
from twinlex.training.plans import Job
from twinlex.training.teams import Loss, Threads, merge_shares, uses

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
        self._uses = [uses(plan, len(weights.inputs)), uses(plan)]
        self._periods = []
        for used in self._uses:
            ranks = np.argsort(np.argsort(-used, kind="stable")) + 1
            periods = 2 ** np.ceil(np.log2(ranks / (EVERY_STEP * len(used))))
            self._periods.append(np.clip(periods, 1, STEPS).astype(np.int64))

    def take(self, weights: Weights, period: int) -> Rows:
        return Rows(period, [rows[due] for rows, due in zip(weights[:2], self._due(period), strict=True)])

    def put(self, weights: Weights, merged: Rows) -> None:
        for rows, due, values in zip(weights[:2], self._due(merged.period), merged.values, strict=True):
            rows[due] = values

    def merge(self, weights: Weights, copies: Sequence[Rows], effort: float, steps: int) -> Rows:
        """Merge the workers' rows into `weights`. `effort` is the tokens that each trains in a step, times the rate."""
        merged = self.take(weights, copies[0].period)
        for side, due in enumerate(self._due(merged.period)):
            efforts = self._uses[side][due] * np.minimum(self._periods[side][due], steps) * effort
            shares = merge_shares(efforts, len(copies))[:, None]
            for first in range(0, len(due), 128):  # Blocks that stay in the cache.
                block = slice(first, first + 128)
                before = merged.values[side][block]
                before += shares[block] * sum(copy.values[side][block] - before for copy in copies)
        self.put(weights, merged)
        return merged

    def _due(self, period: int) -> list[Ints]:
        return [np.flatnonzero(periods <= period) for periods in self._periods]


class Replica:
    """A worker's copy of the weights, and the threads that train it."""

    def __init__(self, plan: Plan, weights: Weights, threads: int) -> None:
        self._weights = Weights(*(table(*rows.shape) for rows in weights))
        for own, rows in zip(self._weights, weights, strict=True):
            own[:] = rows
        self._timetable = Timetable(plan, weights)
        self._threads = Threads(plan, self._weights, threads)

    def step(self, merged: Rows | None, jobs: Sequence[Job], period: int) -> tuple[Loss, Rows]:
        if merged is not None:
            self._timetable.put(self._weights, merged)
        loss = self._threads.run(jobs, lambda tokens: None) if jobs else Loss()
        return loss, self._timetable.take(self._weights, period)
