"""What speaks for and against a candidate: its use in this text, and its words' use everywhere else."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import unit
from twinlex.lang.abbreviations import short_form
from twinlex.terminology.candidates import Candidates
from twinlex.terminology.reference import SHARES, phrase_codes, reference, word_codes
from twinlex.terminology.tokens import Role
from twinlex.terminology.words import Words

Column = NDArray[Any]

PASSAGE_TOKENS = 250
UNSEEN_PER_MILLION = 1.0
"""What is added to a word's frequency in the reference, so that an unknown word is not infinitely special."""
FITTED_TOKENS = 60_000
"""The longest text that the weights were fitted on. A longer one's counts are scaled down to it."""
_EXPECTED_ANYWAY = 0.7  # Any text has each of its words once, so a first occurrence says little.
_AROUND, _NEARBY = 25, 8
_FOREIGN_SHARE = 0.5
_NEIGHBOURS = (Role.CONTENT, Role.SIGN, Role.NUMBER, Role.ARTICLE, Role.BEFORE_VERB, Role.CONNECTOR)


@dataclass(frozen=True, eq=False)
class FeatureExtractor:
    words: Words

    def features(self, found: Candidates) -> Iterator[tuple[str, Column]]:
        yield from self._frequency(found)
        yield from self._boundaries(found)
        yield from self._of_its_words(found)
        yield "on_topic", found.mean(self._topicality[found.places])
        yield "in_prose", found.mean(self._in_prose[found.places] | self._in_prose[found.places + found.length - 1])
        if found.length > 1:
            yield from self._elsewhere(found)

    @cached_property
    def in_foreign_passage(self) -> Column:
        """For each token: the words around it are unknown, and no function word stands among them."""
        words, roles = self.words, self.words.tokens.roles
        unknown = (words.profiles["per_million"] == 0)[words.form_ids] & (roles == Role.CONTENT)
        if words.tokens.language.capitalises_nouns:  # Most of its own unknown words are compounds.
            unknown &= ~words.tokens.capitalised
        of_words = _moving_mean(unknown, _NEARBY) > _FOREIGN_SHARE * _moving_mean(roles == Role.CONTENT, _NEARBY)
        return np.asarray(of_words & (_moving_mean(roles >= Role.ARTICLE, _NEARBY) < 0.1))

    def _logarithm(self, counts: Column) -> Column:
        return np.asarray(np.log1p(counts * min(1, FITTED_TOKENS / len(self.words.tokens))))

    def _frequency(self, found: Candidates) -> Iterator[tuple[str, Column]]:
        tokens, counts = self.words.tokens, found.counts
        yield "count", self._logarithm(counts - 1)
        yield "once", counts == 1
        documents = found.changes(tokens.documents[found.places])
        yield "documents", np.log(documents) - np.log(np.minimum(counts, len(tokens.starts)))
        yield "passages", np.log(found.changes(found.places // PASSAGE_TOKENS) / counts)
        inflected = found.mean(self.words.inflected[self.words.form_ids[found.places + found.length - 1]])
        yield "in_several_forms", (inflected > 0) & (inflected < 1)
        if found.length > 1:
            yield "cohesion", found.cohesion
            yield from ((f"length_{length}", np.full(len(found), found.length == length)) for length in (3, 4, 5))
            roles = tokens.roles[found.firsts[:, None] + np.arange(found.length)]
            yield "connector", (roles == Role.CONNECTOR).any(axis=1)
            yield "ends_in_hyphenated", found.mean(tokens.joined[found.places + found.length - 1])

    def _boundaries(self, found: Candidates) -> Iterator[tuple[str, Column]]:
        """A whole term follows articles, ends phrases, and has many different neighbours."""
        tokens, counts = self.words.tokens, found.counts
        left, right = found.places - 1, found.places + found.length
        for side, beside in ("after", left), ("before", right):
            roles = tokens.roles[beside]
            for role in _NEIGHBOURS:
                yield f"{side}_{role.name.lower()}", found.sum(roles == role) / (counts + 1)
            most, distinct = found.commonest(self.words.base_ids[beside], roles == Role.CONTENT)
            yield f"{side}_the_same_word", np.maximum(most - 1, 0) / counts
            yield f"{side}_distinct_words", self._logarithm(distinct)
        # A verb beside a term ends it as a function word does.
        opens, closes = 1 - self._modifies[left], 1 - self._heads[right]
        yield "opens", found.mean(opens)
        yield "closes", found.mean(closes)
        yield "stands_alone", self._logarithm(found.sum(opens * closes))
        yield "capitals", found.sum(self._capital[found.places] & self._capital[right - 1]) / (counts + 0.5)
        yield "defines_abbreviation", np.minimum(found.sum(self._before_abbreviation[right - 1]), 1)

    def _of_its_words(self, found: Candidates) -> Iterator[tuple[str, Column]]:
        """As each is written where the candidate first stands, but for the last, whose forms differ most."""
        forms = self.words.form_ids[found.firsts[:, None] + np.arange(found.length)]
        content = self.words.tokens.roles[found.firsts[:, None] + np.arange(found.length)] == Role.CONTENT
        last = self.words.form_ids[found.places + found.length - 1]
        for name, values in self._form_features.items():
            yield f"last_{name}", found.mean(values[last])
            if found.length > 1:
                front = np.where(content[:, :-1], values[forms[:, :-1]], values[forms[:, :1]])
                yield f"first_{name}", front[:, 0]
                yield f"most_{name}", front.max(axis=1)
                if name in ("keyness", "recurs", "subject"):
                    yield f"least_{name}", np.minimum(front.min(axis=1), values[forms[:, -1]])
                    yield f"highest_{name}", np.maximum(front.max(axis=1), values[forms[:, -1]])

    def _elsewhere(self, found: Candidates) -> Iterator[tuple[str, Column]]:
        """A phrase that others use too is established, and one that they repeat is a subject."""
        codes = self._word_codes[self.words.form_ids[found.firsts[:, None] + np.arange(found.length)]]
        known = reference(self.words.tokens.language.code)
        profiles = known.phrase_profiles(phrase_codes(codes))
        yield "phrase_known", profiles["documents"] > 0
        yield "phrase_documents", profiles["documents"] / 4
        yield "phrase_recurs", profiles["recurs"] / 255
        yield "phrase_headword", profiles["headword"] > 0
        for name, part in ("start", codes[:, :-1]), ("end", codes[:, 1:]):
            yield f"{name}_recurs", known.phrase_profiles(phrase_codes(part))["recurs"] / 255

    @cached_property
    def _in_prose(self) -> Column:
        """For each token: a function word stands near it in its sentence. Labels, listings and tables have none."""
        tokens = self.words.tokens
        sentences, function = np.cumsum(tokens.ids == 0, dtype=np.int32), tokens.roles >= Role.ARTICLE
        shifts = (-3, -2, -1, 1, 2, 3)
        return np.asarray(
            np.any([np.roll(function, shift) & (np.roll(sentences, shift) == sentences) for shift in shifts], axis=0)
        )

    @cached_property
    def _word_codes(self) -> Column:
        return word_codes(self.words.forms)

    @cached_property
    def _topicality(self) -> Column:
        """How special the words around each token are, beside the text's mean. Credits and references are not."""
        own = self._form_features
        special = (
            own["keyness"]
            * (own["count"] > 1)
            * (own["capitalised"] < 0.7 + self.words.tokens.language.capitalises_nouns)
        )
        values = special[self.words.form_ids] * (self.words.tokens.roles == Role.CONTENT)
        around = _moving_mean(values, _AROUND)
        return np.asarray(np.log((around + 0.1) / (values.mean() + 0.1)))

    @cached_property
    def _form_features(self) -> dict[str, Column]:
        words, language = self.words, self.words.tokens.language
        profiles, base_of = words.profiles, words.base_of
        here = np.bincount(words.base_ids, minlength=len(words.bases))[base_of]
        elsewhere = np.bincount(base_of, profiles["per_million"])[base_of] + UNSEEN_PER_MILLION
        participles = np.array([language.participle(form) for form in words.forms])
        content = words.tokens.roles == Role.CONTENT

        def share_here(holds: Column) -> Column:
            return np.asarray(np.bincount(words.base_ids, holds, len(words.bases))[base_of] / (here + 1))

        keyness = np.log1p(np.maximum(here - _EXPECTED_ANYWAY, 0) / len(words.tokens) * 1e6 / elsewhere)
        size, joined = len(words.bases), np.flatnonzero(content[:-1] & content[1:])
        modifiers, heads = np.divmod(
            np.unique(words.base_ids[joined] * np.int64(size) + words.base_ids[joined + 1]), size
        )
        known, of_base = reference(language.code), profiles.copy()
        of_base[words.inflected] = known.table[known.rows_of([words.bases[row] for row in base_of[words.inflected]])]
        return {name: profiles[name] / 255 for name in SHARES} | {
            # "loses" is as much a verb as "lose" is.
            "inflected_verb": words.inflected * of_base["after_verb_marker"] / 255,
            "base_is_verb": (of_base["after_verb_marker"] > of_base["after_article"]),
            "subject": self._nearness_to_subject(keyness * profiles["recurs"]),
            "modifiers": self._logarithm(np.bincount(heads, minlength=size)[base_of]),
            "heads": self._logarithm(np.bincount(modifiers, minlength=size)[base_of]),
            "modified_here": share_here(np.roll(content, 1)),
            "modifies_here": share_here(np.roll(content, -1)),
            "after_article_here": share_here(np.roll(words.tokens.roles == Role.ARTICLE, 1)),
            "keyness": keyness,
            "count": self._logarithm(np.maximum(here - 1, 0)),
            "commonness": np.log(elsewhere),
            "unknown": profiles["per_million"] == 0,
            "inflected": words.inflected,
            "past_participle": participles == 1,
            "present_participle": participles == 2,
            "letters": np.log([len(form) for form in words.forms]),
            "symbol": np.array([len(form) < 3 for form in words.forms]),
            "digit": np.array([not form.replace("-", "").isalpha() for form in words.forms]),
            "hyphen": np.array(["-" in form for form in words.forms]),
            "abbreviation": self._abbreviation,
            "capital": np.array([label[0].isupper() and label[1:2] != "-" for label in words.labels])
            & ~self._abbreviation,
        }

    def _nearness_to_subject(self, weights: Column) -> Column:
        """How near each word's topics lie to those of the text's special words, in standard deviations."""
        words = self.words
        known = np.flatnonzero(words.topics.any(axis=1))
        nearness = np.zeros(len(words.forms), np.float32)
        if len(known):
            vectors = unit(words.topics[known].astype(np.float32))
            counts = np.bincount(words.form_ids, minlength=len(words.forms))
            cosines = vectors @ unit((np.sqrt(counts) * weights)[known] @ vectors)
            nearness[known] = (cosines - cosines.mean()) / (cosines.std() + 1e-3)
        return nearness

    @cached_property
    def _abbreviation(self) -> Column:
        return np.array([not label[1:].islower() and bool(short_form(label)) for label in self.words.labels])

    @cached_property
    def _before_abbreviation(self) -> Column:
        ids = self.words.tokens.ids
        return np.asarray(
            np.roll(ids == 1, -1) & np.roll(self._abbreviation[self.words.form_ids], -2) & np.roll(ids <= 1, -3)
        )

    @cached_property
    def _capital(self) -> Column:
        tokens = self.words.tokens
        return np.asarray(tokens.capitalised & ~tokens.opens_sentence & ~self._abbreviation[self.words.form_ids])

    @cached_property
    def _modifies(self) -> Column:
        """For each token, how likely it belongs to a noun phrase that goes on."""
        return self._in_noun_phrases(self.words.profiles["after_article"])

    @cached_property
    def _heads(self) -> Column:
        profiles = self.words.profiles
        return self._in_noun_phrases(np.minimum(profiles["after_article"] * 1.5, profiles["ends_noun_phrase"]))

    def _in_noun_phrases(self, shares: Column) -> Column:
        likely = np.clip(shares / 100, 0, 1).astype(np.float32)
        return np.asarray(likely[self.words.form_ids] * (self.words.tokens.roles == Role.CONTENT))


def _moving_mean(values: Column, reach: int) -> Column:
    sums = np.cumsum(np.pad(values, (reach + 1, reach)), dtype=np.float64)
    return np.asarray((sums[2 * reach + 1 :] - sums[: len(values)]) / (2 * reach + 1), np.float32)
