"""Self-training: map the views by the pairs at hand, rank translations by all features, take the confident as pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from twinlex.arrays import Ints
from twinlex.induction.joint import Joint, View
from twinlex.induction.profiles import Profiles, SharedProfiles
from twinlex.induction.rounds import Round, confident_pairs, merged
from twinlex.lang import language
from twinlex.lexicon.affinities import Affinities
from twinlex.lexicon.attributes import ATTRIBUTES, Attributes, Sounds, TermBatch
from twinlex.lexicon.translations import Translations
from twinlex.lexicon.weights import Weights
from twinlex.mapping import Pairs, Stage, self_learn
from twinlex.native import heap
from twinlex.native.threads import Spread
from twinlex.progress import Advance
from twinlex.ranker.defaults import default_weights
from twinlex.vectors import Vocabulary

_FIRST_SCHEDULE = (Stage(3000, 6, keep=0.5), Stage(6000, 3))
_FIRST_TERMS = 8000
_COUNT_OF_HALF_TRUST = 10
_LEAST_WEIGHT, _AMPLE_PAIRS = 0.015, 5000
# By the decimal logarithm of the words in a language. Set on samples of the benchmark's corpus.
_OFFSETS = {4: 3.7, 5: 2.5, 5.5: 1.3, 6.5: 0}


@dataclass(frozen=True, eq=False)
class Side:
    """All that is known of one language before any translation."""

    language: str
    vocabulary: Vocabulary
    attributes: Attributes
    forms: dict[str, int]
    profiles: Profiles

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds.of(self.vocabulary.terms, language(self.language))

    @classmethod
    def empty(cls, language: str) -> Self:
        """Of a language that the new text lacks, or has too little of."""
        return cls(language, Vocabulary.of([]), np.zeros(0, ATTRIBUTES), {}, Profiles.empty())


@dataclass(frozen=True, eq=False)
class Induction:
    sides: tuple[Side, Side]
    views: Sequence[View]
    seeds: Pairs
    """They take part in every round."""
    dim: int
    calibration_offset: float
    threads: int
    spread: Spread

    def first_pairs(self, seed: int) -> Pairs:
        """A dictionary of the frequent terms from plain self-learning, started from the seeds and shared spellings."""
        start = self.seeds + shared_spellings(*(side.vocabulary for side in self.sides))
        start = start[(start.source < _FIRST_TERMS) & (start.target < _FIRST_TERMS)]
        source, target = (vectors[:_FIRST_TERMS].astype(np.float32) for vectors in self.views[0].sides)
        found = self_learn(source, target, start, _FIRST_SCHEDULE, keep_start=True, seed=seed, threads=self.threads)
        found = merged(Pairs(found.source, found.target))
        return replace(found, weights=np.minimum(found.weight() / 2, 1) ** 2)

    def round(self, pairs: Pairs, size: int, only: Sequence[Ints] | None = None) -> Round:
        """The ranking that these pairs lead to, among the `size` most frequent terms of each language.

        With `only`, the one view is the shared space as it stands, and just those rows will be asked.
        """
        heap.trim()
        first, second = self.sides
        joint, terms = None if only else self._joint(pairs), []
        for place, side in enumerate(self.sides):
            kept = side.vocabulary.head(size)
            vectors = joint.vectors(place, len(kept), self.threads) if joint else self.views[0].sides[place].copy()
            rules, attributes = language(side.language), side.attributes[:size].copy()
            terms.append(TermBatch(rules, kept.terms, kept.counts, vectors, attributes, sounds=side.sounds))
        backward = Pairs(pairs.target, pairs.source, pairs.weights)
        affinities = (
            Affinities.of(first.attributes, second.attributes, pairs),
            Affinities.of(second.attributes, first.attributes, backward),
        )
        return Round.of(
            terms, affinities, SharedProfiles.of([first.profiles, second.profiles], pairs, size), self.threads, only
        )

    def _joint(self, pairs: Pairs) -> Joint:
        first, second = (side.vocabulary.counts for side in self.sides)
        counts = np.minimum(first[pairs.source], second[pairs.target])
        weights = pairs.weight() ** 2 * counts / (counts + _COUNT_OF_HALF_TRUST)
        fitted = replace(pairs, weights=weights.astype(np.float32))
        fitted = fitted[weights > _LEAST_WEIGHT * min(1, len(pairs) / _AMPLE_PAIRS)]
        return Joint.fit(self.views, fitted, self.dim, self.threads)

    def tables(
        self, ranking: Round, advance: Advance, asked: Sequence[Ints] | None = None
    ) -> tuple[Translations, Translations]:
        return ranking.tables(self.weights("seen").offset(self.calibration_offset), self.spread, advance, asked)

    def weights(self, kind: Literal["seen", "inferred"]) -> Weights:
        return default_weights((self.sides[0].language, self.sides[1].language), kind)

    def next_pairs(self, tables: Sequence[Translations]) -> Pairs:
        pairs = merged(confident_pairs(tables) + self.seeds)
        return replace(pairs, weights=np.minimum(pairs.weight(), 1))


def calibration_offset(tokens: int) -> float:
    """How far to lower the log odds of translations. Among a small text's few terms, each finds a close match."""
    return float(np.interp(np.log10(tokens), list(_OFFSETS), list(_OFFSETS.values())))


def shared_spellings(first: Vocabulary, second: Vocabulary) -> Pairs:
    """Terms that both languages have, about equally often. Most of them translate each other."""
    rows = second.rows
    pairs = Pairs.of([(row, rows[term]) for row, term in enumerate(first.terms) if len(term) > 2 and term in rows])
    ratios = first.counts[pairs.source] / second.counts[pairs.target] * second.counts.sum() / first.counts.sum()
    return pairs[np.abs(np.log10(ratios)) < 1]
