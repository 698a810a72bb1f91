"""VecMap's modes (Artetxe et al., AAAI 2018 and ACL 2018), on normalised rows."""

from collections.abc import Sequence

import numpy as np

from twinlex.arrays import Floats
from twinlex.mapping.linear import normalise, whitened_fit
from twinlex.mapping.pairs import Pairs
from twinlex.mapping.problem import Maps, Problem
from twinlex.mapping.self_learning import SCHEDULE, Matches, Stage, self_learn
from twinlex.neighbors import nearest_both

FIRST_DICTIONARY_WORDS = 4_000
# A first dictionary that is nearly all wrong needs VecMap's long random phase. It runs on few words, where it is cheap.
UNSUPERVISED_SCHEDULE = (
    *(Stage(FIRST_DICTIONARY_WORDS, 300, keep, patience=50) for keep in (0.1, 0.2, 0.4, 0.8)),
    *SCHEDULE[1:],
)


def supervised(problem: Problem) -> Maps:
    # A fit that leaves pairs out is only the verdict's trial.
    return whitened_fit(problem.source, problem.target, problem.seeds, warn=not problem.held_out)


def semi_supervised(problem: Problem) -> Maps:
    return _learned(problem, problem.seeds, SCHEDULE, problem.settings.keep_seeds)


def unsupervised(problem: Problem) -> Maps:
    start = first_dictionary(problem.source, problem.target, problem.settings.threads)
    return _learned(problem, start, UNSUPERVISED_SCHEDULE, keep_start=False)


def first_dictionary(source: Floats, target: Floats, threads: int | None = None) -> Pairs:
    """Pair the terms whose similarities to their own language, once sorted, look most alike."""
    size = min(FIRST_DICTIONARY_WORDS, len(source), len(target))

    def profiles(rows: Floats) -> Floats:
        left, lengths, _ = np.linalg.svd(rows[:size], full_matrices=False)
        similarities = (left * lengths) @ left.T
        similarities.sort(axis=1)
        return normalise(similarities)[0]

    return Matches(*nearest_both(profiles(source), profiles(target), 64, threads=threads)).pairs()


def _learned(problem: Problem, start: Pairs, schedule: Sequence[Stage], keep_start: bool) -> Maps:
    source, target, settings = problem.source, problem.target, problem.settings
    pairs = self_learn(
        source, target, start, schedule, keep_start=keep_start, seed=settings.seed, threads=settings.threads
    )
    return whitened_fit(source, target, pairs)
