"""The counted views of a language's terms, and both languages made ready for induction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from twinlex.corpus.spool import on_disk
from twinlex.induction.contexts import Contexts, Counted, Window, count_vectors
from twinlex.induction.induce import Side
from twinlex.induction.monolingual import Monolingual
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.profiles import Profiles
from twinlex.native import heap
from twinlex.native.threads import Spread
from twinlex.progress import Advance
from twinlex.vectors import Vocabulary

WINDOWS = {
    "topic": Window(reach=12, decay=0.5, grammar=False, profile=400),
    "grammar": Window(reach=2, decay=1.0, grammar=True, profile=400),
    "neighbour": Window(reach=1, decay=1.0, grammar=True),
}
VIEW_WEIGHTS = {"topic": 0.9, "grammar": 0.9, "neighbour": 0.8}


def count_views(
    texts: Sequence[Monolingual | None], dim: int, seed: int, spread: Spread, advance: Advance
) -> list[dict[str, Counted]]:
    """For each language. They wait on disk, so that the system can take their memory for what a round needs."""
    places = {side: (one.contexts, one.occurrences) for side, one in enumerate(texts) if one}
    tasks = [(side, name) for name in WINDOWS for side in places]
    views: list[dict[str, Counted]] = [{} for _ in texts]
    for (side, name), counted in zip(tasks, spread(partial(_count_view, places, dim, seed), tasks), strict=True):
        profiles = counted.profiles and replace(counted.profiles, entries=on_disk(counted.profiles.entries))
        views[side][name] = Counted(on_disk(counted.vectors), profiles)
        advance()
    return views


def _count_view(
    places: Mapping[int, tuple[Contexts, Occurrences]], dim: int, seed: int, task: tuple[int, str]
) -> Counted:
    heap.trim()
    return count_vectors(*places[task[0]], WINDOWS[task[1]], dim, seed)


def side(text: Monolingual, views: Mapping[str, Counted], other: Vocabulary | None) -> Side:
    """`other` is the other language's vocabulary, which tells the words that have strayed from there."""
    ours, attributes = text.vocabulary, text.attributes.copy()
    if other is not None:
        rows = np.array([other.rows.get(term, -1) for term in ours.terms])
        shares = other.counts[rows] * (rows >= 0) / other.counts.sum()
        attributes["foreign"] = np.log(np.maximum(shares / (ours.counts / ours.counts.sum()), 1))
    matrices = {name: view.profiles for name, view in views.items() if view.profiles}
    return Side(text.language, ours, attributes, text.forms, Profiles(matrices, text.columns, len(text.contexts.atoms)))
