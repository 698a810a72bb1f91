"""The terms that could translate a term: near in meaning, related to its relatives' translations, or spelled alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from twinlex.arrays import Ints
from twinlex.lexicon.affinities import Habits
from twinlex.lexicon.attributes import Traits
from twinlex.lexicon.tables import Groups, pair_keys

_PARTNERS = 5


@dataclass(frozen=True, eq=False)
class Directory:
    """One language's rows by what they are made of, most frequent first."""

    traits: Traits

    @cached_property
    def by_root(self) -> Groups:
        return Groups.of(self.traits["root"])

    @cached_property
    def by_cognate(self) -> Groups:
        return Groups.of(self.traits["cognate"])

    @cached_property
    def by_modifier(self) -> Groups:
        return Groups.of(self.traits["modifier_root"])

    @cached_property
    def by_head(self) -> Groups:
        return Groups.of(self.traits["head_root"])

    @cached_property
    def by_parts(self) -> Groups:
        return Groups.of(pair_keys(self.traits["modifier_root"], self.traits["head_root"]))


def candidates(queries: Traits, near: Ints, habits: Habits, directory: Directory, halves: int) -> tuple[Ints, Ints]:
    """Distinct pairs of a query's position and a target row, in the order of the queries. `near` may hold -1.

    `halves` is how many compounds to take for each translation of one part, whatever their other part is.
    """
    partners = {
        name: habits.roots.partners.first(queries[name], _PARTNERS, missing=0)
        for name in ("root", "modifier_root", "head_root")
    }
    found = [
        near,
        directory.by_root.first(directory.traits["root"][near[:, :4]], 4),
        directory.by_cognate.first(queries["cognate"], 4),
        directory.by_root.first(queries["root"], 1),
        directory.by_root.first(partners["root"][:, :3], 4),
        directory.by_root.first(partners["head_root"][:, :2], 2),
        directory.by_root.first(partners["modifier_root"][:, :1], 3),
        directory.by_modifier.first(partners["modifier_root"][:, :2], halves),
        directory.by_head.first(partners["head_root"][:, :2], halves),
        directory.by_parts.first(pair_keys(partners["modifier_root"][:, :, None], partners["head_root"][:, None]), 2),
    ]
    rows = np.sort(np.hstack([part.reshape(len(queries), -1) for part in found]), axis=1)
    places, columns = np.nonzero(np.diff(rows, axis=1, prepend=-1))
    return places, rows[places, columns]
