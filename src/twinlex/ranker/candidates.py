"""The terms of the vocabulary that could translate a term. Each generator offers some rows for each query."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Ints
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import Attributes
from twinlex.lexicon.index import CandidateIndex
from twinlex.lexicon.tables import pair_keys

_PARTNERS = 5


@dataclass(frozen=True, eq=False)
class _Search:
    queries: Attributes
    near: Ints
    index: CandidateIndex
    root: Ints
    modifier: Ints
    head: Ints
    """The target roots that go best with each query's root, and with those of its parts."""
    halves: int


GENERATORS: dict[str, Callable[[_Search], Ints]] = {
    "neighbours": lambda one: one.near,
    "relatives of neighbours": lambda one: one.index.by_root.first(one.index.attributes["root"][one.near[:, :4]], 4),
    "cognates": lambda one: one.index.by_cognate.first(one.queries["cognate"], 4),
    "same root": lambda one: one.index.by_root.first(one.queries["root"], 1),
    "translations of relatives": lambda one: one.index.by_root.first(one.root[:, :3], 4),
    "translations of the head": lambda one: one.index.by_root.first(one.head[:, :2], 2),
    "translations of the modifier": lambda one: one.index.by_root.first(one.modifier[:, :1], 3),
    "same modifier": lambda one: one.index.by_modifier.first(one.modifier[:, :2], one.halves),
    "same head": lambda one: one.index.by_head.first(one.head[:, :2], one.halves),
    "same parts": lambda one: one.index.by_parts.first(pair_keys(one.modifier[:, :, None], one.head[:, None]), 2),
}


def candidates(
    queries: Attributes, near: Ints, affinities: Affinities, index: CandidateIndex, halves: int
) -> tuple[Ints, Ints]:
    """Distinct pairs of a query's position and a target row, in the order of the queries. `near` may hold -1.

    `halves` is how many compounds to take for each translation of one part, whatever their other part is.
    """
    root, modifier, head = (
        affinities.roots.partners.first(queries[name], _PARTNERS, missing=0)
        for name in ("root", "modifier_root", "head_root")
    )
    search = _Search(queries, near, index, root, modifier, head, halves)
    rows = np.sort(np.hstack([generate(search).reshape(len(queries), -1) for generate in GENERATORS.values()]), axis=1)
    places, columns = np.nonzero(np.diff(rows, axis=1, prepend=-1))
    return places, rows[places, columns]
