"""One round of ranking: every term's candidates in the other language, judged by all features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain
from typing import Self

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.induction.products import paired_dots
from twinlex.induction.profiles import SharedProfiles
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.composition import with_parts
from twinlex.lexicon.index import CandidateIndex
from twinlex.lexicon.tables import Sums, pair_keys
from twinlex.lexicon.translations import Translations
from twinlex.lexicon.weights import Weights
from twinlex.mapping import Pairs
from twinlex.native import heap
from twinlex.native.threads import Spread, map_threads
from twinlex.progress import Advance
from twinlex.ranker.candidates import candidates
from twinlex.ranker.features import FeatureExtractor, Features
from twinlex.ranker.near import near_all, near_some
from twinlex.ranker.scoring import SHORTLIST, Candidates, weighted

_BLOCK = 1024
_LEAST_CONFIDENCE = 0.08


@dataclass(frozen=True, eq=False)
class Round:
    sides: tuple[TermBatch, TermBatch]
    near: tuple[Ints, Ints]
    affinities: tuple[Affinities, Affinities]
    indexes: tuple[CandidateIndex, CandidateIndex]
    profiles: SharedProfiles

    @classmethod
    def of(
        cls,
        sides: Sequence[TermBatch],
        affinities: tuple[Affinities, Affinities],
        profiles: SharedProfiles,
        threads: int,
        only: Sequence[Ints] | None = None,
    ) -> Self:
        """`only` names the rows that will be asked, if the others have their final vectors and hubness already.

        The vectors and attributes of `sides` are changed.
        """
        first, second = sides
        map_threads(lambda side: _add_parts(sides[side], only[side] if only else None), (0, 1), threads)
        heap.trim()
        if only:
            near = near_some(first, only[0], second, threads), near_some(second, only[1], first, threads)
        else:
            near = near_all(first, second, threads)
        heap.trim()
        return cls(
            (first, second),
            near,
            affinities,
            (CandidateIndex(first.attributes), CandidateIndex(second.attributes)),
            profiles,
        )

    def features(self, side: int, sources: Ints, weights: Weights | None = None) -> tuple[Ints, Ints, Features]:
        """The candidates of some terms: for each, its term's place in `sources`, its own row, and its features.

        With `weights`, only those that do best by the cheap features are kept for the costly comparison of profiles.
        """
        ours, theirs, affinities = self.sides[side], self.sides[1 - side], self.affinities[side]
        queries, near = ours.take(sources), self.near[side][sources]
        places, rows = candidates(queries.attributes, near, affinities, self.indexes[1 - side], halves=0)
        pairs = FeatureExtractor(queries, near, places, theirs, rows, ours.vectors, affinities, paired_dots)
        features = pairs.features()
        if weights is not None:
            scores = weighted(features | self.profiles.estimates(features["cosine"]), weights.score)
            order = np.argsort(places * (np.ptp(scores) + 1.0) - scores, kind="stable")
            kept = order[np.arange(len(places)) - np.searchsorted(places, places) < SHORTLIST]
            places, rows, features = places[kept], rows[kept], {name: one[kept] for name, one in features.items()}
        return places, rows, features | self.profiles.features(side, sources[places], rows, features["cosine"])

    def tables(
        self, weights: Weights, spread: Spread, advance: Advance, asked: Sequence[Ints] | None = None
    ) -> tuple[Translations, Translations]:
        """For every term, or with a line for each of the rows that are `asked` in each language."""
        rows = asked or [np.arange(len(terms.keys)) for terms in self.sides]
        blocks = [
            (side, some[at : at + _BLOCK]) for side, some in enumerate(rows) for at in range(0, len(some), _BLOCK)
        ]
        shortlists = []
        for (side, sources), found in zip(blocks, spread(partial(self._shortlist, weights), blocks), strict=True):
            shortlists.append((side, sources, found))
            self.sides[side].attributes["reverse_score"][sources] = found.strength
            advance(len(sources))
        heap.trim()
        tables: tuple[list[Translations], ...] = [], []
        for side, sources, found in shortlists:
            tables[side].append(found.ranked(self.sides[side].take(sources), self.sides[1 - side], weights))
        return _stacked(tables[0]), _stacked(tables[1])

    def _shortlist(self, weights: Weights, block: tuple[int, Ints]) -> Candidates:
        return Candidates.of(len(block[1]), *self.features(*block, weights), weights)


def confident_pairs(tables: Sequence[Translations]) -> Pairs:
    """Both directions' translations, weighted by half their confidence, so that a mutual pair has it in full."""
    found = []
    for side, table in enumerate(tables):
        sources, ranks = np.nonzero(table.confidence[:, :3] >= _LEAST_CONFIDENCE)
        ends = sources, table.rows[sources, ranks].astype(np.int64)
        found.append(Pairs(ends[side], ends[1 - side], (table.confidence[sources, ranks] / 2).astype(np.float32)))
    return merged(found[0] + found[1])


def merged(pairs: Pairs) -> Pairs:
    """Each pair once, with the sum of its weights."""
    sums = Sums.of(pair_keys(pairs.source, pairs.target), pairs.weight())
    return Pairs(sums.left.astype(np.int64), sums.right.astype(np.int64), sums.values)


def _stacked(tables: Sequence[Translations]) -> Translations:
    return Translations(*(np.vstack([getattr(one, part.name) for one in tables]) for part in fields(Translations)))


def _add_parts(terms: TermBatch, only: Ints | None) -> None:
    attributes, vectors = terms.attributes, terms.vectors
    for part in ("modifier", "head"):
        attributes[part][attributes[part] >= len(attributes)] = -1
    # Parts lend their vectors as these are now, so they get theirs last.
    is_part = np.isin(np.arange(len(attributes)), [attributes["modifier"], attributes["head"]])
    rows = np.arange(len(attributes)) if only is None else only
    others, parts = rows[~is_part[rows]], rows[is_part[rows]]

    def composed(rows: Ints) -> Iterator[tuple[Ints, Floats]]:
        for block in np.split(rows, range(_BLOCK, len(rows), _BLOCK)):
            yield block, with_parts(vectors[block], terms.counts[block], attributes[block], vectors)

    last = list(composed(parts))
    for block, found in chain(composed(others), last):
        vectors[block] = found
