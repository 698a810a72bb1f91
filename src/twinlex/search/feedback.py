"""Terms that lead on where a query's own run out: those of its best hits, and the model's suggestions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from twinlex.answers import Result
from twinlex.search.concepts import Concept, Translations, concept
from twinlex.search.language_index import LanguageIndex
from twinlex.search.mining import Mining
from twinlex.search.query import Query, Term

FEWEST_DOCUMENTS = 200
"""In a language. Fewer give no statistics, and leave little to miss."""
PASSAGES, MINED_TERMS, SUGGESTIONS = 12, 40, 20
WEIGHT = 0.6
"""Of all related terms together, beside 1 for the query's own."""
_USE = 0.3
"""What one use of the best related term counts, beside 1 for a term of the query."""
_UNSEEN_DOCUMENTS = 3
_LEAST_LIFT = 3
"""How many times commoner a term must be in the best hits than in the index."""


def related(query: Query, mining: Mining, suggested: Sequence[Result], barred: set[str]) -> Concept:
    """All of them as one concept. `barred` holds stems that it must not have."""
    subindex = mining.subindex
    own = {one.stems for asked in mining.concepts for one in asked.expansions if one.probability >= _USE}
    candidates: Translations = [
        (key, label, _USE * min(value, 1))
        for key, label, value in _candidates(mining, suggested, subindex)
        if key and value > 0 and subindex.analyzer.term(key) not in own | barred
    ]
    found = concept(Term("", subindex.language, query.text), candidates, subindex)
    return replace(found, idf=WEIGHT * sum(asked.weight for asked in mining.concepts))


def _candidates(
    mining: Mining, suggested: Sequence[Result], subindex: LanguageIndex
) -> Iterator[tuple[str, str, float]]:
    for term in (one for one in mining.terms if one.share * len(subindex) >= _LEAST_LIFT * one.frequency):
        # The more of its documents are among the best hits, the surer it keeps to their subject.
        yield term.key, term.text, math.sqrt(term.share * len(mining.passages) / (term.frequency + _UNSEEN_DOCUMENTS))
    ours = [result for result in suggested if result.language == subindex.language]
    for place, result in enumerate(ours):
        yield subindex.analyzer.rules.key(result.term), result.term, 0.8 - place / (2 * SUGGESTIONS)
