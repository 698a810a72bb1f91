"""The methods that `compare` runs, and what the study reported for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Literal

from twinlex.errors import InputError
from twinlex.evaluation.statistics import Share

STUDY_GAP = 0.1
"""The study asked 20 queries. Methods whose mean scores are closer than this count as level."""


@dataclass(frozen=True)
class Reported:
    """From Schopf, Weinberger, Kinkeldei and Matthes, MSIE 2022."""

    coherence: tuple[float, float, float]
    translation: tuple[float, float, float, float]


@dataclass(frozen=True)
class Method:
    title: str
    vectors: Literal["word2vec", "fasttext", "judge", "joint", "recipe"]
    mapping: str | None = None
    refinements: int | None = None
    study: Reported | None = None


METHODS = {
    "naive": Method("Naive", "joint", study=Reported((1, 1, 0.97), (0, 0, 0, 0))),
    "muse-supervised-5": Method(
        "MUSE supervised (5 refinements)",
        "word2vec",
        "muse-supervised",
        5,
        Reported((0.97, 1, 0.93), (0.4, 0.65, 0.75, 0.9)),
    ),
    "muse-supervised-20": Method(
        "MUSE supervised (20 refinements)",
        "word2vec",
        "muse-supervised",
        20,
        Reported((1, 1, 0.87), (0.4, 0.6, 0.7, 0.85)),
    ),
    "muse-unsupervised": Method(
        "MUSE unsupervised", "word2vec", "muse-unsupervised", 5, Reported((1, 0.97, 0.93), (0, 0, 0, 0))
    ),
    "vecmap-supervised": Method(
        "VecMap supervised", "word2vec", "vecmap-supervised", study=Reported((1, 0.93, 0.83), (0, 0, 0.05, 0.05))
    ),
    "vecmap-semi": Method(
        "VecMap semi-supervised", "word2vec", "vecmap-semi", study=Reported((1, 1, 0.93), (0.6, 0.75, 0.9, 0.95))
    ),
    "vecmap-unsupervised": Method(
        "VecMap unsupervised", "word2vec", "vecmap-unsupervised", study=Reported((0.97, 1, 0.9), (0.6, 0.7, 0.85, 0.85))
    ),
    "ridge": Method("Ridge regression", "word2vec", "ridge"),
    "fasttext": Method("fastText + VecMap semi", "fasttext", "vecmap-semi"),
    "default": Method("twinlex default recipe", "recipe"),
}


@dataclass(frozen=True)
class Order:
    """Every two of the study's methods, the better one first, by what the two rankings say of them."""

    agree: list[tuple[str, str]]
    reversed: list[tuple[str, str]]
    """The first is ahead in the study, and behind here."""
    level_here: list[tuple[str, str]]
    level_in_study: list[tuple[str, str]]
    level_in_both: list[tuple[str, str]]


def choose_methods(only: Sequence[str] = (), skip: Sequence[str] = ()) -> list[str]:
    if unknown := {*only, *skip} - METHODS.keys():
        raise InputError(f"There is no method {min(unknown)!r}. Choose among: {', '.join(METHODS)}.")
    if not (chosen := [name for name in METHODS if name in (only or METHODS) and name not in skip]):
        raise InputError("Every method is skipped, so there is nothing to compare.")
    return chosen


def compare_order(found: Mapping[str, Share]) -> Order:
    """`found` is each method's share of hits. Two methods count as level here when their intervals overlap."""
    reported = {name: fmean(study.translation) for name in found if (study := METHODS[name].study)}
    order = Order([], [], [], [], [])
    for first, second in combinations(sorted(reported, key=lambda name: -reported[name]), 2):
        ahead, behind = found[first].low > found[second].high, found[second].low > found[first].high
        if reported[first] - reported[second] >= STUDY_GAP:
            (order.agree if ahead else order.reversed if behind else order.level_here).append((first, second))
        elif ahead or behind:
            order.level_in_study.append((first, second) if ahead else (second, first))
        else:
            order.level_in_both.append((first, second))
    return order
