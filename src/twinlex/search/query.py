"""A query, cut into the terms that are searched for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from twinlex.model import Model
from twinlex.query.resolver import Match
from twinlex.search.analyzer import Analyzer, raw_text_rules

MAX_CHARACTERS = 5_000_000
MAX_TERMS = 3000
"""Of a longer query, the most frequent are searched for."""
PART_WEIGHT = 0.5
PHRASE_WEIGHT = 0.5
_LONGEST_PHRASE = 3
_LONGEST_TOPIC, _LONGEST_NAME, _MOST_NAMES = 4, 200, 20
"""Words, characters and chosen terms."""
_LONGEST_KEYWORD_QUERY = 12
_SHORTEST_DOCUMENT = 30

Spans = list[tuple[int, int, str]]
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
    named: ChosenTerms = ()
    """The subject that it names, if it is short enough to name one."""

    @property
    def is_topic(self) -> bool:
        return bool(self.named)


class SearchParser:
    """The model's parser says what language a query is in. This one cuts it as the index cuts documents."""

    def __init__(self, model: Model, analyzers: Mapping[str, Analyzer]) -> None:
        self._model = model
        self._rules = raw_text_rules(model)
        self._analyzers = analyzers
        self._prefixed = re.compile(rf"\s+(?=(?:{'|'.join(model.languages)}):\S)")
        """In "de:Mutter en:gift", a prefix holds up to the next."""

    def parse(self, query: str | ChosenTerms, source: str | None, to: str | None) -> Query:
        if not isinstance(query, str):
            return self._chosen(query)
        # A word that fits both languages equally is taken to need translating.
        possible = [source] if source else sorted(self._model.languages, key=lambda one: one == to)
        text, languages = self._model.parser.scope(query, possible, MAX_CHARACTERS)
        spans = self._rules.spans(text)
        if not spans:
            return Query(query, source, [], [], {})
        keywords = len(spans) <= _LONGEST_KEYWORD_QUERY
        if keywords and len(pieces := self._prefixed.split(query)) > 1:
            return replace(self.joined(pieces, source, to), text=query)
        language = self._language(text, languages) if keywords else self._model.parser.language(text, languages)
        terms, order = _counted(self._uses(text, spans, language, [language, *set(languages) - {language}]))
        named = [(text, language)] if len(spans) <= _LONGEST_TOPIC and len(text) <= _LONGEST_NAME else []
        return Query(query, language, terms, order, {language: text}, len(spans) >= _SHORTEST_DOCUMENT, named)

    def joined(self, queries: Sequence[str], source: str | None, to: str | None = None) -> Query:
        """Several texts as one query. Each has its own language."""
        parts = [self.parse(query, source, to) for query in queries]
        terms, order = _counted(replace(part.terms[place], count=1) for part in parts for place in part.order)
        texts = {one: " ".join(part.texts.get(one, "") for part in parts) for part in parts for one in part.texts}
        language = next((part.language for part in parts if part.language), source)
        return Query(
            " ".join(queries), language, terms, order, texts, named=[one for part in parts for one in part.named]
        )

    def _chosen(self, chosen: ChosenTerms) -> Query:
        chosen = [(label, self._model.space(language).language) for label, language in chosen]
        named = (Term(self._rules.key(label), language, label) for label, language in chosen)
        terms, _ = _counted(use for term in named if term.key for use in self._with_parts(term))
        texts = {language: ", ".join(label for label, one in chosen if one == language) for _, language in chosen}
        short = [one for one in chosen[:_MOST_NAMES] if len(one[0]) <= _LONGEST_NAME]
        return Query(", ".join(label for label, _ in chosen), next(iter(texts), None), terms, [], texts, named=short)

    def _uses(self, text: str, spans: Spans, language: str, possible: Sequence[str]) -> Iterator[Term]:
        keys, analyzer = [key for _, _, key in spans], self._analyzers[language]
        keywords = len(keys) <= _LONGEST_KEYWORD_QUERY
        pairs = self._model.engine.sides[language].known
        for place, (start, end, key) in enumerate(spans):
            label = text[start:end]
            # People mix the languages in a few keywords, and the "OR" of "OR gate" is no function word.
            stray = keywords and analyzer.forms.listed(key) is None and key not in analyzer.stopwords
            own = self._language(label, possible) if stray else language
            if key not in self._analyzers[own].stopwords or (keywords and len(label) > 1 and label.isupper()):
                yield from self._with_parts(Term(key, own, label))
            for last in range(place + 1, min(place + (_LONGEST_TOPIC if keywords else _LONGEST_PHRASE), len(keys))):
                phrase = " ".join([*keys[place:last], analyzer.base(keys[last])])
                known = analyzer.forms.listed(phrase) is not None or pairs.lists(phrase)
                whole = last - place + 1 == len(keys) and not {key, keys[last]} & analyzer.stopwords
                if known or whole or (keywords and pairs.accepted(phrase)):
                    yield Term(phrase, language, text[start : spans[last][1]], PHRASE_WEIGHT)

    def _with_parts(self, term: Term) -> Iterator[Term]:
        yield term
        vocabulary, analyzer = self._model.space(term.language).vocabulary, self._analyzers[term.language]
        for part in analyzer.parts(term.key):
            if part not in analyzer.stopwords:
                label = vocabulary.labels[vocabulary.rows[part]] if part in vocabulary.rows else part
                yield Term(part, term.language, label, PART_WEIGHT)

    def _language(self, text: str, languages: Sequence[str]) -> str:
        """A word that only a glossary or the user knows has the language that they gave it."""
        listed = [*self._model.engine.listed(text, languages)] if len(languages) > 1 else []
        unknown = listed and not self._model.parser.term(text, languages, Match.FORM)
        return self._model.parser.language(text, listed if unknown else languages)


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
