"""A question for leads, and its answer from an index."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import tantivy

from twinlex.answers import Answer, Result
from twinlex.arrays import Floats, best_first
from twinlex.errors import InputError
from twinlex.lexicon.space import Space
from twinlex.notes import Note
from twinlex.query.activation import Candidates, associations_of
from twinlex.query.related import RANKER, candidates
from twinlex.query.resolver import Match
from twinlex.query.subject import Subject
from twinlex.query.variety import varied
from twinlex.query.vectors import query_vectors
from twinlex.search import leads
from twinlex.search.language_index import LanguageIndex, any_of, holding
from twinlex.search.mining import MinedTerm
from twinlex.search.passages import best_passages
from twinlex.search.period import Period
from twinlex.search.query import Query
from twinlex.search.retriever import Retriever
from twinlex.search.trends import Growth

MOST_LEADS = 1000
_REDUNDANT = 0.4
"""What is left of a phrase's worth once a word of it is listed, which finds all that the phrase would."""
_ABSENT = 1e-3
"""A suggestion that no document has comes after those that have a sentence to show."""
_BY_BREADTH = 4
_TRIED_FOR_A_RISE = 4
"""Candidates for each lead that is wanted."""


@dataclass(frozen=True, eq=False)
class Question:
    retriever: Retriever
    terms: Sequence[str]
    source: str | None = None
    k: int = 10
    avoid: Sequence[str] = ()
    breadth: float = 0.5
    rising: bool = False

    def answer(self, weights: Mapping[str, float]) -> Answer:
        if not 1 <= self.k <= MOST_LEADS:
            raise InputError(f"k must be from 1 to {MOST_LEADS}, not {self.k}.")
        known = self._known
        if not any(one.mining.passages for one in self.candidates.values()):
            if self.rising:
                dated = any(self._growth.values())
                note = Note.of("none_recent" if dated else "undated")
                return Answer(known.query, known.language, note=note)
            note = Note.of("not_in_index")
            return replace(self._ask_model(self.k), note=note) if known.results else known
        order = sorted(self.candidates, key=lambda one: one != self._query.language)
        results = tuple(result for language in order for result in islice(self._results(language, weights), self.k))
        if self.rising and not results:
            return Answer(known.query, self._query.language, note=Note.of("none_rising"))
        if not self._subject.terms:
            return Answer(known.query, self._query.language, results)
        return replace(known, results=results)

    @cached_property
    def candidates(self) -> dict[str, leads.Candidates]:
        model, subject = self.retriever.snapshot.model, self._subject
        aims = query_vectors(subject, self._shunned.terms, self.breadth) if subject.terms else {}
        associated = candidates(subject, aims) if aims else {}
        found = {}
        for subindex in self.retriever.subindexes(None):
            language, concepts = subindex.language, self.retriever.translator.concepts(self._query, subindex)
            growth = self._growth[language] if self.rising else None
            period = Period.of(f"{growth.since:04}", None) if growth else None
            wanted = leads.PASSAGES if growth or not self.rising else 0
            passages = best_passages(
                concepts, subindex, period, wanted, leads.STRICTNESS, without=self._avoided(subindex)
            )
            mining = self.retriever.miners[language].mine(concepts, passages, leads.MINED_TERMS + self.k)
            suggested = self._suggested(model.space(language), associated.get(language)) if aims else []
            vector = aims[language].vector if aims else None
            found[language] = leads.Candidates(
                model.space(language), mining, suggested, vector, associated.get(language)
            )
        return found

    def features(self, language: str) -> dict[str, Floats]:
        (other,) = (one for code, one in self.candidates.items() if code != language)
        return self.candidates[language].features(other, language == self._query.language)

    def is_new(self, term: MinedTerm, language: str) -> bool:
        """It can find what the query does not, and the user has not turned it down."""
        analyzer, relations = self.retriever.subindexes(language)[0].analyzer, self._subject.relations
        words = f" {' '.join(map(analyzer.stem, term.key.split(' ')))} "
        repeats = any(typed in words or words in typed for typed in self._typed[language])
        return not (repeats or relations.is_part(term.text, language) or relations.is_rejected(term.text, language))

    def _results(self, language: str, weights: Mapping[str, float]) -> Iterator[Result]:
        mining, relations = self.candidates[language].mining, self._subject.relations
        chosen = ((term, worth, mining.years(term)) for term, worth in self._chosen(language, weights))
        if self.rising:
            growth = self._growth[language]
            tried = islice(chosen, _TRIED_FOR_A_RISE * self.k) if growth else ()
            rises = [(term, worth * growth.rise(years), years) for term, worth, years in tried if growth]
            chosen = (one for one in sorted(rises, key=lambda one: -one[1]) if one[1])
        for term, worth, years in chosen:
            count, relation = mining.subindex.frequency(term.stems), relations.of(term.text, language)
            example = mining.example(term)
            yield Result(
                term.text, language, round(worth, 4), count, relation=relation, example=example, years=years or None
            )

    def _chosen(self, language: str, weights: Mapping[str, float]) -> Iterator[tuple[MinedTerm, float]]:
        """The query's other name, then the likeliest leads."""
        found = self.candidates[language]
        if not found.terms:
            return
        odds = found.log_odds(self.features(language), weights) + _BY_BREADTH * (0.5 - self.breadth) * found.cosines
        worth = 1 / (1 + np.exp(-odds))
        merits = worth * found.well_formed * [1 if term.frequency else _ABSENT for term in found.terms]
        same = [one.term for one in self._known if one.language == language and one.relation == "same"]
        for name in same[:1] if self._subject.terms else ():
            merits[found.place(name)] += 1
        listed: list[str] = []

        def cost(place: int) -> float | None:
            stems, merit = f" {found.terms[place].stems} ", float(merits[place])
            if not merit or stems in listed:
                return None
            return merit * (1 - _REDUNDANT ** sum(one in stems for one in listed))

        for place in varied(merits, cost):
            if self.is_new(term := found.terms[place], language):
                listed.append(f" {term.stems} ")
                yield term, float(worth[place])

    def _suggested(self, space: Space, associated: Candidates | None) -> list[str]:
        names = [one.term for one in self._known if one.language == space.language]
        if associated and (associations := associations_of(space)):
            best = associated.rows[best_first(associated.log_odds(associations.weights[RANKER]), leads.SUGGESTIONS)]
            names += [space.vocabulary.labels[row] for row in best.tolist()]
        return names

    def _avoided(self, subindex: LanguageIndex) -> tantivy.Query | None:
        if not self.avoid:
            return None
        concepts = self.retriever.translator.concepts(self.retriever.parser.joined(self.avoid, None), subindex)
        whole = (one for one in concepts if one.term.weight == 1 or " " in one.term.key)
        return any_of(holding(one.expansions[0].stems) for one in whole if one.expansions)

    def _ask_model(self, k: int) -> Answer:
        model = self.retriever.snapshot.model
        return model.suggest(self.terms, source=self.source, k=k, avoid=self.avoid, breadth=self.breadth)

    @cached_property
    def _known(self) -> Answer:
        """The model's own answer. Where its associations give the candidates, only its note and best name count."""
        return self._ask_model(1 if associations_of(self.retriever.snapshot.model.spaces[0]) else self.k)

    @cached_property
    def _as_typed(self) -> Query:
        return self.retriever.parser.joined(self.terms, self.source)

    @cached_property
    def _is_held(self) -> bool:
        """Whether the index has every word as it was typed."""
        words = (term.key for term in self._as_typed.terms if term.weight == 1)
        subindexes = self.retriever.subindexes(None)
        return all(any(one.frequency(one.analyzer.term(word)) for one in subindexes) for word in words)

    @cached_property
    def _subject(self) -> Subject:
        """The model's reading, unless it takes a word of the index for a typing error."""
        model = self.retriever.snapshot.model
        subject = Subject.of(model.engine, self.terms, [self.source] if self.source else model.languages)
        return Subject.of(model.engine, [], []) if _has_typo(subject) and self._is_held else subject

    @cached_property
    def _shunned(self) -> Subject:
        model = self.retriever.snapshot.model
        return Subject.of(model.engine, self.avoid, model.languages)

    @cached_property
    def _query(self) -> Query:
        meant = self._subject.relations.typed[: len(self._subject.terms)]
        return self.retriever.parser.parse(meant, None, None) if _has_typo(self._subject) else self._as_typed

    @cached_property
    def _typed(self) -> dict[str, list[str]]:
        """The stems of each typed term. A sentence has none: each of its words may begin a lead."""
        return {
            one.language: [
                f" {' '.join(map(one.analyzer.stem, one.analyzer.rules.tokens(text)))} "
                for text, language in self._query.named
                if language == one.language
            ]
            for one in self.retriever.subindexes(None)
        }

    @cached_property
    def _growth(self) -> dict[str, Growth | None]:
        return {one.language: Growth.of(one.all_years) for one in self.retriever.subindexes(None)}


def _has_typo(subject: Subject) -> bool:
    return any(term.reading.match == Match.TYPO for term in subject.terms)
