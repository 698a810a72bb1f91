"""Which words are forms of one term.

A *base* is the form that a dictionary lists: "Wälzlager" for "Wälzlagern", "geschweißt" for "geschweißten", "bearing"
for "bearings". A *family* also joins the forms of a verb that are terms of their own: weld, welding and welded.
"""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass

from simplemma.strategies import DefaultDictionaryFactory

from twinlex.lang.spelling import loose
from twinlex.vectors import Vocabulary

DECLENSION = re.compile(r"(?<=...)e[mnrs]?$")
_SHORTEST_HEAD = 4
_SHORT_STARTS = frozenset(["ab", "an", "be", "er", "ge", "um", "un", "ur", "zu", "öl"])
_UMLAUTS = str.maketrans("äöü", "aou")


@dataclass(frozen=True, slots=True)
class Inflection:
    base: str
    family: str
    listed: bool
    """A general dictionary of the language has the word, or the head of the compound."""


def inflections(vocabulary: Vocabulary, language: str, activities: Container[str] = ()) -> dict[str, Inflection]:
    """The base and family of every word, and of those bases that only occur inflected.

    `activities` holds the German words that the text uses as verbs, or as their nouns: "zu härten", "beim Härten".
    """
    try:
        lemmas = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language)
    except ValueError:  # simplemma does not have the language.
        lemmas = {}
    counts = dict(zip(vocabulary.terms, vocabulary.counts.tolist(), strict=True))
    grammar = {"de": _German, "en": _English}.get(language, _Grammar)(lemmas, counts, activities)
    found = {
        word: grammar.analyse(word, label) for word, label in zip(vocabulary.terms, vocabulary.labels, strict=True)
    }
    for _ in range(2):  # schraubte, schraubt, Schrauben, Schraube
        found = {word: found.get(one.base, one) for word, one in found.items()}

    # Of a word's spellings the commonest stands for all, unless it is Oel beside Öl.
    spellings = {one.base: grammar.spelling(one.base) for one in found.values()}
    chosen: dict[str, Inflection] = {}
    for one in sorted(found.values(), key=lambda one: one.base.startswith(("ae", "oe", "ue"))):
        if (spelling := spellings[one.base]) not in chosen:
            chosen[spelling] = Inflection(one.base, grammar.spelling(one.family), one.listed)
    bases = {one.base: one for one in chosen.values()}
    return {word: chosen[spellings[one.base]] for word, one in found.items()} | bases


@dataclass(frozen=True)
class _Grammar:
    lemmas: Mapping[str, str]
    counts: Mapping[str, int]
    activities: Container[str]

    def analyse(self, word: str, label: str) -> Inflection:
        lemma = self.lemmas.get(word)
        return Inflection((lemma or word).lower(), (lemma or word).lower(), lemma is not None)

    def spelling(self, word: str) -> str:
        """Equal for the spellings of one word."""
        return word


class _English(_Grammar):
    def analyse(self, word: str, label: str) -> Inflection:
        if label.isupper():
            return Inflection(word, word, False)
        start, hyphen, last = word.rpartition("-")
        lemma = self.lemmas.get(last)
        listed = lemma is not None
        if last.endswith("'s"):
            lemma = last[:-2]
        elif lemma is None:
            lemma = last[:-1] if len(last) > 3 and last[-1] == "s" and last[-2] not in "sui" else last
        family = start + hyphen + lemma.lower()
        plural = last.endswith("s") and self.counts.get(family, 0) * 20 >= self.counts[word]
        # "ground", "saw" and "bore" are nouns to an engineer, so only regular forms join a family.
        regular = plural or last.endswith(("ed", "ing"))
        return Inflection(family if plural else word, family if regular else word, listed)


class _German(_Grammar):
    def analyse(self, word: str, label: str) -> Inflection:
        if label.isupper() or not word[-1].isalpha():
            return Inflection(word, word, False)
        return self._noun(word) if label != label.lower() else self._verb_or_adjective(word)

    def spelling(self, word: str) -> str:
        # Old and Swiss spellings (Oel, Anschluß, Schweissen) join today's, but Maße is not Masse.
        return word if word.endswith(("maße", "buße")) or not word[0].isalpha() else loose(word)

    def _noun(self, word: str) -> Inflection:
        lemma = self._lemma(word, capital=True)
        if lemma is None:
            return self._verb_or_adjective(word)
        if lemma == word and word[5:].endswith("s") and self.counts.get(word[:-1], 0) > self.counts[word]:
            lemma = word[:-1]  # The dictionary knows General Motors.
        keeps_stem = word.translate(_UMLAUTS).startswith(lemma.translate(_UMLAUTS))  # Daten is no form of Datum.
        own_plural = word == lemma + "e" and self._lemma(word + "n", capital=True) == word  # Schranke is no Schrank.
        # Schrauben is usually the plural of Schraube, but Schweißen hardly that of Schweiß.
        seldom_singular = self.counts.get(lemma, 0) * 3 < self.counts[word] and self.lemmas.get(word) == word
        activity = word.endswith("n") and (seldom_singular or word in self.activities)
        base = lemma if keeps_stem and not own_plural and not activity else word
        return Inflection(base, base, True)

    def _verb_or_adjective(self, word: str) -> Inflection:
        lemma = self._lemma(word, capital=False)
        if lemma == word:
            return Inflection(word, word, True)
        for stem in (DECLENSION.sub("", word), word):
            # Participles decline as adjectives do, and are terms of their own.
            if sum(stem + ending in self.counts for ending in ("e", "en", "er", "es", "em")) >= 3 or (
                stem.endswith("end") and len(stem) > 5
            ):
                family = self._lemma(stem, capital=False)
                if stem.endswith(("end", "t", "en")) or lemma is None:
                    return Inflection(stem, family or stem, family is not None)
        return Inflection(lemma or word, lemma or word, lemma is not None)

    def _lemma(self, word: str, *, capital: bool) -> str | None:
        """By the dictionary's entry for the word, or else for the longest ending that it has."""
        for cut in (0, *range(2, len(word) - _SHORTEST_HEAD + 1)):
            head = word[cut:]
            if (lemma := self.lemmas.get(head.capitalize() if capital else head)) and (
                cut != 2 or word[:2] in _SHORT_STARTS
            ):
                return word[:cut] + lemma.lower()
        return None
