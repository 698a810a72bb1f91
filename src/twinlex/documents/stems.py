"""The form in which words are indexed: their stem, then the stems of their parts."""

import math
import re
import zlib
from functools import lru_cache

import tantivy

from twinlex.model import Model
from twinlex.morphology.compounds import split
from twinlex.text import TextRules
from twinlex.text.stopwords import stopwords

_SNOWBALL = dict(
    pair.split("=")
    for pair in [
        "ar=arabic",
        "da=danish",
        "de=german",
        "el=greek",
        "en=english",
        "es=spanish",
        "fi=finnish",
        "fr=french",
        "hu=hungarian",
        "it=italian",
        "nl=dutch",
        "no=norwegian",
        "pt=portuguese",
        "ro=romanian",
        "ru=russian",
        "sv=swedish",
        "ta=tamil",
        "tr=turkish",
    ]
)
_WRITES_COMPOUNDS_CLOSED = frozenset({"da", "de", "fi", "nl", "no", "sv"})
_SPELLED_OUT_UMLAUT = re.compile(r"([ao]|(?<![aeq])u)e")
_REMEMBERED_WORDS = 500_000
_COMPOUND_LENGTHS = range(7, 64)


def raw_text_rules(model: Model) -> TextRules:
    """Documents and queries come with their punctuation, even where the model's corpus came cut into words."""
    return TextRules() if model.rules.pretokenized else model.rules


def codes(stems: str) -> bytes:
    """Four bytes for each stem, so that NumPy can search a text."""
    return b"".join(zlib.crc32(stem.encode()).to_bytes(4, "little") for stem in stems.split(" "))


class Stemmer:
    """For one language. "Temperatursensoren" is indexed as "temperatursensor temperatur sensor"."""

    def __init__(self, model: Model, language: str) -> None:
        self.language = language
        self.rules = raw_text_rules(model)
        self._vocabulary = model.space(language).vocabulary
        self._stopwords = stopwords(language)
        analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw())
        if language in _SNOWBALL:
            analyzer = analyzer.filter(tantivy.Filter.stemmer(_SNOWBALL[language]))
        self._snowball = analyzer.build().analyze
        self.word = lru_cache(_REMEMBERED_WORDS)(self._word)
        self.parts = lru_cache(_REMEMBERED_WORDS)(self._parts)
        self.codes = lru_cache(_REMEMBERED_WORDS)(lambda key: codes(self.word(key)))

    def text(self, text: str) -> str:
        """The stems of a text, with spaces between them."""
        return " ".join(map(self.word, self.rules.tokens(text)))

    def term(self, key: str) -> str:
        """The run of stems that a document holds wherever it uses this term of one or more words."""
        *leading, last = key.split(" ")
        return " ".join([*map(self.word, leading), self.stem(last)])

    def stem(self, key: str) -> str:
        if key in self._stopwords:
            return key
        # "LED-Streifen" and "Ledstreifen" are one word, but "1-2" is not "12".
        word = key.replace("-", "") if key.replace("-", "").isalpha() else key
        if self.language == "de":
            word = _SPELLED_OUT_UMLAUT.sub(r"\1", word)
        return self._snowball(word)[0] or key

    def _parts(self, key: str) -> tuple[str, ...]:
        """The words that a compound is made of, at every level. Empty for a simple word."""
        pieces = key.replace("-", " ").split() if "-" in key or " " in key else self._halves(key)
        return tuple(part for piece in pieces for part in (piece, *self.parts(piece)))

    def _word(self, key: str) -> str:
        return " ".join(map(self.stem, [key, *self.parts(key)]))

    def _halves(self, key: str) -> list[str]:
        if self.language not in _WRITES_COMPOUNDS_CLOSED or len(key) not in _COMPOUND_LENGTHS:
            return []
        cut = split(key, self._known)
        whole = self._known(key)
        if cut is None or cut.strength < math.log(whole[1] if whole else 1) - 1:
            return []
        return [cut.modifier, cut.head] if key not in (cut.modifier, cut.head) else []

    def _known(self, key: str) -> tuple[str, int] | None:
        row = self._vocabulary.rows.get(key)
        if row is None or len(key) < 3 or key in self._stopwords:
            return None
        # Vectors from other tools have no counts, but Zipf's law gives them from the rank.
        return key, int(self._vocabulary.counts[row]) or 5 * len(self._vocabulary) // (row + 1)
