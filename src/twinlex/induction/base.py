"""Learning on top of an existing model.

A small text cannot span a space of its own. Its new terms are placed in the base's space by the known words around
them ("à la carte" embedding, Khodak et al., ACL 2018), and then ranked like any others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy.sparse import csr_array

from twinlex.arrays import Floats, Ints, unit
from twinlex.induction.induce import Induction, Side
from twinlex.induction.joint import View
from twinlex.induction.profiles import Profiles, SparseRows
from twinlex.induction.rounds import confident_pairs, merged
from twinlex.lang.compounds import can_be_part
from twinlex.lexicon.associations import Associations
from twinlex.lexicon.attributes import CLEAN, DEBRIS, find_parts_by_root
from twinlex.lexicon.space import Space
from twinlex.lexicon.tables import Groups
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs, normalise, ridge
from twinlex.native.threads import Spread
from twinlex.query.resolver import AnalysingResolver, Match, ResolvedTerm
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

_OWN_VIEWS_FROM = 500_000
"""Words in each language. Less text says too little on its own."""
_MOST_BOOST = 20
_AMPLE_WORDS, _GROWTH_OF_TRUST = 8e6, 0.4
_BASE_VIEW_WEIGHT, _INHERITED_WEIGHT, _LEAST_SAY = 1.2, np.float32(0.7), 0.1
_COUNT_OF_HALF_SAY = 20
_NOISE_OF_OWN_TERMS = 0.6
# How far a known term moves toward what the new text says, and from which count on.
_MOST_PULL, _COUNT_OF_HALF_PULL = 0.5, 100
_TOPIC_SHARE, _RIDGE, _COUNT_OF_HALF_TRUST = np.float32(0.4), 8, 5
_FREQUENT_TERMS = 20_000
_SPEAKS_FOR_ITSELF, _MOST_READINGS = 12, 20_000


def known_phrases(base: Space) -> list[str]:
    return [term for term in base.vocabulary.terms if " " in term]


def known_parts(base: Space) -> dict[str, tuple[str, int]]:
    entries = zip(
        base.vocabulary.terms, base.vocabulary.counts.tolist(), base.terms.attributes["noise"].tolist(), strict=True
    )
    return {
        term: (term, count) for term, count, noise in entries if noise < CLEAN and can_be_part(term, count, base.rules)
    }


@dataclass(frozen=True, eq=False)
class Union:
    """One language's terms of both the base and the new text."""

    base: Space
    own: Side
    base_rows: Ints
    own_rows: Ints
    """Where the rows of each went."""
    vocabulary: Vocabulary
    """Counts in the new text are boosted here, so that its terms rank among the common ones."""
    boosted: Floats
    """The new text's part of each count."""
    true_counts: Ints

    @classmethod
    def of(cls, base: Space, own: Side) -> Self:
        assert base.analysis is not None
        old, new = base.vocabulary, own.vocabulary
        found = np.array([old.rows.get(term, base.analysis.forms.get(term, -1)) for term in new.terms], np.int64)
        fresh = new.take(np.flatnonzero(found < 0))
        found[found < 0] = len(old) + np.arange(len(fresh))
        ours = np.bincount(found, new.counts, len(old) + len(fresh))
        theirs = np.pad(old.counts, (0, len(fresh)))
        boosted = ours * np.clip(np.sqrt(theirs.sum() / max(ours.sum(), 1)), 1, _MOST_BOOST)
        counts = np.rint(theirs + boosted).astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        places = np.argsort(order)
        vocabulary = Vocabulary([*old.terms, *fresh.terms], counts, [*old.labels, *fresh.labels]).take(order)
        true_counts = (theirs + ours).astype(np.int64)[order]
        return cls(
            base, own, places[: len(old)], places[found], vocabulary, boosted[order].astype(np.float32), true_counts
        )

    @cached_property
    def readings(self) -> dict[int, ResolvedTerm]:
        """How the base alone understands the new words that are too rare to speak for themselves."""
        resolver, new = AnalysingResolver(self.base, TextRules()), np.setdiff1d(self.own_rows, self.base_rows)
        rare = new[self.true_counts[new] < _SPEAKS_FOR_ITSELF][:_MOST_READINGS].tolist()
        found = ((row, resolver.read(self.vocabulary.terms[row], Match.PARTS)) for row in rare)
        return {row: reading for row, reading in found if reading}

    def side(self, *, with_profiles: bool) -> Side:
        assert self.base.analysis is not None
        attributes = np.zeros(len(self.vocabulary), self.own.attributes.dtype)
        forms: dict[str, int] = {}
        for rows, source in ((self.own_rows, self.own), (self.base_rows, self.base.analysis)):
            attributes[rows] = source.attributes
            for part in ("modifier", "head"):
                attributes[part][rows] = np.where(source.attributes[part] < 0, -1, rows[source.attributes[part]])
            forms |= zip(source.forms, rows[list(source.forms.values())].tolist(), strict=True)
        for row, reading in self.readings.items():  # The base cuts a rare compound better than a small text can.
            if (
                reading.unseen is not None
                and reading.unseen.attributes["split_confidence"][0] > attributes["split_confidence"][row]
            ):
                for name in ("modifier_root", "head_root", "split_confidence"):
                    attributes[name][row] = reading.unseen.attributes[name][0]
                attributes["modifier"][row] = attributes["head"][row] = -1
        find_parts_by_root(attributes, Groups.of(attributes["root"]))  # A new compound's parts may be the base's alone.
        attributes["noise"][self.own_rows] *= np.where(
            attributes["noise"][self.own_rows] < DEBRIS, _NOISE_OF_OWN_TERMS, 1
        )

        own = self.own.profiles
        columns = np.full(len(attributes), -1)
        columns[self.own_rows] = own.columns
        spread = self._selection() * np.float32(with_profiles)
        matrices = {name: SparseRows.of(spread @ rows.matrix()) for name, rows in own.matrices.items()}
        return Side(self.own.language, self.vocabulary, attributes, forms, Profiles(matrices, columns, own.width))

    def associations(self, own: Associations | None) -> Associations | None:
        """A base of format 1 has none, and those of the new text alone would leave most terms without."""
        assert self.base.analysis is not None
        if (old := self.base.analysis.associations) is None:
            return None
        return old.joined(self.base_rows, own, self.own_rows, len(self.vocabulary)) if own else old

    def base_view(self) -> Floats:
        """The base's vectors, drawn toward what the new text says, and estimates for the terms that it lacks."""
        known = np.zeros((len(self.vocabulary), self.base.matrix.shape[1]), np.float32)
        known[self.base_rows] = self.base.matrix
        share = np.where(
            known.any(axis=1), _MOST_PULL * self.boosted / (self.vocabulary.counts + _COUNT_OF_HALF_PULL), 1
        )
        vectors = known
        for _ in range(2 if len(self.own_rows) else 0):  # The second time, new terms serve as contexts too.
            estimates = self._selection() @ self._from_contexts(vectors[self.own_rows], known[self.own_rows])
            vectors = unit(known + share.astype(np.float32)[:, None] * unit(estimates))
        for row, reading in self.readings.items():
            vectors[row] = unit(reading.vector + self.true_counts[row] / _SPEAKS_FOR_ITSELF * vectors[row])
        return vectors

    def completed(self, own_view: Floats, base_view: Floats) -> Floats:
        """A view of the new text's terms, with estimates for those of the base alone."""
        frequent = np.arange(min(len(own_view), _FREQUENT_TERMS))
        vectors = base_view @ ridge(base_view, own_view, Pairs(self.own_rows[frequent], frequent))
        vectors[self.own_rows] = own_view
        return unit(vectors)

    def _from_contexts(self, vectors: Floats, known: Floats) -> Floats:
        profiles, counts = self.own.profiles, self.own.vocabulary.counts
        words = np.flatnonzero(profiles.columns >= 0)
        members = csr_array(
            (counts[words].astype(np.float32), (profiles.columns[words], words)), (profiles.width, len(counts))
        )
        contexts = normalise(members @ vectors)[0]
        grammar = profiles.matrices["grammar"].matrix()
        parts = profiles.matrices["topic"].matrix(), grammar[:, : profiles.width], grammar[:, profiles.width :]
        features = np.hstack(
            [*(normalise(part @ contexts)[0] for part in parts), np.ones((len(counts), 1), np.float32)]
        )
        topic = _TOPIC_SHARE * features[:, : known.shape[1]]
        rows = np.flatnonzero(known.any(axis=1))
        weights = (counts[rows] / (counts[rows] + _COUNT_OF_HALF_TRUST)).astype(np.float32)
        return np.asarray(
            topic + features @ ridge(features, known - topic, Pairs(rows, rows, weights), strength=_RIDGE)
        )

    def _selection(self) -> csr_array:
        size = len(self.own_rows)
        return csr_array((np.ones(size, np.float32), (self.own_rows, np.arange(size))), (len(self.vocabulary), size))


@dataclass(frozen=True, eq=False)
class Based:
    unions: tuple[Union, Union]

    LEARNED_ALONE_FROM: ClassVar = 20_000
    """Words in each language. So few already say much, if they are translations of each other."""

    @cached_property
    def asked(self) -> list[Ints]:
        """The terms that are ranked anew: those of the new text. The base's others keep their translations."""
        return [np.union1d(union.own_rows, [0]) for union in self.unions]

    def induction(self, own: Induction | None, own_pairs: Pairs, words: int, threads: int, spread: Spread) -> Induction:
        first, second = self.unions
        own = own if words >= _OWN_VIEWS_FROM else None
        views = [View((first.base_view(), second.base_view()), _BASE_VIEW_WEIGHT)]
        for view in own.views if own else ():
            left, right = (
                union.completed(*both) for union, *both in zip(self.unions, view.sides, views[0].sides, strict=True)
            )
            views.append(View((left, right), view.weight * min(1.0, (words / _AMPLE_WORDS) ** _GROWTH_OF_TRUST)))
        old = confident_pairs([union.base.analysis.translations for union in self.unions if union.base.analysis])
        inherited = Pairs(first.base_rows[old.source], second.base_rows[old.target], old.weight() * _INHERITED_WEIGHT)
        sides = first.side(with_profiles=bool(own)), second.side(with_profiles=bool(own))
        dim = max(own.dim if own else 0, first.base.matrix.shape[1])
        offset = min(union.base.analysis.calibration_offset for union in self.unions if union.base.analysis)
        return Induction(sides, views, merged(inherited + self.renumbered(own_pairs)), dim, offset, threads, spread)

    def renumbered(self, pairs: Pairs) -> Pairs:
        return Pairs(self.unions[0].own_rows[pairs.source], self.unions[1].own_rows[pairs.target], pairs.weights)

    def blended(
        self, joint: Sequence[Translations], own: Sequence[Translations] | None
    ) -> tuple[Translations, Translations]:
        """`joint` has a line for each term that was asked. What the new text is sure of on its own stands."""
        tables = []
        for side, (ours, theirs) in enumerate((self.unions, self.unions[::-1])):
            table = _with_base(joint[side].spread(self.asked[side], len(ours.vocabulary)), ours, theirs)
            tables.append(table.joined(own[side], ours.own_rows, theirs.own_rows, np.maximum) if own else table)
        return tables[0], tables[1]


def _with_base(new: Translations, ours: Union, theirs: Union) -> Translations:
    """The base's translations keep their say, as far as the base has seen more of a term than the new text has."""
    assert ours.base.analysis is not None
    old, places = ours.base.analysis.translations, ours.base_rows
    own = ours.true_counts[places] - ours.base.vocabulary.counts
    used = own / (ours.true_counts[places] + _COUNT_OF_HALF_SAY)
    share = np.where(used > 0, _LEAST_SAY + (1 - 2 * _LEAST_SAY) * used, 0)[:, None]
    confidence = new.confidence.copy()
    # The base cannot have spoken against a term that it did not know.
    confidence[places] *= np.where(np.isin(new.rows[places], theirs.base_rows), share, np.sqrt(share))
    inherited = replace(old, confidence=(1 - share) * old.confidence)
    return replace(new, confidence=confidence).joined(inherited, places, theirs.base_rows, np.add)
