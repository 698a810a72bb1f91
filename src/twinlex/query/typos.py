"""Slips of the finger. A word that merely looks like a known one is more often a rare term: Sicke is no Dicke."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from twinlex.lexicon.attributes import DEBRIS
from twinlex.lexicon.space import Space

_SHORTEST = 6
_SHORTEST_WITH_ANY_SLIP, _SHORTEST_WITH_TWO = 9, 12
_KEPT_ENDS = 2
_RUN = 4
_LEAST_LIKENESS = 45
# The chance that a word is the typo that it looks like.
_IF_ILL_FORMED, _IF_WELL_FORMED = 0.9, 0.45


@dataclass(frozen=True, eq=False)
class Typos:
    space: Space

    def meant(self, key: str) -> tuple[int, float] | None:
        """The row of the term that was meant, and the chance of that."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(key) < _SHORTEST:
            return None
        allowed = 1 if len(key) < _SHORTEST_WITH_TWO else 2
        if not process.extractOne(key, self._by_initial.get(key[0], ()), scorer=OSA.distance, score_cutoff=allowed):
            return None  # Most words end here, without a look at every term.
        # Of equally near terms the first is found, which is the most frequent.
        found = process.extractOne(key, self.space.vocabulary.terms, scorer=OSA.distance, score_cutoff=allowed)
        if not found or self.space.terms.attributes["noise"][found[2]] >= DEBRIS:
            return None
        term, distance, row = found
        if term[0] != key[0]:
            return None
        slip = distance == 1 and (_single(key) == _single(term) or sorted(key) == sorted(term))
        inside = term[:_KEPT_ENDS] == key[:_KEPT_ENDS] and term[-_KEPT_ENDS:] == key[-_KEPT_ENDS:]
        # In a short word, one letter for another makes another word: Kluppe, Klappe.
        if not slip and not (inside and (len(key) < len(term) or len(key) >= _SHORTEST_WITH_ANY_SLIP)):
            return None
        return row, _IF_ILL_FORMED if self._is_ill_formed(key) else _IF_WELL_FORMED

    def similar(self, key: str, count: int) -> list[tuple[float, int]]:
        """The likeness and the row of the terms that are spelled most alike."""
        from rapidfuzz import fuzz, process

        terms = self.space.vocabulary.terms
        found = process.extract(key, terms, scorer=fuzz.ratio, limit=count, score_cutoff=_LEAST_LIKENESS)
        return [(likeness, row) for _, likeness, row in found]

    def _is_ill_formed(self, key: str) -> bool:
        """Whether it has a run of letters that no term has."""
        padded = f" {key} "
        return any(padded[at : at + _RUN] not in self._all_terms for at in range(len(padded) - _RUN + 1))

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for term in self.space.vocabulary.terms:
            found[term[:1]].append(term)
        return found

    @cached_property
    def _all_terms(self) -> str:
        return f" {' '.join(self.space.vocabulary.terms)} "


def _single(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
