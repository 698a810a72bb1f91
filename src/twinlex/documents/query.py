"""A query, cut into the terms that are searched for."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from twinlex.documents.stems import Stemmer, raw_text_rules
from twinlex.errors import LimitError
from twinlex.model import Model
from twinlex.text.stopwords import stopwords

MAX_QUERY_CHARACTERS = 10_000_000
LONGEST_PHRASE = 3
PART_WEIGHT = 0.5
PHRASE_WEIGHT = 0.5
_LANGUAGE_SAMPLE = 500
_LONGEST_KEYWORD_QUERY = 12
_SHORTEST_DOCUMENT = 30

ChosenTerms = Sequence[tuple[str, str]]
"""Terms, each with its language."""


@dataclass(slots=True)
class Term:
    key: str
    language: str
    label: str
    count: int = 0
    weight: float = 0.0
    """1 for a word of the query. Phrases and the parts of compounds repeat what words say, and count for less."""


@dataclass(frozen=True)
class Query:
    text: str
    language: str | None
    terms: list[Term]
    texts: dict[str, str]
    """The text by language. Only a list of chosen terms has both."""
    is_document: bool = False


class QueryReader:
    def __init__(self, model: Model, stemmers: Mapping[str, Stemmer]) -> None:
        self._model = model
        self._rules = raw_text_rules(model)
        self._stemmers = stemmers
        self._sizes = {space.language: max(int(space.vocabulary.counts.sum()), 1) for space in model.spaces}

    def read(self, query: str | ChosenTerms, source: str | None, to: str | None) -> Query:
        if not isinstance(query, str):
            return self._chosen(query)
        if len(query) > MAX_QUERY_CHARACTERS:
            raise LimitError(f"A query may have {MAX_QUERY_CHARACTERS:,} characters, and this one has {len(query):,}.")
        spans = self._rules.spans(query)
        keys = [key for _, _, key in spans]
        language = source or self._language(keys[:_LANGUAGE_SAMPLE], to)
        keywords = len(keys) <= _LONGEST_KEYWORD_QUERY
        known = self._model.space(language).vocabulary.rows
        terms: dict[tuple[str, str], Term] = {}
        for place, (start, end, key) in enumerate(spans):
            label = query[start:end]
            # People mix the languages in a few keywords, and the "OR" of "OR gate" is no function word.
            own = self._language([key], to, language) if keywords and not source and key not in known else language
            if key not in stopwords(own) or (keywords and len(label) > 1 and label.isupper()):
                self._count(terms, Term(key, own, label, weight=1))
            for last in range(place + 1, min(place + LONGEST_PHRASE, len(keys))):
                if (phrase := " ".join(keys[place : last + 1])) in known:
                    self._count(terms, Term(phrase, language, query[start : spans[last][1]], weight=PHRASE_WEIGHT))
        is_document = len(keys) >= _SHORTEST_DOCUMENT
        return Query(query, language if keys else source, self._with_parts(terms), {language: query}, is_document)

    def _chosen(self, chosen: ChosenTerms) -> Query:
        terms: dict[tuple[str, str], Term] = {}
        for label, language in chosen:
            self._model.space(language)
            if key := self._rules.key(label):
                self._count(terms, Term(key, language, label, weight=1))
        text = ", ".join(label for label, _ in chosen)
        texts = {language: ", ".join(label for label, one in chosen if one == language) for _, language in chosen}
        return Query(text, next(iter(texts), None), self._with_parts(terms), texts)

    def _with_parts(self, terms: dict[tuple[str, str], Term]) -> list[Term]:
        for term in [term for term in terms.values() if term.weight == 1]:
            vocabulary = self._model.space(term.language).vocabulary
            for part in self._stemmers[term.language].parts(term.key):
                if part not in stopwords(term.language):
                    label = vocabulary.labels[vocabulary.rows[part]] if part in vocabulary.rows else part
                    self._count(terms, Term(part, term.language, label, weight=PART_WEIGHT), term.count)
        return list(terms.values())

    @staticmethod
    def _count(terms: dict[tuple[str, str], Term], term: Term, times: int = 1) -> None:
        counted = terms.setdefault((term.key, term.language), term)
        counted.count += times
        counted.weight = max(counted.weight, term.weight)

    def _language(self, keys: Iterable[str], to: str | None, default: str | None = None) -> str:
        """The language whose corpus makes these words likelier. A tie goes to the one that needs translating."""
        candidates = sorted(self._model.languages, key=lambda one: (one != default, one == to))
        return max(candidates, key=lambda one: sum(self._likelihood(key, one) for key in keys))

    def _likelihood(self, key: str, language: str) -> float:
        vocabulary = self._model.space(language).vocabulary
        if key in stopwords(language):
            return math.log(1e-2)
        if (row := vocabulary.rows.get(key)) is not None:
            return math.log(vocabulary.counts[row] / self._sizes[language] or 0.1 / (row + 1))
        parts = self._stemmers[language].parts(key)
        return math.log(1e-8 if any(part in vocabulary.rows for part in parts) else 1e-9)
