"""Who does the jobs of a training: here, the threads of one machine."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol

import numpy as np

from twinlex.native.threads import map_threads, thread_count
from twinlex.training.layout import Plan, Scratch, Weights, new_scratch
from twinlex.training.loop import train_spans
from twinlex.training.options import Options
from twinlex.training.plans import JOB_TOKENS, Job

MOST_HOT_ROWS = 512
USES_TO_SPARE = 5000


@dataclass(frozen=True)
class Loss:
    total: float = 0.0
    predictions: int = 0

    def __add__(self, other: "Loss") -> "Loss":
        return Loss(self.total + other.total, self.predictions + other.predictions)


class Team(Protocol):
    def run(self, jobs: Sequence[Job], done: Callable[[int], None]) -> Loss:
        """Do the jobs, tell `done` of finished tokens, and leave the result in the weights."""


Hire = Callable[[Plan, Weights, Options], AbstractContextManager[Team]]


class Threads:
    """Threads that write to the same weights without locks.

    They would spend their time passing the cache lines of the most frequent rows back and forth, so each has its own
    copy of those, and the copies are averaged after every job. Adding them up instead diverges on many cores. The mean
    learns more slowly, so only rows with training to spare are hot.
    """

    def __init__(self, plan: Plan, weights: Weights, count: int | None, epochs: float) -> None:
        self._plan, self._weights = plan, weights  # The addresses are only good while these live.
        self._count = min(thread_count(count), -(-len(plan.tokens) // JOB_TOKENS))
        uses_a_thread = plan.kept_shares[:MOST_HOT_ROWS] * len(plan.tokens) * epochs / self._count
        hot = int(np.cumprod(uses_a_thread >= USES_TO_SPARE).sum()) if self._count > 1 else 0
        self._places = weights.places(hot, self._count)
        self._idle: SimpleQueue[Scratch] = SimpleQueue()
        for _ in range(self._count):
            self._idle.put(new_scratch(plan, hot))

    def run(self, jobs: Sequence[Job], done: Callable[[int], None]) -> Loss:
        def work(job: Job) -> Loss:
            scratch = self._idle.get()
            loss = Loss(*train_spans(self._plan, self._places, scratch, *job))
            self._idle.put(scratch)
            done(job.tokens)
            return loss

        return sum(map_threads(work, jobs, self._count), Loss())


def hire_threads(plan: Plan, weights: Weights, options: Options) -> AbstractContextManager[Team]:
    return nullcontext(Threads(plan, weights, options.threads, options.epochs))
