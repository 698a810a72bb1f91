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
# CSLS is ranked among this many best cosines, so that one product serves both the neighbourhoods and the choice.
CANDIDATES = 16


@dataclass(frozen=True)
class Stage:
    words: int
    """How many of each language's most frequent terms take part."""
    rounds: int
    keep: float = 1.0
    """The chance that a candidate is considered. Dropping some shakes the dictionary out of poor optima."""


SCHEDULE = (Stage(2_000, 8), Stage(4_000, 15), Stage(8_000, 20), Stage(20_000, 8))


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
    rounds = [stage for stage in schedule for _ in range(stage.rounds)]
    pairs = start
    with one_blas_thread(), task("Self-learning", sum(stage.words for stage in rounds)) as advance:
        for stage in rounds:
            mapped = source[: stage.words] @ procrustes(source, target, pairs)
            pairs = induce(mapped, target[: stage.words], stage.keep, random, threads)
            if keep_start:
                pairs += start
            advance(stage.words)
    return pairs


def induce(
    source: Floats,
    target: Floats,
    keep: float = 1.0,
    random: np.random.Generator | None = None,
    threads: int | None = None,
) -> Pairs:
    """Each source row with its best target by CSLS, followed by each target row with its best source."""
    forward, backward = nearest_both(source, target, CANDIDATES, threads=threads)
    return Pairs(
        np.concatenate([np.arange(len(source)), _choose(backward, forward, keep, random)]),
        np.concatenate([_choose(forward, backward, keep, random), np.arange(len(target))]),
    )


def _choose(found: Neighbors, reverse: Neighbors, keep: float, random: np.random.Generator | None) -> Ints:
    scores = found.scores - reverse.scores[:, :CSLS_NEIGHBORS].mean(axis=1)[found.rows] / 2
    if random is not None and keep < 1:
        scores[random.random(scores.shape, np.float32) >= keep] -= 4
    return np.asarray(found.rows[np.arange(len(scores)), scores.argmax(axis=1)])
