"""The words of a text: their base forms, how they are written, and what the reference knows of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Ints
from twinlex.terminology.reference import Reference, reference
from twinlex.terminology.tokens import Tokens

_HALF = 180  # A share of one half, as the reference stores it.


@dataclass(frozen=True, eq=False)
class Words:
    tokens: Tokens
    forms: list[str]
    """Distinct keys, most frequent first."""
    form_ids: Ints
    """For each token, as are `base_ids`."""
    bases: list[str]
    base_ids: Ints
    base_of: Ints
    """For each form."""
    labels: list[str]
    """How each form is written inside a sentence."""
    profiles: NDArray[Any]
    """Of each form, as are `topics`."""
    topics: NDArray[np.int8]

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        forms, form_of = _numbered(tokens.keys, np.bincount(tokens.ids, minlength=len(tokens.keys)))
        form_ids = form_of[tokens.ids]
        known = reference(tokens.language.code)
        rows = known.rows_of(forms)
        profiles = known.table[rows]
        labels = _labels(tokens, forms, form_of, profiles)
        named = _bases(tokens, forms, labels, known)
        bases, base_of = _numbered(named, np.bincount(form_ids, minlength=len(forms)))
        return cls(tokens, forms, form_ids, bases, base_of[form_ids], base_of, labels, profiles, known.topics[rows])

    @cached_property
    def inflected(self) -> Flags:
        """For each form."""
        return np.array(
            [form != self.bases[base] for form, base in zip(self.forms, self.base_of.tolist(), strict=True)]
        )

    def label(self, place: int) -> str:
        return self.labels[int(self.form_ids[place])]

    def base_label(self, place: int) -> str:
        """A base that only occurs inflected is written as its form begins."""
        label, base = self.label(place), self.bases[int(self.base_ids[place])]
        if (row := self._form_rows.get(base)) is not None and self.labels[row][0] == label[0]:
            return self.labels[row]
        pairs = zip(label, base, strict=False)
        return "".join(ours if ours.lower() == letter else letter for ours, letter in pairs) + base[len(label) :]

    @cached_property
    def _form_rows(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms)}


def _numbered(names: list[str], counts: Ints) -> tuple[list[str], Ints]:
    """The distinct names, those of the highest counts first, and each name's place among them."""
    distinct = list(dict.fromkeys(names[row] for row in np.argsort(-counts, kind="stable").tolist()))
    rows = dict(zip(distinct, range(len(distinct)), strict=True))
    return distinct, np.array([rows[name] for name in names], np.int32)


def _labels(tokens: Tokens, forms: list[str], form_of: Ints, profiles: NDArray[Any]) -> list[str]:
    """The commonest spelling, without the capitals that come from a sentence's start or a heading."""
    inside = np.bincount(tokens.ids[~tokens.opens_sentence], minlength=len(form_of))
    votes = inside + np.bincount(tokens.ids, minlength=len(form_of)) / len(tokens)
    best = dict(zip(form_of[order := np.argsort(votes, kind="stable")].tolist(), order.tolist(), strict=True))
    usually_capital, known = (profiles["capitalised"] > _HALF).tolist(), (profiles["per_million"] > 0).tolist()
    written, seen_inside = set(tokens.spellings), (inside > 0).tolist()

    def label(row: int, form: str) -> str:
        spelling = tokens.spellings[best[row]]
        if spelling.isupper() and form.isalpha() and known[row] and len(form) > (5 if usually_capital[row] else 3):
            spelling = form.capitalize()  # A heading in capitals.
        if not spelling[0].isupper() or not spelling.replace("-", "")[1:].islower():
            return spelling
        if tokens.language.capitalises_nouns:
            return spelling if seen_inside[best[row]] or usually_capital[row] or not known[row] else form
        return (
            form
            if form in written or (not usually_capital[row] and (known[row] or not seen_inside[best[row]]))
            else spelling
        )

    return [label(row, form) for row, form in enumerate(forms)]


def _bases(tokens: Tokens, forms: list[str], labels: list[str], known: Reference) -> list[str]:
    """As the reference has the word or its head, or else without an ending that the text also leaves off."""
    language, present = tokens.language, set(forms)

    def base(form: str, label: str) -> str:
        if label.isupper():
            return form
        if (row := known.rows.get(form)) is not None:
            return known.bases[row] or form
        start, hyphen, last = form.rpartition("-")
        if hyphen and (row := known.rows.get(last)) is not None:
            return start + hyphen + (known.bases[row] or last)
        if language.capitalises_nouns and label == form:
            stem = next(language.uninflected(form, language.adjective_endings), form)
            declined = sum(stem + ending in present for ending, _ in (("", ""), *language.adjective_endings)) > 1
            return stem if declined else form
        if language.closes_compounds and (by_head := known.noun_base(form)):
            return by_head
        for stem in language.uninflected(form, language.noun_endings):
            if stem in present or stem in known.rows or (language.closes_compounds and known.noun_base(stem) == stem):
                return stem
        return form

    return list(map(base, forms, labels))
