"""A question for related terms, and its answer."""

from collections.abc import Sequence

from twinlex.answers import Answer
from twinlex.query.engine import QueryEngine
from twinlex.query.parser import Understood
from twinlex.query.resolver import Match, ResolvedTerm
from twinlex.query.vectors import aims

_TRANSLATIONS = 3
_PULL_THROUGH_PARTS = 0.3


def suggest(
    engine: QueryEngine, queries: Sequence[str], avoid: Sequence[str], languages: Sequence[str], k: int, breadth: float
) -> Answer:
    query = " ".join(queries)
    found = [_terms(engine, text, languages) for text in queries]
    if not (terms := [term for some in found for term in some]):
        return engine.unanswered(query, *engine.parser.scope(query, languages))
    shunned = [_terms(engine, text, list(engine.sides)) for text in avoid]
    avoided = [term.reading for some in shunned for term in some]
    wanted = [(term.reading, _translations(engine, term)) for term in terms]
    language = terms[0].reading.language
    targets = aims({code: side.resolver.space for code, side in engine.sides.items()}, wanted, avoided, breadth)
    order = sorted(targets, key=lambda one: one != language)
    results = [result for one in order for result in engine.sides[one].suggester.suggest(targets[one], k)]

    single = [some[0] for some in found if len(some) == 1]
    notes = [term.note for term in single if term.note]
    notes += [f"Searched for: {', '.join(term.text for term in some)}." for some in found if len(some) > 1]
    if unknown := [text for text, some in zip((*queries, *avoid), found + shunned, strict=True) if not some]:
        notes.append(f"Not known, and left out: {', '.join(unknown)}.")
    inferred = any(term.reading.match > Match.EXACT for term in single)
    return Answer(query, language, tuple(results), " ".join(notes) or None, inferred)


def _terms(engine: QueryEngine, query: str, languages: Sequence[str]) -> list[Understood]:
    text, languages = engine.parser.scope(query, languages)
    if not (listed := engine.listed(text, languages)):
        return engine.parser.terms(text, languages)
    if term := engine.term(text, languages):
        return [term]
    # Only the glossary knows it, so its translation must stand in.
    language, (translation, *_) = next(iter(listed.items()))
    stand_in = engine.parser.term(translation.term, [translation.language], Match.PARTS)
    note = f'"{text}" is not in the corpus, and was inferred from its translation, {translation.term}.'
    return (
        [Understood(ResolvedTerm(language, Match.PARTS, stand_in.reading.vector, ()), note, text)] if stand_in else []
    )


def _translations(engine: QueryEngine, term: Understood) -> list[tuple[int, float]]:
    reading, side = term.reading, engine.sides[term.reading.language]
    if side.resolver.space.analysis is None:
        return []
    ranked = side.translator.translate([reading], _TRANSLATIONS)[0] if reading.rows else []
    found = []
    for place, result in enumerate(engine.known(term.text, reading.language, ranked)[:_TRANSLATIONS]):
        if target := side.known.target.read(result.term, Match.PARTS):
            # A glossary's translation that the corpus lacks pulls through its parts, but none of them leads.
            weight = result.score / (1 + place) ** 2 if target.row is not None else _PULL_THROUGH_PARTS
            found += [(row, weight) for row in target.rows]
    return found
