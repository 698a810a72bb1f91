"""The state of a training, saved now and then so that a run that was killed can resume."""

import logging
import shutil
import time
from dataclasses import astuple, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xxhash

from twinlex.errors import InputError
from twinlex.storage import claim, open_folder, write_folder
from twinlex.training.layout import Plan, Weights
from twinlex.training.options import Options
from twinlex.training.threads import Loss

log = logging.getLogger("twinlex")

SECONDS_BETWEEN = 30.0
MOST_SHARE_OF_TIME = 0.03
_KIND = "checkpoint"


class Position(NamedTuple):
    """Random choices follow from the seed and the position, so there is no random state to save."""

    losses: list[float]
    """Of the finished epochs."""
    next_job: int
    """The first batch that is still to do, under the name that stored checkpoints give it."""
    loss: Loss


class Checkpoints:
    def __init__(self, path: Path | None, plan: Plan, weights: Weights, options: Options) -> None:
        """`weights` must still be untrained: they tell runs from different starting points apart."""
        self._path, self._weights = path, weights
        self._due = time.monotonic() + SECONDS_BETWEEN
        if path is not None:
            with claim(path, _KIND):  # Refuses a folder that holds something else, which `remove` would delete.
                pass
            digest = xxhash.xxh3_64(repr(replace(options, threads=None)).encode())
            for part in (*plan, *weights):
                digest.update(part.reshape(-1).data if isinstance(part, np.ndarray) else repr(part).encode())
            self._identity = digest.hexdigest()

    def resume(self) -> Position:
        """Load the weights of the same training, if any were saved, and return where it stood."""
        if self._path is not None and self._path.exists():
            try:
                folder = open_folder(self._path, _KIND)
                stored = [folder.array(name) for name in Weights._fields]
            except InputError:
                log.warning("The checkpoint at %s is incomplete. Training starts afresh.", self._path)
            else:
                if folder.meta["identity"] == self._identity:
                    for rows, saved in zip(self._weights, stored, strict=True):
                        rows[:] = saved
                    log.info("Resuming the training in epoch %d.", len(folder.meta["losses"]) + 1)
                    return Position(folder.meta["losses"], folder.meta["next_job"], Loss(*folder.meta["loss"]))
        return Position([], 0, Loss())

    def save_if_due(self, position: Position) -> None:
        started = time.monotonic()
        if self._path is None or started < self._due or not self._weights.finite():
            return
        with write_folder(self._path, _KIND) as folder:
            folder.meta.update(position._asdict(), loss=astuple(position.loss), identity=self._identity)
            for name, rows in self._weights._asdict().items():
                folder.array(name, rows)
        self._due = time.monotonic() + max(SECONDS_BETWEEN, (time.monotonic() - started) / MOST_SHARE_OF_TIME)

    def remove(self) -> None:
        if self._path is not None:
            shutil.rmtree(self._path, ignore_errors=True)
