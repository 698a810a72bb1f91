"""A question for translations, and its answer: what the model offers, what the user has settled, and how sure it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from twinlex.answers import Answer, Result
from twinlex.notes import Note
from twinlex.query.engine import QueryEngine
from twinlex.query.parser import Understood
from twinlex.query.resolver import Match
from twinlex.query.translation import Retrieval

_LONGEST_TERM = 80
# Confidences
_LEAST_FOR_A_GUESS, _LEAST_FOR_AN_ANSWER, _LEAST_IF_COMPOSED = 0.1, 0.15, 0.3


@dataclass(frozen=True, eq=False)
class _Query:
    typed: str
    text: str
    """Without a language's prefix."""
    languages: Sequence[str]
    term: Understood | None


def translate(
    engine: QueryEngine,
    texts: Iterable[str],
    languages: Sequence[str],
    k: int,
    retrieval: Retrieval | None = None,
    use_glossary: bool = True,
) -> list[Answer]:
    """With no `retrieval`, the ranker answers if the model has one."""
    settled = use_glossary and retrieval is None
    answers: list[Answer | _Query] = []
    for typed in texts:
        text, possible = engine.parser.scope(typed, languages)
        if both := engine.parser.coordinated(text, possible):
            halves = translate(
                engine, [one.text for one in both], [both[0].reading.language], k, retrieval, use_glossary
            )
            answers.append(_paired(engine, typed, text, both, halves))
        else:
            answers.append(_Query(typed, text, possible, engine.term(text, possible, settled)))
    offered = dict(_offered(engine, [one for one in answers if isinstance(one, _Query)], k, retrieval))

    def finished(query: _Query) -> Answer:
        language, results = offered.get(query, (None, []))
        return _finished(engine, query, language, results, k, settled)

    return [finished(one) if isinstance(one, _Query) else one for one in answers]


def _offered(
    engine: QueryEngine, queries: Sequence[_Query], k: int, retrieval: Retrieval | None
) -> Iterator[tuple[_Query, tuple[str, list[Result]]]]:
    """A term that the model cannot read may still be listed, or be a loan word. Then the surer language wins."""
    best: dict[_Query, float] = {}
    for language, side in engine.sides.items():
        translator, wanted = side.translator, k + side.known.most_rejected
        read = {one: one.term.reading for one in queries if one.term and one.term.reading.language == language}
        asked = list(read)
        if retrieval or translator.reranking is None:
            lists = translator.translate(list(read.values()), wanted, retrieval) if read else []
        else:
            unread = (one for one in queries if one.term is None and language in _possible(engine, one))
            asked += [one for one in unread if any(map(str.isalpha, one.text)) and len(one.text) <= _LONGEST_TERM]
            terms = [(engine.parser.rules.key(one.text) or one.text, read.get(one)) for one in asked]
            lists = translator.translate_fully(terms, wanted)
        for query, results in zip(asked, lists, strict=True):
            if query in read or (results and results[0].score > best.get(query, _LEAST_FOR_A_GUESS)):
                best[query] = results[0].score if results else 0
                yield query, (language, results)


def _possible(engine: QueryEngine, query: _Query) -> Sequence[str]:
    """Of several words, the known ones tell the language."""
    return [engine.parser.language(query.text, query.languages)] if " " in query.text.strip() else query.languages


def _finished(
    engine: QueryEngine, query: _Query, language: str | None, results: list[Result], k: int, settled: bool
) -> Answer:
    listed = engine.listed(query.text, query.languages) if settled and query.term is None else {}
    if listed and language not in listed:
        language, results = next(iter(listed)), []
    if language is None:
        return engine.unanswered(query.typed, query.text, query.languages)
    answer = Answer(query.typed, language, tuple(_weighed(engine, query, language, results, settled)[:k]))
    if query.term and query.term.reading.match == Match.EXACT:
        return replace(answer, note=query.term.note)
    if settled and engine.sides[language].known.lists(query.text):
        return answer
    if query.term and query.term.reading.row is not None:
        return replace(answer, note=query.term.note, inferred=True)
    return _for_an_unknown_term(engine, query, language, answer)


def _weighed(engine: QueryEngine, query: _Query, language: str, results: list[Result], settled: bool) -> list[Result]:
    """By the chance that the query was read rightly and, if they count, under the glossary and the decisions."""

    def known(text: str, found: list[Result]) -> list[Result]:
        return engine.known(text, language, found) if settled else found

    if query.term and (reading := query.term.reading).chance < 1:
        meant = engine.sides[language].resolver.space.vocabulary.terms[reading.rows[0]]
        results = [_doubted(one, reading.chance) for one in known(meant, results)]
    return known(query.text, results)


def _for_an_unknown_term(engine: QueryEngine, query: _Query, language: str, answer: Answer) -> Answer:
    """With a note that says how far to trust it, or none at all if it is hopeless."""
    term, text, best = query.term, query.text, next(iter(answer), None)
    if best and best.sources:
        return answer
    confidence = 0 if best is None else 1 if best.confidence is None else best.confidence
    judged = engine.sides[language].translator.reranking is not None
    if best is None or (judged and confidence < _LEAST_FOR_A_GUESS and not any(one.composed for one in answer)):
        return engine.unanswered(query.typed, text, [language])
    if confidence < (_LEAST_IF_COMPOSED if best.composed else _LEAST_FOR_AN_ANSWER):
        notes = [term.note if term and term.reading.match == Match.PARTS else None, Note.of("guesses", text=text)]
        misspelled = [] if term and " " in text.strip() else [language]  # Each word of such a phrase is known.
        return engine.with_spellings(replace(answer, inferred=True), text, misspelled, notes)
    return replace(answer, note=term.note if term else Note.of("inferred_from_spelling", text=text), inferred=True)


def _paired(engine: QueryEngine, typed: str, text: str, terms: list[Understood], halves: list[Answer]) -> Answer:
    """ "Ein- und Ausgang" is answered with both terms' translations, paired by rank."""
    results = []
    for one, other in zip(*halves, strict=False):
        score = round(one.score * other.score, 4)
        confidence = None if one.confidence is None else score
        results.append(Result(f"{one.term} / {other.term}", one.language, score, 0, confidence, composed=True))
    language = terms[0].reading.language
    labels = engine.sides[language].resolver.space.vocabulary.labels
    names = " + ".join(term.text if term.reading.row is None else labels[term.reading.row] for term in terms)
    return Answer(typed, language, tuple(results), Note.of("read_as", text=text, terms=names), True)


def _doubted(result: Result, chance: float) -> Result:
    """What holds for the term that a word was taken for holds for that word only by this chance."""
    score = round(result.score * chance, 3)
    evidence = () if result.glossary else result.evidence
    return replace(result, score=score, confidence=score, glossary=False, evidence=evidence, sources=())
