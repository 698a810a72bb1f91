"""Two sets of vectors, brought into one model by one of the study's methods."""

import logging
from typing import Any

import numpy as np

from twinlex.errors import InputError
from twinlex.extras import require
from twinlex.glossary import Glossary
from twinlex.glossary.read import GlossarySource, read_glossary
from twinlex.lexicon.space import Space
from twinlex.mapping.methods import Method, method_named, solve
from twinlex.mapping.pairs import Pairs
from twinlex.mapping.problem import Adversary, Problem, Settings
from twinlex.mapping.seeds import FEWEST_HELD_OUT, MOST_HELD_OUT, glossary_pairs, hold_out, identical_pairs
from twinlex.model import Model
from twinlex.native.threads import thread_count
from twinlex.neighbors.blas import one_blas_thread
from twinlex.vectors import Vectors

logger = logging.getLogger(__name__)


def align(
    a: Vectors,
    b: Vectors,
    method: str = "vecmap-semi",
    glossary: "GlossarySource | None" = None,
    refinements: int | None = None,
    *,
    keep_seeds: bool = False,
    restarts: int = 0,
    adversary: Adversary | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Model:
    """Map `a` onto `b`. The model's `info["verdict"]` says whether that worked.

    Methods that need a glossary default to the built-in one. The others use a glossary for the verdict alone.
    `keep_seeds` adds the first pairs to every round's, and `restarts` runs an unsupervised method so many more times.
    """
    chosen = available(method)
    _check(a, b, chosen)
    given = {"refinements": refinements, "keep_seeds": keep_seeds or None, "restarts": restarts or None}
    options = _applicable(given | {"adversary": adversary}, method)
    settings = Settings(seed=seed, threads=thread_count(threads), **options)
    info: dict[str, Any] = {"method": method, "alignment": settings.to_json(chosen.options)}

    known = _glossary(glossary, chosen, (a.language, b.language))
    pairs = Pairs.of([])
    if known is not None:
        pairs = glossary_pairs(a, b, known)
        info["coverage"] = {"pairs": len(known), "usable": len(pairs)}
        logger.info(f"Glossary: {len(pairs):,} of {len(known):,} pairs have vectors ({len(pairs) / len(known):.0%}).")
    with one_blas_thread():
        first, second, verdict = solve(
            chosen, Problem(a.matrix, b.matrix, *_split(a, b, chosen, pairs, seed), settings)
        )
        spaces = Space.mapped(a, first), Space.mapped(b, second)
    verdict.tell()
    info |= {"verdict": verdict.to_json(), "training": {a.language: a.training, b.language: b.training}}
    return Model(spaces, b.rules if a.rules.pretokenized else a.rules, known, info)


def available(method: str) -> Method:
    """The method of this name, if it can run here."""
    if method == "muse-unsupervised":
        require("torch", extra="neural", purpose=method)
    return method_named(method)


def _check(a: Vectors, b: Vectors, method: Method) -> None:
    if a.language == b.language:
        raise InputError(f"Both sets of vectors are in {a.language}. Give each its own language code.")
    if method.equal_widths and a.dim != b.dim:
        raise InputError(
            f"The {a.language} vectors have {a.dim} dimensions and the {b.language} vectors {b.dim}. "
            "Train both with the same number, or use ridge, which takes any."
        )
    for vectors in (a, b):
        if len(vectors) < 2:
            raise InputError(f"The {vectors.language} vectors have {len(vectors)} terms, too few to align.")
        if not np.isfinite([vectors.matrix.min(), vectors.matrix.max()]).all():
            raise InputError(f"The {vectors.language} vectors hold values that are not finite.")


def _applicable(given: dict[str, Any], method: str) -> dict[str, Any]:
    options = {name: value for name, value in given.items() if value is not None}
    for name in options.keys() - method_named(method).options:
        logger.warning(f"{name} has no effect on {method}.")
        del options[name]
    return options


def _glossary(source: "GlossarySource | None", method: Method, languages: tuple[str, str]) -> Glossary | None:
    if source is None and method.seeds == "glossary":
        source = "builtin"
    return None if source is None else read_glossary(source, languages)


def _split(a: Vectors, b: Vectors, method: Method, known: Pairs, seed: int) -> tuple[Pairs, Pairs]:
    """The pairs that the method starts from, and those that judge it."""
    if method.seeds == "glossary":
        return hold_out(known, seed)
    seeds = identical_pairs(a, b) if method.seeds == "spelling" else Pairs.of([])
    unseen = known[~(np.isin(known.source, seeds.source) & np.isin(known.target, seeds.target))]
    if len(unseen) < FEWEST_HELD_OUT:
        return hold_out(seeds, seed)
    return seeds, unseen[np.random.default_rng(seed).permutation(len(unseen))[:MOST_HELD_OUT]]
