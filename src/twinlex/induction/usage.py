"""What a term's spelling and neighbours say of it: its word class, and whether it is a term at all or debris."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.words import Words
from twinlex.lang import WordClass
from twinlex.lang.grammar import Grammar, Inflection

_NOISE = {
    "function word": 2.0,
    "identifier": 1.0,
    "code": 0.6,
    "acronym": 0.3,
    "name": 0.5,
    "unlisted": 0.6,
    "unlisted, with a hyphen": 0.2,
    "in one document": 0.6,
    "in two documents": 0.3,
}
_NOISIEST_PHRASE = 1.2
_CLEAN_COHESION, _COHESION_OF_A_COUNTED_NAME = 0.4, 0.5
_MANY_DOCUMENTS = 200
_IDENTIFIER = re.compile(r"[a-zäöü][A-Z][a-z]|^[a-z]+[A-Z]|^\d[\d.,]*[a-z]*$|^[a-z]+\d+$|\.")


@dataclass(frozen=True, eq=False)
class Usage:
    words: Words
    keys: list[str]
    counts: Ints
    documents: Ints
    cohesion: Floats
    occurrences: Occurrences
    _shares: dict[tuple[frozenset[str], bool], Floats] = field(default_factory=dict)

    @property
    def grammar(self) -> Grammar:
        return self.words.grammar

    @property
    def lengths(self) -> Ints:
        return self.occurrences.lengths

    @property
    def inflections(self) -> Mapping[str, Inflection]:
        return self.words.inflections

    def label(self, word: str) -> str:
        return self.words.label(word)

    def share(self, marked: frozenset[str], *, before: bool) -> Floats:
        if (marked, before) not in self._shares:
            flags = np.array([term in marked for term in self.words.text.vocabulary.terms])
            self._shares[marked, before] = self.occurrences.share_beside(self.words.text.tokens, flags, before=before)
        return self._shares[marked, before]

    @cached_property
    def first_classes(self) -> Ints:
        return self._classes([key.partition(" ")[0] for key in self.keys])

    @cached_property
    def head_classes(self) -> Ints:
        return self._classes([self.grammar.language.modifier_first(key.split(" "))[-1] for key in self.keys])

    @cached_property
    def agreement(self) -> dict[str, str]:
        return self.grammar.agreement(self)

    def adjective_ending(self, noun: str) -> str | None:
        """A compound has its head's gender."""
        cut = self.words.split(noun)
        by_head = cut and noun.endswith(cut.head) and self.agreement.get(cut.head)
        return by_head or self.agreement.get(noun)

    def worth_keeping(self) -> Flags:
        """No numbers, and of the phrases those that end in a noun and do not begin as clauses do."""
        lettered = np.array([any(map(str.isalpha, key)) for key in self.keys], bool)
        counted = np.array([key.partition(" ")[0] in self.grammar.language.numerals for key in self.keys], bool)
        phrases = self.grammar.noun_phrases(self) & ~(counted & (self.cohesion < _COHESION_OF_A_COUNTED_NAME))
        return np.asarray(lettered & ((self.lengths == 1) | phrases & (self.noise < _NOISIEST_PHRASE)))

    @cached_property
    def noise(self) -> Floats:
        of_word, content = cache(self._noise), self.grammar.language.modifier_first
        noise = np.array([max(map(of_word, content(key.split(" ")))) for key in self.keys], np.float32)
        if len(self.words.text.documents) > _MANY_DOCUMENTS:
            noise += (self.documents == 1) * _NOISE["in one document"] + (self.documents == 2) * _NOISE[
                "in two documents"
            ]
        loose = np.clip((_CLEAN_COHESION - self.cohesion) * 2, 0, 1)
        return np.asarray(noise + (self.lengths > 1) * (loose + self.grammar.phrase_noise(self)), np.float32)

    @cached_property
    def _word_classes(self) -> dict[str, int]:
        return self.grammar.word_classes(self)

    def _classes(self, words: list[str]) -> Ints:
        return np.array([self._word_classes.get(word, WordClass.UNKNOWN) for word in words], np.uint8)

    def _noise(self, word: str) -> float:
        label, language = self.label(word), self.grammar.language
        if word in language.stopwords or label.endswith("-") or len(word) < 2:
            return _NOISE["function word"]
        if label.isupper():  # CNC, S235JR
            return _NOISE["acronym" if word.isalpha() and 2 < len(word) < 6 else "code"]
        if _IDENTIFIER.search(label) or (len(word) < 3 and word not in language.short_words):
            return _NOISE["identifier"]
        name = _NOISE["name"] * (not language.capitalises_nouns and label != word)
        unlisted = _NOISE["unlisted, with a hyphen" if "-" in word else "unlisted"]
        return name + unlisted * (not self.inflections[word].listed)
