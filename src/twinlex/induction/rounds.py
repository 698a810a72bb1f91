"""One round of ranking: every term's candidates in the other language, judged by all signals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from twinlex.arrays import Floats, Ints, best_first
from twinlex.induction.profiles import SharedProfiles
from twinlex.lexicon.affinities import Habits
from twinlex.lexicon.attributes import COMMON_TERMS, Terms
from twinlex.lexicon.composition import with_parts
from twinlex.lexicon.tables import Sums, pair_keys
from twinlex.lexicon.translations import Lexicon
from twinlex.mapping import Pairs
from twinlex.native.threads import map_threads
from twinlex.neighbors import nearest_both
from twinlex.progress import Advance
from twinlex.ranker.candidates import Directory, candidates
from twinlex.ranker.features import Comparison, Signals
from twinlex.ranker.scoring import SHORTLIST, Shortlist, Weights, weighted

_NEAR = 48
_NEAR_RARE = 10
_BLOCK = 1024


@dataclass(frozen=True, eq=False)
class Round:
    sides: tuple[Terms, Terms]
    near: tuple[Ints, Ints]
    habits: tuple[Habits, Habits]
    directories: tuple[Directory, Directory]
    profiles: SharedProfiles

    @classmethod
    def of(cls, sides: Sequence[Terms], habits: tuple[Habits, Habits], profiles: SharedProfiles, threads: int) -> Self:
        first, second = (_composed(side) for side in sides)
        near = _neighbours(first, second, threads)
        return cls((first, second), near, habits, (Directory(first.traits), Directory(second.traits)), profiles)

    def signals(self, side: int, sources: Ints, weights: Weights | None = None) -> tuple[Ints, Ints, Signals]:
        """The candidates of some terms: for each, its term's place in `sources`, its own row, and its signals.

        With `weights`, only those that do best by the cheap signals are kept for the costly comparison of profiles.
        """
        ours, theirs, habits = self.sides[side], self.sides[1 - side], self.habits[side]
        queries, near = ours.take(sources), self.near[side][sources]
        places, rows = candidates(queries.traits, near, habits, self.directories[1 - side], halves=0)
        signals = Comparison(queries, near, places, theirs, rows, ours.vectors, habits).signals()
        if weights is not None:
            order = np.lexsort((-weighted(signals | self.profiles.estimates(signals["cosine"]), weights.score), places))
            kept = order[np.arange(len(places)) - np.searchsorted(places, places) < SHORTLIST]
            places, rows, signals = places[kept], rows[kept], {name: one[kept] for name, one in signals.items()}
        return places, rows, signals | self.profiles.signals(side, sources[places], rows, signals["cosine"])

    def lexicons(self, weights: Weights, threads: int, advance: Advance) -> tuple[Lexicon, Lexicon]:
        def shortlist(side: int, start: int) -> Shortlist:
            sources = np.arange(start, min(start + _BLOCK, len(self.sides[side].keys)))
            advance(len(sources))
            return Shortlist.of(len(sources), *self.signals(side, sources, weights), weights)

        lists = []
        for side, terms in enumerate(self.sides):
            blocks = range(0, len(terms.keys), _BLOCK)
            lists.append(Shortlist.joined(map_threads(partial(shortlist, side), blocks, threads)))
            terms.traits["rivalry"] = lists[side].strength
        return Lexicon.of(lists[0], *self.sides, weights), Lexicon.of(lists[1], *self.sides[::-1], weights)


def confident_pairs(lexicons: Sequence[Lexicon], least: float = 0.08) -> Pairs:
    """Both directions' translations, weighted by half their confidence, so that a mutual pair has it in full."""
    found = []
    for side, lexicon in enumerate(lexicons):
        sources, ranks = np.nonzero(lexicon.confidence[:, :3] >= least)
        ends = sources, lexicon.rows[sources, ranks].astype(np.int64)
        found.append(Pairs(ends[side], ends[1 - side], (lexicon.confidence[sources, ranks] / 2).astype(np.float32)))
    return merged(found[0] + found[1])


def merged(pairs: Pairs) -> Pairs:
    """Each pair once, with the sum of its weights."""
    sums = Sums.of(pair_keys(pairs.source, pairs.target), pairs.weight())
    return Pairs(sums.left.astype(np.int64), sums.right.astype(np.int64), sums.values)


def _composed(terms: Terms) -> Terms:
    traits = terms.traits.copy()
    for part in ("modifier", "head"):
        traits[part][traits[part] >= len(traits)] = -1
    vectors = np.empty_like(terms.vectors)
    for start in range(0, len(traits), 4 * _BLOCK):
        block = slice(start, start + 4 * _BLOCK)
        vectors[block] = with_parts(terms.vectors[block], terms.counts[block], traits[block], terms.vectors)
    return replace(terms, vectors=vectors, traits=traits)


def _neighbours(first: Terms, second: Terms, threads: int) -> tuple[Ints, Ints]:
    """Each term's nearest among the other language's common terms and, apart from those, among its rare ones.

    Rare terms are not compared with each other: their vectors are too noisy, and their parts find them anyway.
    """
    common = [terms.vectors[:COMMON_TERMS] for terms in (first, second)]
    rare = [terms.vectors[COMMON_TERMS:] for terms in (first, second)]
    both = nearest_both(common[0], common[1], _NEAR + 8, rough=True, threads=threads)
    across = [
        nearest_both(rare[side], common[1 - side], _NEAR_RARE + 4, rough=True, threads=threads) for side in (0, 1)
    ]
    for side, terms in enumerate((first, second)):
        terms.traits["hubness"] = np.concatenate(
            [one.scores[:, :10].mean(axis=1) for one in (both[side], across[side][0])]
        )

    def chosen(rows: Ints, scores: Floats, hubness: Floats, count: int) -> Ints:
        best = np.take_along_axis(rows, best_first(scores - hubness[rows] / 2, count), axis=1)
        return np.pad(best, ((0, 0), (0, count - best.shape[1])), constant_values=-1)

    def near(side: int) -> Ints:
        hubness = (second, first)[side].traits["hubness"].astype(np.float32)
        among_rare = across[1 - side][1]
        of_common = np.hstack(
            [
                chosen(*both[side], hubness, _NEAR),
                chosen(among_rare.rows + COMMON_TERMS, among_rare.scores, hubness, _NEAR_RARE),
            ]
        )
        of_rare = np.pad(chosen(*across[side][0], hubness, _NEAR_RARE), ((0, 0), (0, _NEAR)), constant_values=-1)
        return np.vstack([of_common, of_rare])

    return near(0), near(1)
