"""The threads of a training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from queue import SimpleQueue

import numpy as np

from twinlex.native.threads import map_threads, thread_count
from twinlex.training.layout import Plan, Scratch, Weights, new_scratch
from twinlex.training.loop import train_spans
from twinlex.training.options import Options
from twinlex.training.plans import BATCH_TOKENS, TrainingBatch

MOST_HOT_ROWS = 512
USES_TO_SPARE = 5000


@dataclass(frozen=True)
class Loss:
    total: float = 0.0
    predictions: int = 0

    def __add__(self, other: "Loss") -> "Loss":
        return Loss(self.total + other.total, self.predictions + other.predictions)


class Threads:
    """Threads that write to the same weights without locks.

    They would spend their time passing the cache lines of the most frequent rows back and forth, so each has its own
    copy of those, and the copies are averaged after every batch. Adding them up instead diverges on many cores. The
    mean learns more slowly, so only rows with training to spare are hot.
    """

    def __init__(self, plan: Plan, weights: Weights, options: Options) -> None:
        self._plan, self._weights = plan, weights  # The addresses are only good while these live.
        self._count = min(thread_count(options.threads), -(-len(plan.tokens) // BATCH_TOKENS))
        uses_a_thread = plan.kept_shares[:MOST_HOT_ROWS] * len(plan.tokens) * options.epochs / self._count
        hot = int(np.cumprod(uses_a_thread >= USES_TO_SPARE).sum()) if self._count > 1 else 0
        self._places = weights.places(hot, self._count)
        self._idle: SimpleQueue[Scratch] = SimpleQueue()
        for _ in range(self._count):
            self._idle.put(new_scratch(plan, hot))

    def run(self, batches: Sequence[TrainingBatch], done: Callable[[int], None]) -> Loss:
        """Train on the batches, and tell `done` of finished tokens."""

        def work(batch: TrainingBatch) -> Loss:
            scratch = self._idle.get()
            loss = Loss(*train_spans(self._plan, self._places, scratch, *batch))
            self._idle.put(scratch)
            done(batch.tokens)
            return loss

        return sum(map_threads(work, batches, self._count), Loss())
