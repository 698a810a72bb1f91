"""A query, cut into the terms that are searched for."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinlex.errors import LimitError
from twinlex.lang.stopwords import stopwords
from twinlex.model import Model
from twinlex.search.analyzer import Analyzer, raw_text_rules

MAX_CHARACTERS = 5_000_000
MAX_TERMS = 3000
"""Of a longer query, the most frequent are searched for."""
PART_WEIGHT = 0.5
PHRASE_WEIGHT = 0.5
_LONGEST_PHRASE = 3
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
    weight: float = 1.0
    """Phrases and the parts of compounds repeat what words say, and count for less."""
    count: int = 1


@dataclass(frozen=True)
class Query:
    text: str
    language: str | None
    terms: list[Term]
    order: list[int]
    """The query as places in `terms`."""
    texts: dict[str, str]
    """The text by language. Only a list of chosen terms has both."""
    is_document: bool = False


class SearchParser:
    def __init__(self, model: Model, analyzers: Mapping[str, Analyzer]) -> None:
        self._model = model
        self._rules = raw_text_rules(model)
        self._analyzers = analyzers
        self._sizes = {space.language: max(int(space.vocabulary.counts.sum()), 1) for space in model.spaces}

    def parse(self, query: str | ChosenTerms, source: str | None, to: str | None) -> Query:
        if not isinstance(query, str):
            return self._chosen(query)
        if len(query) > MAX_CHARACTERS:
            raise LimitError(f"A query may have {MAX_CHARACTERS:,} characters, and this one has {len(query):,}.")
        spans = self._rules.spans(query)
        language = source or self._language([key for _, _, key in spans[:_LANGUAGE_SAMPLE]], to)
        terms, order = _counted(self._uses(query, spans, language, may_mix=not source))
        is_document = len(spans) >= _SHORTEST_DOCUMENT
        return Query(query, language if spans else source, terms, order, {language: query}, is_document)

    def _chosen(self, chosen: ChosenTerms) -> Query:
        chosen = [(label, self._model.space(language).language) for label, language in chosen]
        named = (Term(self._rules.key(label), language, label) for label, language in chosen)
        terms, _ = _counted(use for term in named if term.key for use in self._with_parts(term))
        texts = {language: ", ".join(label for label, one in chosen if one == language) for _, language in chosen}
        return Query(", ".join(label for label, _ in chosen), next(iter(texts), None), terms, [], texts)

    def _uses(self, text: str, spans: list[tuple[int, int, str]], language: str, may_mix: bool) -> Iterator[Term]:
        keys, known = [key for _, _, key in spans], self._model.space(language).vocabulary.rows
        base = self._analyzers[language].base
        keywords = len(keys) <= _LONGEST_KEYWORD_QUERY
        for place, (start, end, key) in enumerate(spans):
            label = text[start:end]
            # People mix the languages in a few keywords, and the "OR" of "OR gate" is no function word.
            own = self._language([key], None, language) if keywords and may_mix and base(key) not in known else language
            if key not in stopwords(own) or (keywords and len(label) > 1 and label.isupper()):
                yield from self._with_parts(Term(key, own, label))
            for last in range(place + 1, min(place + _LONGEST_PHRASE, len(keys))):
                if base(phrase := " ".join([*keys[place:last], base(keys[last])])) in known:
                    yield Term(phrase, language, text[start : spans[last][1]], PHRASE_WEIGHT)

    def _with_parts(self, term: Term) -> Iterator[Term]:
        yield term
        vocabulary = self._model.space(term.language).vocabulary
        for part in self._analyzers[term.language].parts(term.key):
            if part not in stopwords(term.language):
                label = vocabulary.labels[vocabulary.rows[part]] if part in vocabulary.rows else part
                yield Term(part, term.language, label, PART_WEIGHT)

    def _language(self, keys: list[str], to: str | None, default: str | None = None) -> str:
        """The language whose corpus makes these words likelier. A tie goes to the one that needs translating."""
        candidates = sorted(self._model.languages, key=lambda one: (one != default, one == to))
        return max(candidates, key=lambda one: sum(self._likelihood(key, one) for key in keys))

    def _likelihood(self, key: str, language: str) -> float:
        vocabulary = self._model.space(language).vocabulary
        if key in stopwords(language):
            return math.log(1e-2)
        if (row := vocabulary.rows.get(self._analyzers[language].base(key))) is not None:
            return math.log(vocabulary.counts[row] / self._sizes[language] or 0.1 / (row + 1))
        parts = self._analyzers[language].parts(key)
        return math.log(1e-8 if any(part in vocabulary.rows for part in parts) else 1e-9)


def _counted(uses: Iterable[Term]) -> tuple[list[Term], list[int]]:
    """The distinct terms, and the uses as places among them."""
    distinct: dict[tuple[str, str], Term] = {}
    order = []
    for use in uses:
        order.append(identity := (use.key, use.language))
        if (term := distinct.setdefault(identity, use)) is not use:
            term.count, term.weight = term.count + 1, max(term.weight, use.weight)
    terms = sorted(distinct.values(), key=lambda term: -term.count)[:MAX_TERMS]
    places = {(term.key, term.language): place for place, term in enumerate(terms)}
    return terms, [places[identity] for identity in order if identity in places]
