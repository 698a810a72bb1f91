"""The ways in which texts write one term: its spellings and its inflected forms."""

from collections import defaultdict
from itertools import chain
from os.path import commonprefix
from weakref import WeakKeyDictionary

from twinlex.lang import Language
from twinlex.lang import language as installed_rules
from twinlex.lexicon.forms import Forms
from twinlex.lexicon.phrases import WORD

_SHORTEST_PART = 4
_MOST_LETTERS_ADDED = 2
"""By a regional spelling: program, programme."""
_LEAST_SHARE = 0.1
"""A spelling that is much rarer than the term is a slip: heatexchanger."""
_FORMS_OF_ROWS: WeakKeyDictionary[Forms, dict[int, list[str]]] = WeakKeyDictionary()


def spellings(term: str, forms: Forms) -> list[str]:
    """Others than the term's own: British and American, open and closed, and with ss for ß."""
    language = installed_rules(forms.language.code)  # A model of format 1 was saved without regional spellings.
    standard = WORD.sub(lambda word: cased_like(word[0], language.standard(word[0].lower())), term)
    regional = WORD.sub(lambda word: cased_like(word[0], _regional(word[0].lower(), forms, language)), standard)
    found = [standard, regional, *(cased_like(term, key) for key in _open_or_closed(term.lower(), forms))]
    return [one for one in dict.fromkeys((*found, term.replace("ß", "ss"))) if one != term]


def inflections(word: str, forms: Forms) -> list[str]:
    """The word, then its other forms as a noun."""
    key, language = word.lower(), forms.language
    if not key.isalpha():
        return [word]
    # A compound inflects as its head does.
    cuts = range(_SHORTEST_PART - 1, len(key) - _SHORTEST_PART + 1) if language.closes_compounds else ()
    for cut in (0, *cuts):
        if (row := forms.listed(key[cut:])) is not None:
            base = forms.vocabulary.terms[row]
            found = [base, *(form for form in _known_forms(row, forms) if _declines(base, form, forms))]
            # A model files tyre under tire, and that is another spelling, not another form.
            found = [one for one in found if _is_standard(one, language) == _is_standard(key[cut:], language)]
            others = sorted(found, key=len) if key[cut:] in found else []
            return list(dict.fromkeys((word, *(cased_like(word, key[:cut] + form) for form in others))))
    if language.closes_compounds or not language.noun_endings or key.endswith(language.noun_endings[0][0]):
        return [word]
    return [word, word + language.noun_endings[0][0]]


def cased_like(model: str, key: str) -> str:
    """The key, with the capitals of `model` as far as the two agree, and its first capital in any case."""
    shared = len(commonprefix([model.lower(), key]))  # noqa: RUF071  Letters, not folders.
    if not shared and model[:1].isupper():
        return key[:1].upper() + key[1:]
    return model[:shared] + key[shared:]


def _is_standard(key: str, language: Language) -> bool:
    return language.standard(key) == key


def _declines(base: str, form: str, forms: Forms) -> bool:
    """A model also files verbs and other spellings under a German noun: gepumpt under Pumpe."""
    language = forms.language
    if not language.capitalises_nouns:
        return True
    without_umlauts = str.maketrans(dict(language.root_letters))
    base, form = base.translate(without_umlauts), form.translate(without_umlauts)
    endings = ("", *(ending for ending, _ in (*language.noun_endings, *language.ambiguous_endings)))
    return form.startswith(base) and form[len(base) :] in endings


def _regional(standard: str, forms: Forms, language: Language) -> str:
    """The rules lead only to the standard spelling, so the way back is through the vocabulary."""
    if not language.variants:
        return standard
    row = forms.listed(standard)
    known = chain(() if row is None else _known_forms(row, forms), forms.vocabulary.terms)
    lengths = range(len(standard), len(standard) + _MOST_LETTERS_ADDED + 1)
    alike = (term for term in known if term[:1] == standard[:1] and len(term) in lengths)
    return next((term for term in alike if term != standard and language.standard(term) == standard), standard)


def _open_or_closed(key: str, forms: Forms) -> list[str]:
    """Those that the vocabulary has: wastewater and waste water. Databases read a hyphen as a space."""

    def count(spelling: str) -> int:
        row = forms.vocabulary.rows.get(spelling)
        return 0 if row is None else int(forms.vocabulary.counts[row])

    closed = key.replace("-", "").replace(" ", "")
    cuts = range(_SHORTEST_PART - 1, len(key) - _SHORTEST_PART + 2)
    others = (
        [key.replace("-", ""), closed]
        if closed != key
        else [key[:cut] + gap + key[cut:] for cut in cuts for gap in " -"]
    )
    return [one for one in others if count(one) > _LEAST_SHARE * count(key)]


def _known_forms(row: int, forms: Forms) -> list[str]:
    if forms.attributes is None:  # In a model of the study's methods, each form is a term of its own.
        base = forms.vocabulary.terms[row]
        regular = (base.removesuffix(cut) + ending for ending, cut in forms.language.noun_endings if base.endswith(cut))
        return [form for form in regular if form in forms.vocabulary.rows]
    return _forms_of_rows(forms).get(row, [])


def _forms_of_rows(forms: Forms) -> dict[int, list[str]]:
    if forms not in _FORMS_OF_ROWS:
        table = defaultdict(list)
        for form, row in forms.inflected.items():
            table[row].append(form)
        _FORMS_OF_ROWS[forms] = dict(table)
    return _FORMS_OF_ROWS[forms]
