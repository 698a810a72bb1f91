"""The counted views of a language's terms, and both languages made ready for induction."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Floats
from twinlex.induction.contexts import Window, count_vectors
from twinlex.induction.induce import Side
from twinlex.induction.inventory import Inventory
from twinlex.induction.joint import held
from twinlex.induction.profiles import Profiles
from twinlex.vectors import Vocabulary

WINDOWS = {
    "topic": Window(reach=12, decay=0.5, grammar=False, profile=400),
    "grammar": Window(reach=2, decay=1.0, grammar=True, profile=400),
    "neighbour": Window(reach=1, decay=1.0, grammar=True),
}
VIEW_WEIGHTS = {"topic": 0.9, "grammar": 0.9, "neighbour": 0.8}


@dataclass(frozen=True, eq=False)
class Counts:
    views: dict[str, Floats]
    profiles: Profiles

    @classmethod
    def of(cls, inventory: Inventory, dim: int, seed: int) -> Self:
        views, matrices = {}, {}
        for name, window in WINDOWS.items():
            counted = count_vectors(inventory.contexts, inventory.occurrences, window, dim, seed)
            views[name] = held(counted.vectors)
            if counted.profiles is not None:
                matrices[name] = counted.profiles
        column = {atom: place for place, atom in enumerate(inventory.contexts.atoms)}
        words = inventory.words.text.vocabulary.rows
        atoms = (inventory.atoms[words[key]] if key in words else () for key in inventory.vocabulary.terms)
        columns = np.array([column.get(listed[0], -1) if len(listed) == 1 else -1 for listed in atoms], np.int64)
        return cls(views, Profiles(matrices, columns, len(column)))


def side(inventory: Inventory, counts: Counts, other: Vocabulary | None) -> Side:
    """`other` is the other language's vocabulary, which tells the words that have strayed from there."""
    ours, attributes = inventory.vocabulary, inventory.attributes.copy()
    if other is not None:
        rows = np.array([other.rows.get(term, -1) for term in ours.terms])
        shares = other.counts[rows] * (rows >= 0) / other.counts.sum()
        attributes["foreign"] = np.log(np.maximum(shares / (ours.counts / ours.counts.sum()), 1))
    return Side(inventory.language, ours, attributes, inventory.forms(), counts.profiles)
