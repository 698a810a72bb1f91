"""A text with every word in its base form, and what each word is made of."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from rapidfuzz.distance import Prefix

from twinlex.corpus import EncodedText
from twinlex.corpus.recode import recode
from twinlex.corpus.spool import blocks
from twinlex.lang.compounds import Split, can_be_part, split
from twinlex.lang.grammar import Grammar, Inflection, grammar
from twinlex.text.phrases import hyphen_parts

NUMBER = "0"
_DEEPEST_SPLIT = 4
_ACTIVITY_SHARE = 0.2
_LIKELY = 0.5


@dataclass(frozen=True, eq=False)
class Words:
    written: EncodedText
    text: EncodedText
    """The base of each token of `written`, at the same place."""
    inflections: dict[str, Inflection]
    parts: dict[str, tuple[str, int]]
    """The forms that may be part of a compound, each with its base and that one's count."""
    _splits: dict[str, Split | None] = field(default_factory=dict)

    @classmethod
    def of(cls, text: EncodedText, least: int, more_parts: Mapping[str, tuple[str, int]]) -> Self:
        """Words that occur fewer than `least` times are not worth analysing, and count as a number does."""
        rules = grammar(text.language)
        stops, words = rules.language.stopwords, text.vocabulary.terms
        rare = words[int((text.vocabulary.counts >= least).sum()) :]
        replacements: dict[str, tuple[str, ...]] = dict.fromkeys(rare, (NUMBER,))
        hyphenated = ((word, hyphen_parts(word, rules.language)) for word in words if "-" in word)
        replacements |= {word: tuple(parts) for word, parts in hyphenated if len(parts) > 1}
        text = recode(text, replacements) if replacements else text
        vocabulary = text.vocabulary
        found = rules.inflections(
            dict(zip(vocabulary.terms, vocabulary.labels, strict=True)),
            dict(zip(vocabulary.terms, vocabulary.counts.tolist(), strict=True)),
            _activities(text, rules.activity_markers) if rules.activity_markers else (),
        )
        found |= {
            word: Inflection(word, word, True) for word, one in found.items() if word in stops or one.base in stops
        }
        bases = {word: [one.base] for word, one in found.items() if one.base != word}
        based = recode(text, bases, _base_labels(text, found))
        counts = dict(zip(based.vocabulary.terms, based.vocabulary.counts.tolist(), strict=True))
        parts = {
            word: (one.base, counts[one.base])
            for word, label in (
                *zip(text.vocabulary.terms, text.vocabulary.labels, strict=True),
                *zip(counts, counts, strict=True),
            )
            # A verb's finite forms are never parts, unlike a noun's plural.
            if (one := found[word]).listed
            and word not in stops
            and can_be_part(word, counts.get(one.base, 0), rules.language)
            and (word.startswith(one.base[:-1]) or label[0].isupper())
        }
        return cls(text, based, found, parts | dict(more_parts))

    @property
    def grammar(self) -> Grammar:
        return grammar(self.text.language)

    def base(self, key: str) -> str | None:
        """The key with each word in its base form, or None if the text lacks one of them."""
        words = (word.split("-") if word not in self.inflections else [word] for word in key.split(" "))
        found = [self.inflections.get(part) for parts in words for part in parts]
        bases = [one.base for one in found if one and one.base in self.text.vocabulary.rows]
        return " ".join(bases) if len(bases) == len(found) else None

    def label(self, base: str) -> str:
        return self.text.vocabulary.labels[self.text.vocabulary.rows[base]]

    def split(self, word: str) -> Split | None:
        if "-" not in word:
            if word not in self._splits:
                self._splits[word] = split(word, self.parts.get, self.grammar.language)
            return self._splits[word]
        modifier, _, head = (one.base if (one := self.inflections.get(part)) else part for part in word.rpartition("-"))
        return Split(modifier, head, math.inf)

    def atoms(self, word: str, depth: int = _DEEPEST_SPLIT) -> list[str]:
        """The families of the word's smallest sure parts. These, not whole compounds, have English counterparts."""
        vocabulary = self.text.vocabulary
        count = int(vocabulary.counts[row]) if (row := vocabulary.rows.get(word)) is not None else 0
        count = max(count, self.parts.get(word, ("", 0))[1])
        if depth and (cut := self.split(word)) and cut.confidence(count) > _LIKELY:
            return self.atoms(cut.modifier, depth - 1) + self.atoms(cut.head, depth - 1)
        return [one.family if (one := self.inflections.get(word)) else word]


def _activities(text: EncodedText, before: frozenset[str]) -> set[str]:
    """The words that often follow what no plural can."""
    vocabulary = text.vocabulary
    markers = np.array([word in before for word in vocabulary.terms])
    marked = np.zeros(len(vocabulary), np.int64)
    for _, offsets in blocks(text.tokens, text.sentences):
        tokens = text.tokens[offsets[0] : offsets[-1]]
        marked += np.bincount(tokens[1:][markers[tokens[:-1]]], minlength=len(marked))
    return {vocabulary.terms[row] for row in np.flatnonzero(marked >= _ACTIVITY_SHARE * vocabulary.counts).tolist()}


def _base_labels(text: EncodedText, found: dict[str, Inflection]) -> dict[str, str]:
    """A base that only occurs inflected is written as its commonest form begins."""
    labels: dict[str, str] = {}
    for word, label in zip(text.vocabulary.terms, text.vocabulary.labels, strict=True):
        if (base := found[word].base) not in text.vocabulary.rows and base not in labels:
            shared = Prefix.similarity(word, base) if len(label) == len(word) else 0
            labels[base] = label[:shared] + base[shared:] if shared or label.islower() else base.capitalize()
    return labels
