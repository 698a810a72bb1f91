"""Patterns that find every form of a term: truncated where that finds little else, and otherwise written out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from twinlex.boolean.words import WORD, inflections
from twinlex.lang import Language
from twinlex.lang.abbreviations import short_form
from twinlex.lexicon.forms import Forms
from twinlex.model import Model

SHORTEST_STEM = 4
"""Databases ask for three letters before a wildcard, but so few begin too many words."""
_SHORTEST_FURTHER_STEM, _SAFE_STEM = 6, 10
_MOST_LETTERS_CUT = 2
_MOST_STRAYS = 0.2
"""Of the occurrences of all words that begin with a stem."""
_WORDS_CHECKED = 100
_SHORTEST_HEAD = 4
# Written out, an adjective and its noun multiply their forms.
_COMMON_ADJECTIVE_ENDINGS, _COMMON_FORMS = 2, 3


@dataclass(frozen=True, eq=False)
class Patterns:
    """For one term of one language. A star stands for any ending."""

    model: Model
    term: str
    language: str

    def listed(self) -> list[str]:
        """The term, then its other forms."""
        front, head, back = self._around_head()
        rules = self._forms.language
        declined = (self._declined(front, ending) for ending, _ in rules.adjective_endings[:_COMMON_ADJECTIVE_ENDINGS])
        fronts = list(dict.fromkeys(declined)) or [front]
        forms = inflections(head, self._forms)[: _COMMON_FORMS if len(fronts) > 1 else None]
        found = (one + form + back for form in forms for one in fronts)
        return list(dict.fromkeys((self.term, *found)))

    def truncated(self, spared: Collection[str] = ()) -> list[str]:
        """No stem begins one of the `spared` words."""
        front, head, back = self._around_head()
        forms = inflections(head, self._forms)
        if head.isalpha() and not short_form(head) and (len(forms) > 1 or self._forms.language.closes_compounds):
            forms = self._stems(forms, bool(front or back), spared)
        return [self._declined(front, "*") + form + back for form in forms]

    @property
    def _forms(self) -> Forms:
        return self.model.space(self.language).forms

    def _around_head(self) -> tuple[str, str, str]:
        """The word that is inflected, between what stands before and after it."""
        words = list(WORD.finditer(self.term))
        genitives = [place for place, word in enumerate(words) if place and word[0] == self._forms.language.genitive]
        head = words[genitives[0] - 1 if genitives else -1]
        return self.term[: head.start()], head[0], self.term[head.end() :]

    def _declined(self, front: str, ending: str) -> str:
        """With this ending on each adjective."""
        rules = self._forms.language
        *words, joined_to_head = front.split(" ")
        stems = [_adjective_stem(word, rules) for word in words]
        declined = (stem + ending if stem else word for word, stem in zip(words, stems, strict=True))
        return " ".join((*declined, joined_to_head))

    def _stems(self, forms: Sequence[str], in_phrase: bool, spared: Collection[str]) -> list[str]:
        """One stem for all forms, or else one for each that no shorter form begins: Stahl*, Stähle*."""

        def safe(stem: str) -> bool:
            if len(stem) < SHORTEST_STEM:
                return False
            key = stem.lower()
            if in_phrase or any(word.startswith(key) for word in spared):
                return in_phrase
            return len(stem) >= _SAFE_STEM or not self._strays(key, forms[0])

        shared = commonprefix(list(forms))  # noqa: RUF071  Letters, not folders.
        if len(shared) >= len(forms[0]) - _MOST_LETTERS_CUT and safe(shared):
            return [shared + "*"]
        if not safe(forms[0]):
            return list(forms)
        stems = [forms[0], *(form for form in forms if len(form) >= _SHORTEST_FURTHER_STEM)]
        return list(dict.fromkeys(next((one + "*" for one in stems if form.startswith(one)), form) for form in forms))

    def _strays(self, stem: str, word: str) -> bool:
        """Whether the stem often begins unrelated words, in either language: engine* finds engineering."""
        total = strays = 0
        for space in self.model.spaces:
            for row in self.model.engine.sides[space.language].completer.rows(stem, _WORDS_CHECKED):
                other, count = space.vocabulary.terms[row], int(space.vocabulary.counts[row]) or 1
                if other.isalpha() and other.startswith(stem):
                    total += count
                    strays += count * (not _is_kin(other, word.lower(), space.forms))
        return strays > _MOST_STRAYS * total


def _adjective_stem(word: str, rules: Language) -> str | None:
    if not word.isalpha() or word.lower() in rules.stopwords:
        return None
    return next(rules.uninflected(word, rules.adjective_endings), None)


def _is_kin(other: str, word: str, forms: Forms) -> bool:
    """Whether `other` has the word's root, or is a compound that begins with the word."""
    rules = forms.language
    root = rules.root_and_suffix(word)[0]
    if rules.root_and_suffix(other)[0] in (root, rules.loose(word)) or word in rules.uninflected(other):
        return True
    heads = (other[len(word + link) :] for link, _ in rules.links if other.startswith(word + link))
    return any(len(head) >= _SHORTEST_HEAD and forms.listed(head) is not None for head in heads)
