"""A question for related terms, and its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from twinlex.answers import Answer, Result
from twinlex.notes import Note
from twinlex.query.activation import Candidates, activate, associations_of
from twinlex.query.engine import QueryEngine
from twinlex.query.resolver import Match
from twinlex.query.subject import Subject
from twinlex.query.suggestion import QueryVector, plain_words
from twinlex.query.vectors import query_vectors

RANKER = "suggest"
_POOL = 240
_LIKELY = 0.35
"""The confidence from which the best translation leads its list."""
_NO_NOUN = 0.15
"""In log odds. An adjective finds as much as a noun, but tells a reader less."""
_LEADING_SHARE = 0.3
"""Of a list, how much the query's other names may take before the ranker has its say."""


def suggest(
    engine: QueryEngine, queries: Sequence[str], avoid: Sequence[str], languages: Sequence[str], k: int, breadth: float
) -> Answer:
    query, subject = " ".join(queries), Subject.of(engine, queries, languages)
    if not subject.terms:
        return engine.unanswered(query, *engine.parser.scope(query, languages))
    shunned = Subject.of(engine, avoid, list(engine.sides))
    aims = query_vectors(subject, shunned.terms, breadth)
    found = candidates(subject, aims, for_suggestions=True)
    language = subject.terms[0].reading.language
    results = [
        result
        for code in sorted(aims, key=lambda one: one != language)
        for result in islice(_results(subject, code, aims[code], found.get(code), k), k)
    ]
    single = [some[0] for some in subject.found if len(some) == 1]
    notes = [term.note for term in single if term.note]
    notes += [Note.of("searched_for", terms=", ".join(one.text for one in some)) for some in subject.found if some[1:]]
    asked = zip((*queries, *avoid), (*subject.found, *shunned.found), strict=True)
    if unknown := [text for text, some in asked if not some]:
        notes.append(Note.of("left_out", terms=", ".join(unknown)))
    inferred = any(term.reading.match > Match.EXACT for term in single)
    return Answer(query, language, tuple(results), Note.joined(notes), inferred)


def candidates(
    subject: Subject, aims: dict[str, QueryVector], *, for_suggestions: bool = False
) -> dict[str, Candidates]:
    """With all features, or those that rank suggestions. There are none from a model without associations."""
    spaces = {code: side.resolver.space for code, side in subject.engine.sides.items()}
    first, second = map(associations_of, spaces.values())
    if first is None or second is None:
        return {}
    features = {*first.weights[RANKER], *second.weights[RANKER], "no noun"} if for_suggestions else None
    return activate(spaces, subject.concepts(), {code: aim.vector for code, aim in aims.items()}, _POOL, features)


def _results(subject: Subject, language: str, aim: QueryVector, found: Candidates | None, k: int) -> Iterator[Result]:
    side, relations = subject.engine.sides[language], subject.relations
    space, first = side.resolver.space, []
    for name in _leading(subject, language)[: max(1, round(_LEADING_SHARE * k)) if found else 1]:
        reading = side.resolver.read(name.term, Match.PARTS)
        first += [] if reading is None or reading.row is None else [reading.row]
        score = round(float(reading.vector @ aim.vector), 4) if reading else name.score
        relation = relations.of(name.term, language)
        yield Result(name.term, language, score, name.count, composed=name.composed, relation=relation)
    keys, associations, ranked = space.vocabulary.terms, associations_of(space), None
    if found and associations:
        ranked = found.rows, found.log_odds(associations.weights[RANKER]) - _NO_NOUN * found.features["no noun"]

    def wanted(row: int) -> bool:
        repeats = ranked is not None and relations.is_part(keys[row], language)
        return not repeats and not relations.is_rejected(keys[row], language)

    for row in side.suggester.suggest(replace(aim, first=first), k, wanted, ranked):
        yield space.result(row, float(space.matrix[row] @ aim.vector), relation=relations.of(keys[row], language))


def _leading(subject: Subject, language: str) -> list[Result]:
    """The query's other names."""
    if (names := subject.whole) is None:
        return []
    likely = [*(one for one in names.translations[:1] if one.score >= _LIKELY), *names.sure]
    rules, named = subject.engine.sides[language].resolver.space.rules, dict[str, Result]()
    for one in likely:
        if one.language == language and (language != names.language or one.term.lower() != names.text.lower()):
            named.setdefault(plain_words(one.term.lower(), rules), one)
    return list(named.values())
