"""The Ray actors of one training."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import ray
from ray.exceptions import ObjectLostError, RayActorError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from twinlex.cluster.merging import STEPS, Replica, Rows, Timetable
from twinlex.errors import TrainingError
from twinlex.training.layout import Plan, Weights
from twinlex.training.options import Options
from twinlex.training.plans import JOB_TOKENS, Job
from twinlex.training.teams import Loss

log = logging.getLogger("twinlex")

REPLACEMENTS_IN_A_ROW = 3


class Seat(NamedTuple):
    """Room for one worker."""

    node: str
    cores: int


class Workers:
    """A team whose members are replicas on the cluster. The merged weights stay here, so any of them may be lost."""

    def __init__(self, seats: Sequence[Seat], plan: Plan, weights: Weights, options: Options) -> None:
        self._seats = seats[: -(-len(plan.tokens) // JOB_TOKENS)]
        self._plan, self._weights = ray.put(plan), weights
        self._timetable = Timetable(plan, weights)
        self._epochs_each = options.epochs / len(self._seats)
        self._merged: Any = None
        self._young = True
        shared = ray.put(weights)
        self._actors = [self._start(seat, shared, reserved=seat.cores) for seat in self._seats]

    def close(self) -> None:
        for actor in self._actors:
            ray.kill(actor)

    def run(self, jobs: Sequence[Job], done: Callable[[int], None]) -> Loss:
        cores = np.array([seat.cores for seat in self._seats])
        steps = int(np.clip(len(jobs) // cores.sum(), 1, STEPS)) if len(cores) > 1 else 1
        loss = Loss()
        for step in range(1, steps + 1):
            batch = jobs[(step - 1) * len(jobs) // steps : step * len(jobs) // steps]
            bounds = np.append(0, np.cumsum(cores)) * len(batch) // cores.sum()
            shares = [batch[bounds[worker] : bounds[worker + 1]] for worker in range(len(cores))]
            period = step & -step  # 1, 2, 1, 4, 1, 2, 1, 8, ...
            if step == steps or (self._young and period == step):  # At first, even rare rows change fast.
                period = STEPS
            asked = [self._ask(worker, share, period) for worker, share in enumerate(shares)]
            answers = [self._answer(worker, asked[worker], share, period) for worker, share in enumerate(shares)]
            loss += sum((part for part, _ in answers), Loss())
            self._merged = ray.put(self._timetable.merge(self._weights, [rows for _, rows in answers]))
            done(sum(job.tokens for job in batch))
        self._young = False
        return loss

    def _start(self, seat: Seat, weights: Any, reserved: int) -> Any:
        placement = NodeAffinitySchedulingStrategy(seat.node, soft=True)
        actor = ray.remote(Replica).options(num_cpus=reserved, scheduling_strategy=placement)
        return actor.remote(self._plan, weights, seat.cores, self._epochs_each)

    def _ask(self, worker: int, jobs: Sequence[Job], period: int) -> Any:
        return self._actors[worker].step.remote(self._merged, jobs, period)

    def _answer(self, worker: int, asked: Any, jobs: Sequence[Job], period: int) -> tuple[Loss, Rows]:
        for replacements in range(REPLACEMENTS_IN_A_ROW + 1):
            try:
                loss, rows = ray.get(asked)
            except (RayActorError, ObjectLostError, ray.exceptions.OutOfMemoryError) as error:
                if replacements == REPLACEMENTS_IN_A_ROW:
                    raise TrainingError(f"A worker and its {replacements} replacements failed: {error}") from None
                log.warning("Worker %d was lost. A new one takes over its work.", worker + 1)
                ray.kill(self._actors[worker])
                # It reserves no cores: if its machine is gone, the other workers hold all that are left.
                self._actors[worker] = self._start(self._seats[worker], self._weights, reserved=0)
                asked = self._ask(worker, jobs, period)
            else:
                break
        return loss, rows
