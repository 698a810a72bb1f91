"""Every run of words that could be a term, with the places where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Floats, Ints
from twinlex.terminology.tokens import Role
from twinlex.terminology.words import Words
from twinlex.text.phrases import cohesion

MOST_WORDS = 5


@dataclass(frozen=True, eq=False)
class Candidates:
    """Those of one length. All forms of a run are one candidate."""

    length: int
    places: Ints
    """The first token of each occurrence, candidate by candidate."""
    bounds: Ints
    """Where each candidate's places begin, and where the last ones end."""
    cohesion: Floats

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def counts(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def firsts(self) -> Ints:
        return self.places[self.bounds[:-1]]

    @cached_property
    def owners(self) -> Ints:
        """For each place, its candidate."""
        return np.repeat(np.arange(len(self)), self.counts)

    def of(self, row: int) -> Ints:
        return self.places[self.bounds[row] : self.bounds[row + 1]]

    def sum(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Over each candidate's places."""
        return np.asarray(np.add.reduceat(values, self.bounds[:-1], dtype=np.float64))

    def mean(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return self.sum(values) / self.counts

    def changes(self, values: Ints) -> NDArray[np.float64]:
        """The number of distinct values of each candidate, where values never fall from one token to the next."""
        new = values != np.roll(values, 1)
        new[self.bounds[:-1]] = True
        return self.sum(new)

    def commonest(self, values: Ints, among: Flags) -> tuple[Ints, Ints]:
        """How often each candidate's commonest value occurs, and how many distinct ones it has."""
        size = int(values.max(initial=0)) + 1
        pairs, times = np.unique(self.owners[among] * size + values[among], return_counts=True)
        most = np.zeros(len(self), np.int64)
        np.maximum.at(most, pairs // size, times)
        return most, np.bincount(pairs // size, minlength=len(self))


def find_candidates(words: Words) -> Iterator[Candidates]:
    """They begin and end with a content word, hold one connector at most, and cut no word at its hyphen."""
    tokens, size = words.tokens, len(words.bases)
    content, connector = tokens.roles == Role.CONTENT, tokens.roles == Role.CONNECTOR
    connectors_before = np.cumsum(connector)
    places = np.flatnonzero(content | connector)
    runs = np.zeros(len(places), np.int64)
    counts_at: list[Ints] = []  # By length: how often the run occurs that begins at each token.
    for length in range(1, MOST_WORDS + 1):
        if length > 1:
            goes_on = (content | connector)[places + length - 1]
            places, runs = places[goes_on], runs[goes_on]
        _, runs, counts = np.unique(
            runs * size + words.base_ids[places + length - 1], return_inverse=True, return_counts=True
        )
        counts_at.append(np.zeros(len(tokens), np.int32))
        counts_at[-1][places] = counts[runs]
        places, runs = places[frequent := counts[runs] >= tokens.least_count], runs[frequent]

        ends = places + length - 1
        whole = content[places] & content[ends] & ~tokens.joined[places] & ~tokens.joined[ends + 1]
        whole &= connectors_before[ends] - connectors_before[places] <= 1
        if length > 1 and tokens.language.capitalises_nouns:
            whole &= tokens.capitalised[ends]
        if not whole.any():
            continue
        order = np.argsort(runs[whole], kind="stable")
        found, owners = places[whole][order], runs[whole][order]
        bounds = np.flatnonzero(np.diff(owners, prepend=-1, append=-1))
        firsts = found[bounds[:-1]]
        cuts = [
            counts_at[cut - 1][firsts] * 1.0 * counts_at[length - cut - 1][firsts + cut] for cut in range(1, length)
        ]
        firmness = cohesion(counts_at[-1][firsts], np.max(cuts, axis=0), len(tokens)) if cuts else np.zeros(len(firsts))
        yield Candidates(length, found, bounds, firmness.astype(np.float32))
