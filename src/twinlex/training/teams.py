"""Who does the jobs of a training: here, the threads of one machine."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats
from twinlex.native.threads import map_threads, thread_count
from twinlex.training.layout import AROUND, Plan, Scratch, Weights, new_scratch
from twinlex.training.loop import train_spans
from twinlex.training.plans import JOB_TOKENS, Job

HOT_ROWS_A_THREAD = 128
MOST_HOT_ROWS = 4096


@dataclass(frozen=True)
class Loss:
    total: float = 0.0
    predictions: int = 0

    def __add__(self, other: "Loss") -> "Loss":
        return Loss(self.total + other.total, self.predictions + other.predictions)


class Team(Protocol):
    def run(self, jobs: Sequence[Job], done: Callable[[int], None]) -> Loss:
        """Do the jobs, tell `done` of finished tokens, and leave the result in the weights."""


Hire = Callable[[Plan, Weights, int | None], AbstractContextManager[Team]]


class Threads:
    """Threads that write to the same weights without locks, but for the hot rows, of which each has its own."""

    def __init__(self, plan: Plan, weights: Weights, count: int | None) -> None:
        self._plan, self._weights = plan, weights
        self._count = min(thread_count(count), -(-len(plan.tokens) // JOB_TOKENS))
        hot = min(HOT_ROWS_A_THREAD * self._count, MOST_HOT_ROWS) if self._count > 1 else 0
        self._hot_uses = uses(plan)[:hot] * JOB_TOKENS
        self._idle: SimpleQueue[Scratch] = SimpleQueue()
        for _ in range(self._count):
            self._idle.put(new_scratch(plan, len(self._hot_uses)))

    def run(self, jobs: Sequence[Job], done: Callable[[int], None]) -> Loss:
        places = self._weights.places(merge_shares(self._hot_uses * jobs[0].rate, self._count))

        def work(job: Job) -> Loss:
            scratch = self._idle.get()
            loss = Loss(*train_spans(self._plan, places, scratch, *job))
            self._idle.put(scratch)
            done(job.tokens)
            return loss

        return sum(map_threads(work, jobs, self._count), Loss())


def hire_threads(plan: Plan, weights: Weights, count: int | None) -> AbstractContextManager[Team]:
    return nullcontext(Threads(plan, weights, count))


def uses(plan: Plan, input_rows: int | None = None) -> NDArray[np.float64]:
    """About how many predictions each term, or else each input row, takes part in for each token of the text."""
    pairs = (plan.window + 1) / 2 if plan.outputs == AROUND else 1
    by_term = plan.kept_shares * pairs
    if input_rows is None or not len(plan.pieces):
        return by_term
    by_row = np.bincount(plan.pieces, np.repeat(by_term, np.diff(plan.piece_starts)), input_rows).astype(np.float64)
    by_row[: len(by_term)] += by_term
    return by_row


def merge_shares(effort: NDArray[Any], copies: int) -> Floats:
    """How much of each copy's change to add to a row, given the row's `effort`: its uses in a copy times the rate.

    A row that was hardly used takes the sum of the changes, as it would have in one run. A row that was used a lot
    reached its goal in every copy, so the sum would overshoot, and it takes their mean. If a copy covers
    1 - exp(-effort) of the way, these shares move the row as far as the same work done in turn.
    """
    effort = np.maximum(effort, 1e-9)
    return np.asarray(np.expm1(-effort * copies) / (copies * np.expm1(-effort)), np.float32)
