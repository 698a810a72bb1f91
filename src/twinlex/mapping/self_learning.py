"""VecMap's self-learning: fit a rotation, read a new dictionary off it, repeat (Artetxe et al., ACL 2018)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.mapping.linear import procrustes
from twinlex.mapping.pairs import Pairs
from twinlex.neighbors import Neighbors, nearest_both
from twinlex.neighbors.blas import one_blas_thread
from twinlex.progress import task

CSLS_NEIGHBORS = 10
_LEAST_GAIN = 1e-6


@dataclass(frozen=True)
class Stage:
    words: int
    """How many of each language's most frequent terms take part."""
    rounds: int
    keep: float = 1.0
    """The chance that a candidate is considered. Dropping some shakes the dictionary out of poor optima."""
    patience: int | None = None
    """End the stage early after this many rounds in which the mean best cosine has not risen."""


SCHEDULE = (Stage(5_000, 24, 0.2), Stage(10_000, 20, 0.3), Stage(20_000, 3, 0.6), Stage(20_000, 2))


def self_learn(
    source: Floats,
    target: Floats,
    start: Pairs,
    schedule: Sequence[Stage] = SCHEDULE,
    *,
    keep_start: bool = False,
    seed: int = 0,
    threads: int | None = None,
) -> Pairs:
    """The last dictionary, from normalised rows, most frequent first. `keep_start` adds `start` to every round's."""
    random = np.random.default_rng(seed)
    pairs = start
    with one_blas_thread(), task("Self-learning", sum(stage.words * stage.rounds for stage in schedule)) as advance:
        for stage in schedule:
            best, stalled, left = -np.inf, 0, stage.rounds
            while left and stalled != stage.patience:
                mapped = source[: stage.words] @ procrustes(source, target, pairs)
                matches = Matches.between(mapped, target[: stage.words], 16 if stage.keep > 0.15 else 32, threads)
                pairs = matches.pairs(stage.keep, random) + start if keep_start else matches.pairs(stage.keep, random)
                best, stalled = (matches.cosine, 0) if matches.cosine >= best + _LEAST_GAIN else (best, stalled + 1)
                left -= 1
                advance(stage.words)
            advance(stage.words * left)
    return pairs


def induce(source: Floats, target: Floats, threads: int | None = None) -> Pairs:
    """Each source row with its best target by CSLS, followed by each target row with its best source."""
    return Matches.between(source, target, 16, threads).pairs()


@dataclass(frozen=True)
class Matches:
    """Both sides' best cosines. CSLS is ranked among them, so one product gives the neighbourhoods and the choice."""

    forward: Neighbors
    backward: Neighbors

    @classmethod
    def between(cls, source: Floats, target: Floats, k: int, threads: int | None) -> "Matches":
        return cls(*nearest_both(source, target, k, rough=True, threads=threads))

    @property
    def cosine(self) -> float:
        return float(self.forward.scores[:, 0].mean() + self.backward.scores[:, 0].mean()) / 2

    def pairs(self, keep: float = 1.0, random: np.random.Generator | None = None) -> Pairs:
        def choose(found: Neighbors, reverse: Neighbors) -> Ints:
            scores = found.scores - reverse.scores[:, :CSLS_NEIGHBORS].mean(axis=1)[found.rows] / 2
            if random is not None and keep < 1:
                scores -= np.float32(4) * (random.random(scores.shape, np.float32) >= keep)
            return np.asarray(found.rows[np.arange(len(scores)), scores.argmax(axis=1)])

        targets, sources = choose(self.forward, self.backward), choose(self.backward, self.forward)
        return Pairs(np.arange(len(targets)), targets) + Pairs(sources, np.arange(len(sources)))
