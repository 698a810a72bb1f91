"""The documents of a Boolean query, as a database finds them: by the terms as they are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import tantivy

from twinlex.errors import LimitError
from twinlex.lang.codes import language_code
from twinlex.search.concepts import Concept, WeightedConcept, worded
from twinlex.search.language_index import LanguageIndex, all_of, any_of, holding
from twinlex.search.query import MAX_TERMS, ChosenTerms


@dataclass(frozen=True)
class Blocks:
    """A document must hold a term of each that is required, and none of `without`."""

    required: Sequence[ChosenTerms]
    without: ChosenTerms

    def __post_init__(self) -> None:
        if (size := sum(map(len, [*self.required, self.without]))) > MAX_TERMS:
            raise LimitError(f"A Boolean query takes up to {MAX_TERMS:,} terms, not {size:,}.")

    def __str__(self) -> str:
        return "; ".join(", ".join(dict.fromkeys(term for term, _ in block)) for block in self.required)

    @property
    def languages(self) -> set[str]:
        return {language for _, language in chain(*self.required, self.without)}

    def query(self, subindex: LanguageIndex) -> tantivy.Query:
        return all_of([_one_of(block, subindex) for block in self.required], [_one_of(self.without, subindex)])

    def concepts(self, subindex: LanguageIndex) -> list[Concept]:
        blocks = ([(term, subindex.language, 1.0) for term in _own(block, subindex)] for block in self.required)
        return [worded(WeightedConcept(terms), subindex) for terms in blocks if terms]


def _own(terms: ChosenTerms, subindex: LanguageIndex) -> list[str]:
    return [term for term, language in terms if language_code(language) == subindex.language]


def _one_of(terms: ChosenTerms, subindex: LanguageIndex) -> tantivy.Query:
    keys = map(subindex.analyzer.rules.key, _own(terms, subindex))
    return any_of(holding(subindex.analyzer.term(key)) for key in keys if key)
