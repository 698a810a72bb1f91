"""What a question for related terms is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from twinlex.answers import Result
from twinlex.notes import Note
from twinlex.query.activation import Concept, associations_of
from twinlex.query.engine import QueryEngine
from twinlex.query.names import Names, definitions
from twinlex.query.parser import Understood
from twinlex.query.relations import Relations
from twinlex.query.resolver import LIKELY_SPLIT, Match, ResolvedTerm

_LONGEST_NAME = 5
"""Words. More are a sentence."""
_THROUGH_PARTS = 0.5
_AMPLE_PASSAGES = 10
"""A compound that stands in fewer is helped by its parts."""


@dataclass(frozen=True, eq=False)
class Subject:
    engine: QueryEngine
    queries: Sequence[str]
    """Without their prefixes."""
    found: Sequence[Sequence[Understood]]
    """The terms of each."""

    @classmethod
    def of(cls, engine: QueryEngine, queries: Sequence[str], languages: Sequence[str]) -> Self:
        scoped = [engine.parser.scope(query, languages) for query in queries]
        return cls(engine, [text for text, _ in scoped], [_terms(engine, *one) for one in scoped])

    @cached_property
    def terms(self) -> list[Understood]:
        return [term for some in self.found for term in some]

    @cached_property
    def names(self) -> list[Names]:
        """Of each term."""
        return [Names.of(self.engine, term.text, term.reading.language) for term in self.terms]

    @cached_property
    def whole(self) -> Names | None:
        """Those of the query, if it is one name. That may be a phrase of which the model has only the words."""
        if len(self.queries) > 1 or not self.terms:
            return None
        text, language = self.queries[0], self.terms[0].reading.language
        if self.terms[0].text == text:
            return self.names[0]
        words, rules = self.engine.parser.rules.tokens(text), self.engine.sides[language].resolver.space.rules
        named = len(words) <= _LONGEST_NAME and rules.stopwords.intersection(words) <= rules.connectors
        return Names.of(self.engine, text, language) if named else None

    @cached_property
    def labels(self) -> list[str]:
        """The query's one name, or else each of its terms, in the base form if the model has that."""
        if self.whole and self.whole is not self.names[0]:
            return [self.whole.text]
        return [term.text if term.reading.row is None else self._label(term, term.reading.row) for term in self.terms]

    @cached_property
    def relations(self) -> Relations:
        typed = [(self._label(term, row), term.reading.language) for term in self.terms for row in term.reading.rows]
        typed += [(one.text, one.language) for one in (*self.names, self.whole) if one]
        return Relations(self.engine, list(dict.fromkeys(typed)), self.whole)

    @cached_property
    def translated_rows(self) -> list[list[tuple[int, float]]]:
        return [names.translated_rows(self.engine) for names in self.names]

    def concepts(self) -> list[Concept]:
        """One for each term. A name of the whole query stands for each of them."""
        concepts = []
        for term, names, translated in zip(self.terms, self.names, self.translated_rows, strict=True):
            own, other = term.reading.language, self.engine.sides[term.reading.language].known.target.space.language
            members = {own: _own_rows(self.engine, term.reading), other: dict(reversed(translated))}
            equal: list[Result] = list(names.defined)
            if self.whole and self.whole is not names:
                equal += [*self.whole.translations, *self.whole.defined]
            for result in equal:
                row = self.engine.sides[result.language].resolver.form(self.engine.parser.rules.key(result.term))
                if row is not None:
                    members[result.language][row] = max(result.score, members[result.language].get(row, 0))
            concepts.append(Concept(members, term.reading.vector))
        return concepts

    def _label(self, term: Understood, row: int) -> str:
        return self.engine.sides[term.reading.language].resolver.space.vocabulary.labels[row]


def _own_rows(engine: QueryEngine, reading: ResolvedTerm) -> dict[int, float]:
    if reading.row is None:
        return dict.fromkeys(reading.rows, _THROUGH_PARTS)
    space = engine.sides[reading.language].resolver.space
    rows = {reading.row: 1.0}
    if (associations := associations_of(space)) is None:
        return rows
    own = space.terms.attributes[reading.row]
    if own["split_confidence"] > LIKELY_SPLIT and associations.passages[reading.row] < _AMPLE_PASSAGES:
        for part in (int(own["modifier"]), int(own["head"])):
            if part >= 0:
                rows.setdefault(part, _THROUGH_PARTS * min(1.0, _AMPLE_PASSAGES / (associations.passages[part] + 1)))
    return rows


def _terms(engine: QueryEngine, text: str, languages: Sequence[str]) -> list[Understood]:
    listed = engine.listed(text, languages)
    if listed and (term := engine.term(text, languages)):
        return [term]
    if not listed and (terms := engine.parser.terms(text, languages)):
        return terms
    # Only the glossary knows it, or only a definition in the text, so its other name must stand in.
    others = listed or {code: definitions(engine.sides[code].resolver.space, text, engine) for code in languages}
    for language, results in others.items():
        if results and (stand_in := engine.parser.term(results[0].term, [results[0].language], Match.PARTS)):
            note = Note.of("inferred_from_translation" if listed else "inferred", text=text, terms=results[0].term)
            rows = () if listed else stand_in.reading.rows
            return [Understood(ResolvedTerm(language, Match.PARTS, stand_in.reading.vector, rows), note, text)]
    return []
