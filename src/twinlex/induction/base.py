"""Learning on top of an existing model.

A small text cannot span a space of its own. Its new terms are placed in the base's space by the known words around
them ("à la carte" embedding, Khodak et al., ACL 2018), and then ranked like any others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from twinlex.arrays import Floats, Ints, unit
from twinlex.induction.induce import Induction, Side
from twinlex.induction.joint import View
from twinlex.induction.profiles import Profiles
from twinlex.induction.rounds import confident_pairs, merged
from twinlex.lang.compounds import can_be_part
from twinlex.lexicon.attributes import CLEAN, find_parts_by_root
from twinlex.lexicon.space import Space
from twinlex.lexicon.tables import Groups
from twinlex.lexicon.translations import Translations
from twinlex.mapping import Pairs, normalise, ridge
from twinlex.vectors import Vocabulary

OWN_VIEWS_FROM = 500_000
"""Words in each language. Less text says too little on its own."""
_MOST_BOOST = 20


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
        boosted = ours * np.clip(np.sqrt(theirs.sum() / ours.sum()), 1, _MOST_BOOST)
        counts = np.rint(theirs + boosted).astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        places = np.argsort(order)
        vocabulary = Vocabulary([*old.terms, *fresh.terms], counts, [*old.labels, *fresh.labels]).take(order)
        true_counts = (theirs + ours).astype(np.int64)[order]
        return cls(
            base, own, places[: len(old)], places[found], vocabulary, boosted[order].astype(np.float32), true_counts
        )

    def side(self, *, with_profiles: bool) -> Side:
        assert self.base.analysis is not None
        attributes = np.zeros(len(self.vocabulary), self.own.attributes.dtype)
        forms: dict[str, int] = {}
        for rows, source in ((self.own_rows, self.own), (self.base_rows, self.base.analysis)):
            attributes[rows] = source.attributes
            for part in ("modifier", "head"):
                attributes[part][rows] = np.where(source.attributes[part] < 0, -1, rows[source.attributes[part]])
            forms |= zip(source.forms, rows[list(source.forms.values())].tolist(), strict=True)
        find_parts_by_root(attributes, Groups.of(attributes["root"]))  # A new compound's parts may be the base's alone.
        attributes["noise"][self.own_rows] *= np.where(attributes["noise"][self.own_rows] < 1, 0.6, 1)

        own = self.own.profiles
        columns = np.full(len(attributes), -1)
        columns[self.own_rows] = own.columns
        spread = self._selection() * np.float32(with_profiles)
        profiles = Profiles({name: spread @ matrix for name, matrix in own.matrices.items()}, columns, own.width)
        return Side(self.own.language, self.vocabulary, attributes, forms, profiles)

    def base_view(self) -> Floats:
        """The base's vectors, drawn toward what the new text says, and estimates for the terms that it lacks."""
        known = np.zeros((len(self.vocabulary), self.base.matrix.shape[1]), np.float32)
        known[self.base_rows] = self.base.matrix
        share = np.where(known.any(axis=1), 0.5 * self.boosted / (self.vocabulary.counts + 100), 1)
        vectors = known
        for _ in range(2):  # The second time, new terms serve as contexts too.
            estimates = self._selection() @ self._from_contexts(vectors[self.own_rows], known[self.own_rows])
            vectors = unit(known + share.astype(np.float32)[:, None] * unit(estimates))
        return vectors

    def completed(self, own_view: Floats, base_view: Floats) -> Floats:
        """A view of the new text's terms, with estimates for those of the base alone."""
        frequent = np.arange(min(len(own_view), 20_000))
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
        grammar = profiles.matrices["grammar"]
        parts = profiles.matrices["topic"], grammar[:, : profiles.width], grammar[:, profiles.width :]
        features = np.hstack(
            [*(normalise(part @ contexts)[0] for part in parts), np.ones((len(counts), 1), np.float32)]
        )
        topic = np.float32(0.4) * features[:, : known.shape[1]]
        rows = np.flatnonzero(known.any(axis=1))
        weights = (counts[rows] / (counts[rows] + 5)).astype(np.float32)
        return np.asarray(topic + features @ ridge(features, known - topic, Pairs(rows, rows, weights), strength=8))

    def _selection(self) -> csr_array:
        size = len(self.own_rows)
        return csr_array((np.ones(size, np.float32), (self.own_rows, np.arange(size))), (len(self.vocabulary), size))


@dataclass(frozen=True, eq=False)
class Based:
    unions: tuple[Union, Union]

    def induction(self, own: Induction, own_pairs: Pairs, tokens: int) -> Induction:
        first, second = self.unions
        ample = tokens >= OWN_VIEWS_FROM
        views = [View((first.base_view(), second.base_view()), weight=1.2)]
        for view in own.views if ample else ():
            left, right = (
                union.completed(*both) for union, *both in zip(self.unions, view.sides, views[0].sides, strict=True)
            )
            views.append(View((left, right), view.weight * min(1.0, (tokens / 8e6) ** 0.4)))
        inherited = confident_pairs([union.base.analysis.translations for union in self.unions if union.base.analysis])
        seeds = merged(
            Pairs(
                first.base_rows[inherited.source],
                second.base_rows[inherited.target],
                inherited.weight() * np.float32(0.7),
            )
            + self.renumbered(own_pairs)
        )
        sides = first.side(with_profiles=ample), second.side(with_profiles=ample)
        dim = max(own.dim if ample else 0, first.base.matrix.shape[1])
        return Induction(sides, views, seeds, dim, 0.0, own.threads)

    def renumbered(self, pairs: Pairs) -> Pairs:
        return Pairs(self.unions[0].own_rows[pairs.source], self.unions[1].own_rows[pairs.target], pairs.weights)

    def blended(self, joint: Sequence[Translations], own: Sequence[Translations]) -> tuple[Translations, Translations]:
        """What the new text is sure of on its own stands, as it may be with few words if they are translations."""
        first, second = (
            _with_base(joint[side], ours, theirs).joined(own[side], ours.own_rows, theirs.own_rows, np.maximum)
            for side, (ours, theirs) in enumerate((self.unions, self.unions[::-1]))
        )
        return first, second


def _with_base(new: Translations, ours: Union, theirs: Union) -> Translations:
    """The base's translations keep their say, as far as the base has seen more of a term than the new text has."""
    assert ours.base.analysis is not None
    old, places = ours.base.analysis.translations, ours.base_rows
    share = (0.1 + 0.8 * ours.boosted[places] / ours.vocabulary.counts[places])[:, None]
    confidence = new.confidence.copy()
    # The base cannot have spoken against a term that it did not know.
    confidence[places] *= np.where(np.isin(new.rows[places], theirs.base_rows), share, np.sqrt(share))
    inherited = replace(old, confidence=(1 - share) * old.confidence)
    return replace(new, confidence=confidence).joined(inherited, places, theirs.base_rows, np.add)
