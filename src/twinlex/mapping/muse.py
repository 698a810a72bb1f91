"""MUSE (Conneau et al., ICLR 2018): a first rotation, refined on the dictionaries that it yields."""

import logging

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.mapping.diagnostics import held_out_ranks
from twinlex.mapping.linear import procrustes, source_only
from twinlex.mapping.pairs import Pairs
from twinlex.mapping.problem import Maps, Problem
from twinlex.mapping.self_learning import CSLS_NEIGHBORS
from twinlex.neighbors import nearest, nearest_both
from twinlex.progress import task

LOADED_WORDS = 200_000
RANK_LIMIT = 10_000
UNSUPERVISED_RANK_LIMIT = 15_000

logger = logging.getLogger(__name__)


def supervised(problem: Problem) -> Maps:
    rounds = _refinements(problem, procrustes(problem.source, problem.target, problem.seeds), RANK_LIMIT, mutual=True)
    return _keep(rounds, (_best_on_held_out if problem.held_out else _best_by_cosine)(problem, rounds))


def unsupervised(problem: Problem) -> Maps:
    from twinlex.mapping.adversarial import train_map

    first = train_map(problem, lambda matrix: mean_cosine(problem, matrix))
    rounds = _refinements(problem, first, UNSUPERVISED_RANK_LIMIT, mutual=False)
    return _keep(rounds, _best_by_cosine(problem, rounds))


def build_dictionary(source: Floats, target: Floats, limit: int, *, mutual: bool, threads: int | None = None) -> Pairs:
    """The first `limit` source rows with their best targets by CSLS, without the pairs whose target is rarer."""
    source_hubs, target_hubs = (
        found.scores.mean(axis=1) for found in nearest_both(source, target, CSLS_NEIGHBORS, rough=True, threads=threads)
    )
    targets = nearest(source[:limit], target, 1, penalty=target_hubs / 2, rough=True, threads=threads).rows[:, 0]
    pairs = Pairs(np.arange(len(targets)), targets)[targets < limit]
    if not mutual:
        return pairs
    chosen, places = np.unique(pairs.target, return_inverse=True)
    sources = nearest(target[chosen], source, 1, penalty=source_hubs / 2, rough=True, threads=threads).rows[:, 0]
    return pairs[sources[places] == pairs.source]


def mean_cosine(problem: Problem, matrix: Floats) -> float:
    """MUSE's measure of a map without a glossary: how close the frequent terms come to their best matches."""
    source, target = _mapped(problem, matrix, RANK_LIMIT)
    pairs = build_dictionary(source, target, RANK_LIMIT, mutual=False, threads=problem.settings.threads)
    return float(np.einsum("ij,ij->i", source[pairs.source], target[pairs.target]).mean())


def _mapped(problem: Problem, matrix: Floats, words: int = LOADED_WORDS) -> tuple[Floats, Floats]:
    return unit(problem.source[:words] @ matrix), unit(problem.target[:words])


def _refinements(problem: Problem, first: Floats, limit: int, *, mutual: bool) -> list[Floats]:
    rounds, settings = [first], problem.settings
    with task("Refining", settings.refinements) as advance:
        for _ in range(settings.refinements):
            pairs = build_dictionary(*_mapped(problem, rounds[-1]), limit, mutual=mutual, threads=settings.threads)
            if not pairs:
                break
            pairs = pairs + problem.seeds if settings.keep_seeds else pairs
            rounds.append(procrustes(problem.source, problem.target, pairs))
            advance()
    return rounds


def _best_by_cosine(problem: Problem, rounds: list[Floats]) -> int:
    return int(np.argmax([mean_cosine(problem, matrix) for matrix in rounds]))


def _best_on_held_out(problem: Problem, rounds: list[Floats]) -> int:
    """The latest round within two standard errors of the best: a few dozen pairs cannot tell close rounds apart."""
    scores = np.array([1 / held_out_ranks(problem, source_only(matrix)) for matrix in rounds])
    losses = scores[scores.mean(axis=1).argmax()] - scores
    errors = losses.std(axis=1) / np.sqrt(len(problem.held_out))
    return int(np.flatnonzero(losses.mean(axis=1) <= 2 * errors)[-1])


def _keep(rounds: list[Floats], best: int) -> Maps:
    logger.info(f"Keeping the map after {best} of {len(rounds) - 1} refinements.")
    return source_only(rounds[best])
