"""Which words of a noun phrase change when it is inflected."""

import re
from typing import NamedTuple

from twinlex.lang import Language

WORD = re.compile(r"[^\W_]+")


class Phrase(NamedTuple):
    """Its head noun, between what stands before and after that: "degree" in "first degree of freedom"."""

    front: str
    head: str
    back: str
    language: Language

    @classmethod
    def of(cls, term: str, language: Language) -> "Phrase":
        if not (words := list(WORD.finditer(term))):
            return cls("", term, "", language)
        genitives = [place for place, word in enumerate(words) if place and word[0] == language.genitive]
        head = words[genitives[0] - 1 if genitives else -1]
        return cls(term[: head.start()], head[0], term[head.end() :], language)

    def declined(self, ending: str) -> str:
        """The front, with this ending on each adjective."""
        *words, joined_to_head = self.front.split(" ")
        stems = [self._adjective_stem(word) for word in words]
        declined = (stem + ending if stem else word for word, stem in zip(words, stems, strict=True))
        return " ".join((*declined, joined_to_head))

    def fronts(self, count: int | None = None) -> list[str]:
        """With each of the language's first adjective endings: elektrische, elektrischen."""
        declined = (self.declined(ending) for ending, _ in self.language.adjective_endings[:count])
        return list(dict.fromkeys(declined)) or [self.front]

    def _adjective_stem(self, word: str) -> str | None:
        if not word.isalpha() or word.lower() in self.language.stopwords:
            return None
        return next(self.language.uninflected(word, self.language.adjective_endings), None)
