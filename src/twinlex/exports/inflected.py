"""The forms in which a noun or a noun phrase stands in running text."""

import re
from collections.abc import Iterator, Mapping

from twinlex.lang import Language, language
from twinlex.lang.grammar import dictionary
from twinlex.lexicon.phrases import Phrase

_SHORTEST_HEAD = 4


def inflected_forms(term: str, code: str) -> list[str]:
    """The term, then its plural and its cases, as far as a general dictionary has its noun or that one's head."""
    phrase = Phrase.of(term, language(code))
    nouns, fronts = [phrase.head, *_noun_forms(phrase.head, code)], [phrase.front, *phrase.fronts()]
    return list(dict.fromkeys(front + noun + phrase.back for noun in nouns for front in fronts))


def _noun_forms(word: str, code: str) -> list[str]:
    rules, lemmas = language(code), dictionary(code)
    if not word.isalpha() or word.isupper():
        return []
    for cut in range(max(1, len(word) - _SHORTEST_HEAD + 1) if rules.closes_compounds else 1):
        noun = word[cut:].capitalize() if rules.capitalises_nouns else word[cut:].lower()
        if noun in lemmas and (forms := list(_listed_forms(noun, rules, lemmas))):
            return [word[:cut] + form for form in forms]
    return []


def _listed_forms(noun: str, rules: Language, lemmas: Mapping[str, str]) -> Iterator[str]:
    mutated = {plain: letter for letter, plain in rules.root_letters.items()}
    vowels = re.finditer(f"[{''.join(mutated)}]", noun.lower()) if mutated else ()
    stems = [noun, *(noun[: one.start()] + mutated[one[0]] + noun[one.end() :] for one in vowels)]  # Kraft, Kräfte
    for stem in stems:
        for ending, dropped in (("", ""), *rules.noun_endings, *rules.ambiguous_endings):
            form = stem.removesuffix(dropped) + ending
            form = form.capitalize() if rules.capitalises_nouns else form
            if stem.endswith(dropped) and form != noun and lemmas.get(form) == noun:
                yield form
