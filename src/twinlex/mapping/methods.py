"""The named methods, and one way to run and judge any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.mapping import muse, vecmap
from twinlex.mapping.diagnostics import best_matches, diagnose, judge
from twinlex.mapping.linear import normalise, procrustes, ridge, source_only
from twinlex.mapping.pairs import Pairs
from twinlex.mapping.problem import Maps, Problem
from twinlex.mapping.quality import QualityReport
from twinlex.mapping.transform import Transform


@dataclass(frozen=True)
class Method:
    fit: Callable[[Problem], Maps]
    seeds: Literal["glossary", "spelling"] | None
    normalises: bool = True
    closed_form: bool = False
    """Quick enough to fit twice: without the held-out pairs for the verdict, then on every pair."""
    options: tuple[str, ...] = ()
    """The settings, beyond seed and threads, that have an effect."""
    equal_widths: bool = True


def _procrustes(problem: Problem) -> Maps:
    return source_only(procrustes(problem.source, problem.target, problem.seeds))


def _ridge(problem: Problem) -> Maps:
    return source_only(ridge(problem.source, problem.target, problem.seeds))


METHODS = {
    "vecmap-supervised": Method(vecmap.supervised, "glossary", closed_form=True),
    "vecmap-semi": Method(vecmap.semi_supervised, "glossary", options=("keep_seeds",)),
    "vecmap-identical": Method(vecmap.semi_supervised, "spelling", options=("keep_seeds",)),
    "vecmap-unsupervised": Method(vecmap.unsupervised, None, options=("restarts",)),
    "muse-supervised": Method(muse.supervised, "glossary", normalises=False, options=("refinements", "keep_seeds")),
    "muse-unsupervised": Method(muse.unsupervised, None, options=("refinements", "restarts", "adversary")),
    "procrustes": Method(_procrustes, "glossary", closed_form=True),
    "ridge": Method(_ridge, "glossary", normalises=False, closed_form=True, equal_widths=False),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}. Choose one of {', '.join(METHODS)}.")
    return METHODS[name]


def solve(method: Method, problem: Problem) -> tuple[Transform, Transform, QualityReport]:
    """Both languages' transforms, from their vectors as trained."""
    means: list[Floats | None] = [None, None]
    if method.normalises:
        (source, means[0]), (target, means[1]) = normalise(problem.source), normalise(problem.target)
        problem = replace(problem, source=source, target=target)
    seed, restarts = problem.settings.seed, problem.settings.restarts
    runs = [
        method.fit(replace(problem, settings=replace(problem.settings, seed=seed + run))) for run in range(1 + restarts)
    ]
    if restarts:
        runs.sort(key=lambda maps: -diagnose(problem, maps).strength)
    maps, verdict = runs[0], judge(problem, runs[0])
    if restarts:
        kept, *others = (best_matches(problem, run)[0] for run in runs)
        verdict.figures["restart_agreement"] = max(float(np.mean(kept == other)) for other in others)
    if method.closed_form and problem.held_out:
        maps = method.fit(replace(problem, seeds=problem.seeds + problem.held_out, held_out=Pairs.of([])))
    return Transform(maps[0], means[0]), Transform(maps[1], means[1]), verdict
