"""The counted views of a language's terms, and both languages made ready for induction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Floats
from twinlex.induction.contexts import Window, count_vectors
from twinlex.induction.induce import Side
from twinlex.induction.inventory import Inventory
from twinlex.induction.joint import held
from twinlex.induction.profiles import Profiles
from twinlex.lexicon.attributes import Attributes
from twinlex.vectors import Vocabulary

WINDOWS = {
    "topic": Window(reach=12, decay=0.5, grammar=False, profile=400),
    "grammar": Window(reach=2, decay=1.0, grammar=True, profile=400),
    "neighbour": Window(reach=1, decay=1.0, grammar=True),
}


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


def sides(inventories: Sequence[Inventory], counts: Sequence[Counts]) -> tuple[Side, Side]:
    first, second = (
        Side(ours.language, ours.vocabulary, _with_foreignness(ours, theirs.vocabulary), ours.forms(), counted.profiles)
        for ours, theirs, counted in zip(inventories, inventories[::-1], counts, strict=True)
    )
    return first, second


def _with_foreignness(inventory: Inventory, other: Vocabulary) -> Attributes:
    ours, attributes = inventory.vocabulary, inventory.attributes.copy()
    rows = np.array([other.rows.get(term, -1) for term in ours.terms])
    shares = other.counts[rows] * (rows >= 0) / other.counts.sum()
    attributes["foreign"] = np.log(np.maximum(shares / (ours.counts / ours.counts.sum()), 1))
    return attributes
