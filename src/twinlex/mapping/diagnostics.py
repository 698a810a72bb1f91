"""Whether an alignment worked: from pairs that it never saw or, without any, from the shape of the two spaces."""

from dataclasses import asdict, dataclass

import numpy as np

from twinlex.arrays import Floats, Ints, unit
from twinlex.mapping.problem import Maps, Problem
from twinlex.mapping.quality import Grade, QualityReport, Scale
from twinlex.neighbors import nearest

RIVALS = 20_000
"""A held-out translation competes with this many of the most frequent terms."""
PROBED = 2_000
"""Diagnostics are read off this many of the most frequent terms."""

_FEWEST_PROBED = 20
_GOOD_HITS = 0.3
_OUTCOMES = {"good": "worked", "weak": "is weak", "failed": "failed", "untested": "could not be tested"}


@dataclass(frozen=True)
class Diagnostics:
    """Self-learning makes mutual neighbours even of unrelated spaces, so that no one signal is enough."""

    mutual: float
    """The share of terms that are their best match's best match."""
    distinct: float
    """Distinct best matches, for each term."""
    shared_neighbors: float
    """How far a mutual pair's neighbours, each in its own language, are pairs too."""
    frequency_agreement: float
    """How the two frequency ranks of mutual pairs correlate, less two standard errors. Nothing is fitted to it."""

    @property
    def grade(self) -> Grade:
        near_copy = self.mutual >= 0.95 and self.shared_neighbors >= 0.3
        agreement = self.frequency_agreement if self.shared_neighbors >= 0.25 else 0
        return "good" if near_copy or agreement >= 0.45 else "weak" if agreement >= 0.3 else "failed"

    @property
    def strength(self) -> float:
        """For choosing between runs."""
        return self.mutual + self.shared_neighbors + self.frequency_agreement


def judge(problem: Problem, maps: Maps) -> QualityReport:
    found = diagnose(problem, maps)
    if not problem.held_out:
        if min(len(problem.source), len(problem.target)) - len(problem.seeds) < _FEWEST_PROBED:
            return _report("untested", "there are too few terms beyond those that it was fitted to", {})
        reason = (
            f"with no held-out pairs to test, {found.mutual:.0%} of the frequent terms are mutual neighbours, "
            f"these share {found.shared_neighbors:.0%} of their neighbourhoods, "
            f"and their frequencies correlate at {found.frequency_agreement:.2f}"
        )
        return _report(found.grade, reason, asdict(found))
    ranks = held_out_ranks(problem, maps)
    rivals = min(len(problem.source), len(problem.target), RIVALS)
    k = int(np.clip(rivals // 100, 1, 10))
    hits, chance = float(np.mean(ranks <= k)), k / rivals
    trials = len(ranks) / 2  # Both directions of a pair tend to hit together.
    luck = chance + max(0.05, 4 * np.sqrt(chance * (1 - chance) / trials) + 1 / trials)
    grade = Scale(weak=min(luck, 1), good=0 if found.grade == "good" else _GOOD_HITS).grade(hits)
    place = "first" if k == 1 else f"among the first {k}"
    reason = f"{hits:.0%} of {len(ranks):,} held-out terms have their translation {place}"
    if grade == "good" and hits < _GOOD_HITS:
        reason += ", and the frequent terms agree in their neighbours and frequencies"
    return _report(grade, reason, {"held_out": len(ranks), "k": k, "hit_rate": hits} | asdict(found))


def _report(grade: Grade, reason: str, figures: dict[str, float]) -> QualityReport:
    return QualityReport(grade, f"The alignment {_OUTCOMES[grade]}: {reason}.", figures)


def held_out_ranks(problem: Problem, maps: Maps) -> Ints:
    """By cosine, the place of each held-out term's best translation, from 1. Both languages' terms are asked."""
    sides = []
    for rows, listed, matrix in zip(
        (problem.source, problem.target), (problem.held_out.source, problem.held_out.target), maps, strict=True
    ):
        chosen = np.union1d(np.arange(min(RIVALS, len(rows))), listed)
        sides.append((unit(rows[chosen] @ matrix), np.searchsorted(chosen, listed)))
    return np.concatenate([_ranks(*sides[0], *sides[1]), _ranks(*sides[1], *sides[0])])


def best_matches(problem: Problem, maps: Maps) -> tuple[Ints, Ints]:
    """Among the frequent terms, each source term's nearest target, and the reverse."""
    source, target = unit(problem.source[:PROBED] @ maps[0]), unit(problem.target[:PROBED] @ maps[1])
    return nearest(source, target, 1).rows[:, 0], nearest(target, source, 1).rows[:, 0]


def diagnose(problem: Problem, maps: Maps) -> Diagnostics:
    forward, backward = best_matches(problem, maps)
    mutual = np.flatnonzero(backward[forward] == np.arange(len(forward)))
    sources = mutual[~(np.isin(mutual, problem.seeds.source) & np.isin(forward[mutual], problem.seeds.target))]
    targets, terms = forward[sources], min(len(forward), len(backward))
    shared = agreement = 0.0
    if len(sources) >= _FEWEST_PROBED:
        k = min(10, len(sources) // 10)
        left, right = (
            nearest(rows, rows, k + 1).rows[:, 1:]
            for rows in (unit(problem.source[sources]), unit(problem.target[targets]))
        )
        shared = float(np.mean((left[:, :, None] == right[:, None, :]).any(axis=2)))
        correlation = np.corrcoef(np.log(sources + 10), np.log(targets + 10))[0, 1]
        agreement = float(correlation - 2 * (1 - correlation**2) / np.sqrt(len(sources)))
    return Diagnostics(len(mutual) / terms, len(np.unique(forward)) / terms, shared, agreement)


def _ranks(queries: Floats, asked: Ints, candidates: Floats, answers: Ints) -> Ints:
    distinct, places = np.unique(asked, return_inverse=True)
    scores = queries[distinct] @ candidates.T
    best = np.full(len(distinct), -np.inf, np.float32)
    np.maximum.at(best, places, scores[places, answers])
    return np.asarray((scores >= best[:, None]).sum(axis=1))
