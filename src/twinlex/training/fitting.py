"""Runs a schedule: progress, the loss of each epoch, checkpoints, and the check for divergence."""

import math
from pathlib import Path

from twinlex.errors import TrainingError
from twinlex.progress import task
from twinlex.training.checkpoints import Checkpoints, Position
from twinlex.training.layout import Plan, Weights
from twinlex.training.plans import Schedule
from twinlex.training.threads import Loss, Threads

ROUND_BATCHES = 4096
"""Between rounds the weights stand still, and can be saved. Most epochs are one round."""


def fit(plan: Plan, weights: Weights, schedule: Schedule, name: str, checkpoint: Path | None) -> list[float]:
    """Train `weights` in place, and return each epoch's mean loss for one true word and its noise words."""
    options = schedule.options
    checkpoints = Checkpoints(checkpoint, plan, weights, options)
    losses, next_batch, loss = checkpoints.resume()
    untrained_loss = (1 + options.negative) * math.log(2)
    left = len(plan.tokens) * (options.epochs - len(losses))
    left -= sum(batch.tokens for batch in list(schedule.batches(len(losses)))[:next_batch]) if next_batch else 0

    threads = Threads(plan, weights, options)
    with task(f"Training {name}", left, "words") as advance:
        for epoch in range(len(losses), options.epochs):
            batches = list(schedule.batches(epoch))
            for first in range(next_batch, len(batches), ROUND_BATCHES):
                loss += threads.run(batches[first : first + ROUND_BATCHES], advance)
                if not loss.total <= 10 * untrained_loss * loss.predictions:  # Also if it is NaN.
                    raise _diverged(name, epoch, options.first_rate)
                checkpoints.save_if_due(Position(losses, first + ROUND_BATCHES, loss))
            if not loss.predictions:
                raise TrainingError(
                    f"Epoch {epoch + 1} of training {name} found no two words in one sentence to learn from. "
                    "Add text, lower the minimum count, or set sample to 0."
                )
            losses.append(loss.total / loss.predictions)
            next_batch, loss = 0, Loss()
            advance(0, f"epoch {epoch + 1} of {options.epochs}, loss {losses[-1]:.3f}")
    if not weights.finite():  # The loss knows nothing of the last updates.
        raise _diverged(name, options.epochs - 1, options.first_rate)
    checkpoints.remove()
    return losses


def _diverged(name: str, epoch: int, rate: float) -> TrainingError:
    return TrainingError(f"Training {name} diverged in epoch {epoch + 1}. Lower the learning rate from {rate:g}.")
