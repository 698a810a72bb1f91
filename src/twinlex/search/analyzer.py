"""The form in which words are indexed: their stem, then the stems of their parts."""

import re
import zlib
from functools import lru_cache
from itertools import chain

import numpy as np
import tantivy

from twinlex.arrays import Ints
from twinlex.lang.compounds import can_be_part, split
from twinlex.model import Model
from twinlex.text import TextRules

BLOCK = re.compile(r".{1,400}(?:\n|\Z)|.{1,400}(?<=\w\w)[.!?] |.{1,400}\s|.{1,400}", re.DOTALL)
"""The pieces of a text among which a snippet is chosen. They end with a paragraph or a sentence if they can."""

_REMEMBERED_WORDS = 500_000
_LEAST_SPLIT_CONFIDENCE = 0.25


def raw_text_rules(model: Model) -> TextRules:
    """Documents and queries come with their punctuation, even where the model's corpus came cut into words."""
    return TextRules() if model.rules.pretokenized else model.rules


def codes(stems: str) -> bytes:
    """Four bytes for each stem, so that NumPy can search a text."""
    return b"".join(zlib.crc32(stem.encode()).to_bytes(4, "little") for stem in stems.split(" "))


def as_array(coded: bytes) -> Ints:
    return np.frombuffer(coded, "<u4")


class Analyzer:
    """For one language. "Temperatursensoren" is indexed as "temperatursensor temperatur sensor"."""

    def __init__(self, model: Model, language: str) -> None:
        self.language = language
        self.rules = raw_text_rules(model)
        self.space = space = model.space(language)
        self.forms, self._vocabulary = space.forms, space.vocabulary
        self.stopwords = space.rules.stopwords
        analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
        if space.rules.stemmer:
            analyzer = analyzer.filter(tantivy.Filter.stemmer(space.rules.stemmer))
        self._snowball = analyzer.build().analyze
        self.breaks = as_array(bytes(4) + codes(" ".join(self.stopwords)))
        """The codes that stand between terms."""
        self.term = lru_cache(_REMEMBERED_WORDS)(self._term)
        self.content_row = lru_cache(_REMEMBERED_WORDS)(self._content_row)
        self.stem = lru_cache(_REMEMBERED_WORDS)(self._stem)
        self.word = lru_cache(_REMEMBERED_WORDS)(self._word)
        self.parts = lru_cache(_REMEMBERED_WORDS)(self._parts)
        self.codes = lru_cache(_REMEMBERED_WORDS)(lambda key: codes(self.word(key)))

    def text(self, text: str) -> tuple[str, bytes]:
        """The stems of a text with spaces between them, and their codes with a zero between its blocks."""
        blocks = [self.rules.tokens(block) for block in BLOCK.findall(text)]
        coded = bytes(4).join([b"".join(map(self.codes, block)) for block in blocks])
        return " ".join(map(self.word, chain.from_iterable(blocks))), coded

    def _term(self, key: str) -> str:
        """The run of stems that a document holds wherever it uses this term of one or more words."""
        *leading, last = key.split(" ")
        stems = [*map(self.word, leading), self.stem(last)]
        if leading and "-" in leading[0]:  # By its parts alone, so that "all-solid-state battery" has it too.
            stems[0] = stems[0].partition(" ")[2] or stems[0]
        return " ".join(stems)

    def base(self, key: str) -> str:
        """The model's term for an inflected form, which no stemmer would find for "misst"."""
        row = self.forms.inflected.get(key)
        return key if row is None else self._vocabulary.terms[row]

    def _content_row(self, key: str) -> int | None:
        return None if key in self.stopwords else self.forms.listed(key)

    def _stem(self, key: str) -> str:
        if not key or key in self.stopwords:
            return key
        key = self.base(key)
        # "LED-Streifen" and "Ledstreifen" are one word, but "1-2" is not "12".
        word = key.replace("-", "") if key.replace("-", "").isalpha() else key
        return self._snowball(self.forms.language.unspelled(word))[0] or key

    def _parts(self, key: str) -> tuple[str, ...]:
        """The words that a compound is made of, at every level. Empty for a simple word."""
        pieces = key.replace("-", " ").split() if "-" in key or " " in key else self._halves(key)
        return tuple(part for piece in pieces for part in (piece, *self.parts(piece)))

    def _word(self, key: str) -> str:
        return " ".join(map(self.stem, [key, *self.parts(key)]))

    def _halves(self, key: str) -> list[str]:
        if not self.forms.language.closes_compounds or not key.isalpha():
            return []
        cut = split(key, self._part, self.forms.language)
        if cut is None or cut.confidence(self._count(key)) < _LEAST_SPLIT_CONFIDENCE:
            return []
        # A half comes in its base form, which may be as long as the word and split into it again.
        return [half for half in (cut.modifier, cut.head) if len(half) < len(key)]

    def _part(self, key: str) -> tuple[str, int] | None:
        count = self._count(key)
        return (
            (self.base(key), count)
            if count and can_be_part(key, count, self.forms.language) and key not in self.stopwords
            else None
        )

    def _count(self, key: str) -> int:
        row = self._vocabulary.rows.get(self.base(key))
        # Vectors from other tools have no counts, but Zipf's law gives them from the rank.
        return 0 if row is None else int(self._vocabulary.counts[row]) or 5 * len(self._vocabulary) // (row + 1)
