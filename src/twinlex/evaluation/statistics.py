"""Means and correlations with their 95% intervals, and agreement between raters."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

Z = 1.959964


@dataclass(frozen=True)
class Share:
    """The mean of `n` outcomes between 0 and 1, with its 95% interval."""

    value: float
    low: float
    high: float
    n: int

    @classmethod
    def of(cls, outcomes: Iterable[float], weights: Sequence[float] | None = None) -> Self:
        """Wilson's interval. It errs on the wide side for outcomes between hit and miss, such as raters' means.

        Unequal weights widen it, by Kish's effective sample size.
        """
        if not (listed := list(outcomes)):
            return cls(0.0, 0.0, 1.0, 0)
        mean = fmean(listed, weights)
        n = math.fsum(weights) ** 2 / math.fsum(weight**2 for weight in weights) if weights else len(listed)
        centre = (mean + Z**2 / (2 * n)) / (1 + Z**2 / n)
        reach = Z * math.sqrt(mean * (1 - mean) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
        return cls(mean, min(max(centre - reach, 0.0), mean), max(min(centre + reach, 1.0), mean), len(listed))

    def __str__(self) -> str:
        return f"{self.value:.3f} [{self.low:.3f}, {self.high:.3f}]"


@dataclass(frozen=True)
class Agreement:
    observed: float
    """The chance that two raters give the same answer to one question."""
    alpha: float | None
    """Krippendorff's alpha: 1 is full agreement, 0 is chance. None when every answer given is the same."""
    questions: int
    """How many questions had two raters or more."""


def agreement(questions: Iterable[Sequence[Hashable]]) -> Agreement | None:
    """From the answers that each question received. None unless some question has two."""
    shared = [Counter(answers) for answers in questions if len(answers) > 1]
    if not shared:
        return None
    overall: Counter[Hashable] = Counter()
    for answers in shared:
        overall.update(answers)
    observed = sum(_alike(answers) * answers.total() for answers in shared) / overall.total()
    expected = _alike(overall)
    return Agreement(observed, (observed - expected) / (1 - expected) if expected < 1 else None, len(shared))


def _alike(answers: Counter[Hashable]) -> float:
    """The chance that two of the answers, drawn without replacement, are equal."""
    total = answers.total()
    return sum(count * (count - 1) for count in answers.values()) / (total * (total - 1))


@dataclass(frozen=True)
class Correlation:
    spearman: float
    low: float
    high: float
    """Spearman's 95% interval, by Fisher's transform with the variance of Bonett and Wright."""
    pearson: float


def correlation(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    """None for fewer than four pairs, or when one side never varies."""
    if len(first) < 4 or min(len(set(first)), len(set(second))) < 2:
        return None
    from scipy import stats

    rho, pearson = (float(test(first, second).statistic) for test in (stats.spearmanr, stats.pearsonr))
    centre, reach = math.atanh(rho * (1 - 1e-12)), Z * math.sqrt((1 + rho**2 / 2) / (len(first) - 3))
    return Correlation(rho, math.tanh(centre - reach), math.tanh(centre + reach), pearson)
