"""Patterns that find every form of a term: truncated where that finds little else, and otherwise written out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from os.path import commonprefix

from twinlex.boolean.words import inflections
from twinlex.lang.abbreviations import short_form
from twinlex.lexicon.forms import Forms
from twinlex.lexicon.phrases import Phrase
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
        phrase = Phrase.of(self.term, self._forms.language)
        fronts = phrase.fronts(_COMMON_ADJECTIVE_ENDINGS)
        forms = inflections(phrase.head, self._forms)[: _COMMON_FORMS if len(fronts) > 1 else None]
        found = (one + form + phrase.back for form in forms for one in fronts)
        return list(dict.fromkeys((self.term, *found)))

    def truncated(self, spared: Collection[str] = ()) -> list[str]:
        """No stem begins one of the `spared` words."""
        front, head, back, _ = phrase = Phrase.of(self.term, self._forms.language)
        forms = inflections(head, self._forms)
        if head.isalpha() and not short_form(head) and (len(forms) > 1 or self._forms.language.closes_compounds):
            forms = self._stems(forms, bool(front or back), spared)
        return [phrase.declined("*") + form + back for form in forms]

    @property
    def _forms(self) -> Forms:
        return self.model.space(self.language).forms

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


def _is_kin(other: str, word: str, forms: Forms) -> bool:
    """Whether `other` has the word's root, or is a compound that begins with the word."""
    rules = forms.language
    root = rules.root_and_suffix(word)[0]
    if rules.root_and_suffix(other)[0] in (root, rules.loose(word)) or word in rules.uninflected(other):
        return True
    heads = (other[len(word + link) :] for link, _ in rules.links if other.startswith(word + link))
    return any(len(head) >= _SHORTEST_HEAD and forms.listed(head) is not None for head in heads)
