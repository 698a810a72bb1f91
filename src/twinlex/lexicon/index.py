"""One language's rows by what they are made of."""

from dataclasses import dataclass
from functools import cached_property

from twinlex.lexicon.attributes import Attributes
from twinlex.lexicon.tables import Groups, pair_keys


@dataclass(frozen=True, eq=False)
class CandidateIndex:
    """Each group has its most frequent terms first."""

    attributes: Attributes

    @cached_property
    def by_root(self) -> Groups:
        return Groups.of(self.attributes["root"])

    @cached_property
    def by_cognate(self) -> Groups:
        return Groups.of(self.attributes["cognate"])

    @cached_property
    def by_modifier(self) -> Groups:
        return Groups.of(self.attributes["modifier_root"])

    @cached_property
    def by_head(self) -> Groups:
        return Groups.of(self.attributes["head_root"])

    @cached_property
    def by_parts(self) -> Groups:
        return Groups.of(pair_keys(self.attributes["modifier_root"], self.attributes["head_root"]))
