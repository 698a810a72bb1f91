"""Two sets of vectors, brought into one model by one of the study's methods."""

from typing import Any

from twinlex.glossary.read import read_glossary
from twinlex.mapping import Pairs, Transform, normalise, self_learn, whitened_fit
from twinlex.model import Model
from twinlex.ranking.space import Space
from twinlex.vectors import Vectors


def align(
    a: Vectors,
    b: Vectors,
    method: str = "vecmap-semi",
    glossary: Any = None,
    refinements: int | None = None,
    *,
    seed: int = 0,
    threads: int | None = None,
) -> Model:
    known = read_glossary("builtin" if glossary is None else glossary, (a.language, b.language))
    rows = [(a.vocabulary.find(left, a.rules), b.vocabulary.find(right, b.rules)) for left, right in known.pairs]
    pairs = Pairs.of([(i, j) for i, j in rows if i is not None and j is not None])
    (source, source_mean), (target, target_mean) = normalise(a.matrix), normalise(b.matrix)
    if method == "vecmap-semi":
        pairs = self_learn(source, target, pairs, seed=seed, threads=threads)
    first, second = whitened_fit(source, target, pairs)
    del source, target
    spaces = Space.mapped(a, Transform(first, source_mean)), Space.mapped(b, Transform(second, target_mean))
    info = {"method": method, "training": {a.language: a.training, b.language: b.training}}
    return Model(spaces, a.rules, known, info)
