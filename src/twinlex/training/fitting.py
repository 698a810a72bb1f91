"""Runs a schedule: threads, progress, the loss of each epoch, and the check for divergence."""

import math
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats
from twinlex.errors import TrainingError
from twinlex.native.threads import map_threads
from twinlex.progress import task
from twinlex.training.layout import Places, Plan, new_scratch, table
from twinlex.training.loop import train_spans
from twinlex.training.plans import Job, Schedule


class Weights(NamedTuple):
    inputs: Floats
    outputs: Floats
    documents: Floats


def random_rows(count: int, dim: int, seed: Sequence[int]) -> Floats:
    rows, random = table(count, dim), np.random.default_rng(seed)
    for start in range(0, count, 256):
        block = rows[start : start + 256]
        random.random(dtype=np.float32, out=block)
        block -= 0.5
        block *= 2 / dim
        block[:, dim:] = 0
    return rows


def run_jobs(
    plan: Plan, weights: Weights, jobs: Sequence[Job], threads: int | None, done: Callable[[int], None]
) -> tuple[float, int]:
    """Threads write to the same weights without locks. Returns the sum of the losses, and their number."""
    places = Places(*(rows.ctypes.data for rows in weights))
    local = threading.local()

    def run(job: Job) -> tuple[float, int]:
        if not hasattr(local, "scratch"):
            local.scratch = new_scratch(plan)
        outcome = train_spans(plan, places, local.scratch, *job)
        done(job.tokens)
        return outcome

    outcomes = map_threads(run, jobs, threads)
    return sum(loss for loss, _ in outcomes), sum(count for _, count in outcomes)


def fit(plan: Plan, weights: Weights, schedule: Schedule, language: str) -> list[float]:
    """Train `weights` in place, and return each epoch's mean loss for one true word and its noise words."""
    options, losses = schedule.options, []
    with task(f"Training {language}", len(plan.tokens) * options.epochs, "words") as advance:
        for epoch in range(options.epochs):
            loss, predictions = run_jobs(plan, weights, list(schedule.jobs(epoch)), options.threads, advance)
            if not predictions:
                raise TrainingError(
                    f"Epoch {epoch + 1} found no two {language} words in one sentence to learn from. Add text, lower "
                    "the minimum count, or set sample to 0."
                )
            losses.append(loss / predictions)
            if not losses[-1] < 10 * (1 + options.negative) * math.log(2):
                raise TrainingError(f"Training {language} diverged in epoch {epoch + 1}. Lower the learning rate.")
            advance(0, f"epoch {epoch + 1} of {options.epochs}, loss {losses[-1]:.3f}")
    return losses
