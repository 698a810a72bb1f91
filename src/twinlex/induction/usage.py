"""What a term's spelling and neighbours say of it: its word class, and whether it is a term at all or debris."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.words import Words
from twinlex.lang.stopwords import stopwords

_DEBRIS = 1.2
_NUMERALS = frozenset(
    """
    two three four five six seven eight nine ten twelve fifteen twenty thirty forty fifty hundred thousand zwei
    drei vier fünf sechs sieben acht neun zehn zwölf zwanzig hundert tausend
    """.split()
)
_ARTICLES = {"de": "der die das des dem den ein eine einer eines einem einen", "en": "the a an its their each this"}
_IDENTIFIER = re.compile(r"[a-zäöü][A-Z][a-z]|^[a-z]+[A-Z]|^\d[\d.,]*[a-z]*$|^[a-z]+\d+$|\.")


@dataclass(frozen=True, eq=False)
class Usage:
    words: Words
    keys: list[str]
    counts: Ints
    documents: Ints
    cohesion: Floats
    occurrences: Occurrences

    @cached_property
    def _language(self) -> str:
        return self.words.text.language

    @cached_property
    def _phrase(self) -> Flags:
        return self.occurrences.lengths > 1

    @cached_property
    def _heads(self) -> list[str]:
        return [key.partition(" of ")[0].rpartition(" ")[2] for key in self.keys]

    def _share(self, marked: frozenset[str], *, before: bool) -> Floats:
        flags = np.array([term in marked for term in self.words.text.vocabulary.terms])
        return self.occurrences.share_beside(self.words.text.tokens, flags, before=before)

    @cached_property
    def _after_article(self) -> Floats:
        return self._share(frozenset(_ARTICLES.get(self._language, "").split()), before=True)

    @cached_property
    def _before_function_word(self) -> Floats:
        return self._share(stopwords(self._language), before=False)

    @cached_property
    def _before_article(self) -> Floats:
        return self._share(frozenset(_ARTICLES.get(self._language, "").split()), before=False)

    @cached_property
    def _kinds(self) -> dict[str, int]:
        """1 for nouns, 2 for verbs, 3 for words used as both, 4 for adjectives and the rest."""
        rows = {key: row for row, key in enumerate(self.keys) if " " not in key}
        if self._language == "de":
            return {word: _german_kind(word, self.words.label(word)) for word in rows}
        inflected = {one.base for word, one in self.words.inflections.items() if word != one.base}
        conjugated = {one.family for one in self.words.inflections.values() if one.base != one.family}
        kinds = {}
        for word, row in rows.items():
            articled, closes = self._after_article[row] > 0.08, self._before_function_word[row] > 0.3
            noun = articled and (closes or word in inflected) and not word.endswith("ed")
            verb = word in conjugated or word.endswith(("ing", "ed"))
            if noun and verb and self._before_article[row] < 0.1 and self._after_article[row] > 0.2:
                verb = False
            kinds[word] = noun + 2 * verb or (1 if word in inflected else 4)
        return kinds

    @cached_property
    def adjective_endings(self) -> dict[str, str]:
        """What an adjective ends in before each German noun. The articles before the noun, or its head, tell."""
        telling = {"e": "eine einer zur", "es": "das ins", "er": "einen"}
        shares = np.array([self._share(frozenset(articles.split()), before=True) for articles in telling.values()])
        shares[2] += 0.2 * self._share(frozenset({"ein", "dem", "des"}), before=True)
        votes = dict(zip(self.keys, (shares * self.counts).T, strict=True))
        endings = {}
        for word in {key.rpartition(" ")[2] for key in self.keys if " " in key} & votes.keys():
            head = votes.get(cut.head, 0) if (cut := self.words.split(word)) and word.endswith(cut.head) else 0
            endings[word] = list(telling)[int(np.argmax(votes[word] + 0.3 * head))]
        return endings

    def word_classes(self) -> Ints:
        return np.array([self._kinds.get(head, 0) for head in self._heads], np.uint8)

    def worth_keeping(self) -> Flags:
        """No numbers, and of the phrases those that end in a noun and do not begin as clauses do."""
        lettered = np.array([any(map(str.isalpha, key)) for key in self.keys], bool)
        first = np.array([self._kinds.get(key.partition(" ")[0], 0) for key in self.keys])
        counted = np.array([key.partition(" ")[0] in _NUMERALS for key in self.keys], bool) & (self.cohesion < 0.5)
        classes = self.word_classes()
        if self._language == "de":
            nominal = (classes == 1) & (first >= 3) & (self.occurrences.lengths == 2)
        elif self._language == "en":
            participle = np.array(
                [key.endswith(("ed", "ly")) and not key.endswith(("eed", "pply", "mbly", " bed")) for key in self.keys]
            )
            used_as_noun = (self._after_article > 0.15) & (self._before_function_word > 0.3) & ~participle
            noun = (classes == 1) | (classes == 3) | used_as_noun
            nominal = noun & ((self.occurrences.lengths == 2) | (self.cohesion > 0.3))
        else:
            nominal = self.cohesion > 0.3
        return np.asarray(lettered & (~self._phrase | nominal & ~counted & (self.oddities < _DEBRIS)))

    @cached_property
    def oddities(self) -> Floats:
        of_word = cache(self._oddity)
        oddity = np.array([max(map(of_word, key.replace(" of ", " ").split(" "))) for key in self.keys], np.float32)
        if len(self.words.text.documents) > 200:
            oddity += np.where(self.documents == 1, 0.6, np.where(self.documents == 2, 0.3, 0))
        oddity += self._phrase * np.clip((0.4 - self.cohesion) * 2, 0, 1)
        if self._language == "en":
            oddity += self._phrase * 0.4 * ((self._before_function_word < 0.2) * 1.0 + (self._after_article < 0.05))
        return oddity

    def _oddity(self, word: str) -> float:
        label, listed = self.words.label(word), self.words.inflections[word].listed
        if word in stopwords(self._language) or label.endswith("-") or len(word) < 2:
            return 2
        if label.isupper():  # CNC, S235JR
            return 0.3 if word.isalpha() and 2 < len(word) < 6 else 0.6
        if _IDENTIFIER.search(label):
            return 1
        if len(word) < 3 and word != "öl":
            return 1
        name = self._language == "en" and label != word
        return 0.5 * name + (0 if listed else 0.2 if "-" in word else 0.6)


def _german_kind(word: str, label: str) -> int:
    if label != word:
        return 1
    if word.endswith("n"):
        return 2
    return 3 if word.endswith(("t", "end")) else 4
