"""What a build works out about a language's words from a whole text: their base forms, classes and phrases.

A *base* is the form that a dictionary lists: "Wälzlager" for "Wälzlagern", "geschweißt" for "geschweißten", "bearing"
for "bearings". A *family* also joins the forms of a verb that are terms of their own: weld, welding and welded.
The results are stored with the model, so unlike a `Language` this may change freely.
"""

import importlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.lang.language import Language, WordClass, language

FIRM_PHRASE = 0.3
"""The cohesion from which words count as a unit without further evidence."""


class Inflection(NamedTuple):
    base: str
    family: str
    listed: bool
    """A general dictionary of the language has the word, or the head of the compound."""


class Usage(Protocol):
    """How a text uses its terms. Arrays have an entry for each key."""

    @property
    def keys(self) -> Sequence[str]: ...
    @property
    def counts(self) -> Ints: ...
    @property
    def lengths(self) -> Ints: ...
    @property
    def cohesion(self) -> Floats: ...
    @property
    def inflections(self) -> Mapping[str, Inflection]: ...
    @property
    def first_classes(self) -> Ints: ...
    @property
    def head_classes(self) -> Ints: ...

    def label(self, word: str) -> str: ...

    def share(self, marked: frozenset[str], *, before: bool) -> Floats:
        """How often a marked word stands just before each term, or just after it."""


@dataclass(frozen=True)
class Grammar:
    """The plain grammar. A language's folder may hold a subclass of the same name."""

    language: Language

    activity_markers: ClassVar[frozenset[str]] = frozenset()
    """Words after which a noun that looks like a plural names an activity."""
    # In how many documents and how firmly words must stand together to be a phrase.
    least_phrase_documents: ClassVar[int] = 1
    least_cohesion: ClassVar[float] = 0.05

    def inflections(
        self, labels: Mapping[str, str], counts: Mapping[str, int], activities: Container[str] = ()
    ) -> dict[str, Inflection]:
        """The base and family of every word, and of those bases that only occur inflected.

        Words come most frequent first. `activities` holds those that often follow the `activity_markers`.
        """
        text = Evidence(self.language.code, labels, counts, activities)
        found = {word: self.analyse(word, text) for word in labels}
        for _ in range(2):  # schraubte, schraubt, Schrauben, Schraube
            found = {word: found.get(one.base, one) for word, one in found.items()}

        distinct = dict.fromkeys(found.values())
        spellings = {one.base: self.spelling(one.base) for one in distinct}
        chosen: dict[str, Inflection] = {}
        for one in sorted(distinct, key=lambda one: self.is_dated(one.base, counts)):
            if (spelling := spellings[one.base]) not in chosen:
                family = spellings.get(one.family) or self.spelling(one.family)
                chosen[spelling] = Inflection(one.base, family, one.listed)
        bases = {one.base: one for one in chosen.values()}
        return {word: chosen[spellings[one.base]] for word, one in found.items()} | bases

    def analyse(self, word: str, text: "Evidence") -> Inflection:
        lemma = text.lemmas.get(word)
        return Inflection((lemma or word).lower(), (lemma or word).lower(), lemma is not None)

    def spelling(self, word: str) -> str:
        """Equal for the spellings of one word. The commonest stands for all, unless it `is_dated`."""
        return self.language.standard(word)

    def is_dated(self, word: str, counts: Mapping[str, int]) -> bool:
        return False

    def word_classes(self, usage: Usage) -> dict[str, int]:
        """Of the terms of one word."""
        inflected = {one.base for word, one in usage.inflections.items() if word != one.base}
        return {key: WordClass.NOUN if key in inflected else WordClass.OTHER for key in usage.keys if " " not in key}

    def noun_phrases(self, usage: Usage) -> Flags:
        return np.asarray(usage.cohesion > FIRM_PHRASE)

    def phrase_noise(self, usage: Usage) -> Floats:
        """What speaks against a phrase being whole, beside a lack of cohesion."""
        return np.zeros(len(usage.keys), np.float32)

    def participle(self, word: str, inflection: Inflection, word_class: int) -> int:
        return self.language.participle(word)

    def agreement(self, usage: Usage) -> dict[str, str]:
        """What an adjective ends in before each noun, where the text tells."""
        return {}

    def phrase_start(self, labels: list[str], ending: str | None) -> list[str]:
        """The words before a phrase's last, as a dictionary writes them before a noun that asks for `ending`."""
        return labels


@dataclass(frozen=True)
class Evidence:
    """What tells the base of a word."""

    code: str
    labels: Mapping[str, str]
    counts: Mapping[str, int]
    activities: Container[str]

    @cached_property
    def lemmas(self) -> Mapping[str, str]:
        return _read_dictionary(self.code)  # Hundreds of megabytes, which a build must not keep.


def _read_dictionary(code: str) -> Mapping[str, str]:
    """simplemma's base of each form."""
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code)
    except ValueError:  # It does not have the language.
        return {}


dictionary = cache(_read_dictionary)


@cache
def grammar(code: str) -> Grammar:
    own = (Path(__file__).parent / code / "grammar.py").is_file()
    kind: type[Grammar] = importlib.import_module(f"twinlex.lang.{code}.grammar").Grammar if own else Grammar
    return kind(language(code))
