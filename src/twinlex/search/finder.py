"""Answers from one edition of an index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from twinlex.errors import InputError, LimitError
from twinlex.lang.codes import language_code, language_name
from twinlex.search.concepts import Concept, Translator, Wording
from twinlex.search.encoders import Request
from twinlex.search.hits import Example, Hit, Hits
from twinlex.search.occurrences import Matcher
from twinlex.search.period import Period
from twinlex.search.query import Query, QueryReader, Term
from twinlex.search.shelf import Scored, Shelf, holding
from twinlex.search.snapshot import Edition
from twinlex.search.snippets import Excerpt, Highlighter
from twinlex.sources import Document

MAX_RESULTS = 10_000
_SENTENCES_READ = 20
_GOOD_SENTENCE_WORDS = 16


@dataclass(frozen=True)
class Scope:
    """Where to look, and for how many documents."""

    shelves: list[Shelf]
    period: Period | None
    k: int

    def __post_init__(self) -> None:
        if self.k < 1:
            raise InputError(f"k must be at least 1, not {self.k}.")
        if self.k > MAX_RESULTS:
            raise LimitError(f"A search gives up to {MAX_RESULTS:,} results, not {self.k:,}.")


class Finder:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.reader = QueryReader(edition.model, {one: shelf.stemmer for one, shelf in edition.shelves.items()})
        self._translator = Translator(edition.model)

    def shelves(self, language: str | None) -> list[Shelf]:
        """The shelf of this language, or all."""
        shelves = self.edition.shelves
        if language and language_code(language) not in shelves:
            raise InputError(f"This index has {' and '.join(shelves)}, not {language}.")
        return [shelves[language_code(language)]] if language else list(shelves.values())

    def answer(self, queries: Sequence[Query], scope: Scope, but: tuple[str, int] | None = None) -> Iterator[Hits]:
        """`but` is the language and number of a document to leave out."""
        shelves = [shelf for shelf in scope.shelves if len(shelf)]
        terms = (term for query in queries for term in query.terms)
        self._translator.prepare(term for term in terms if any(term.language != one.language for one in shelves))
        for query in queries:
            requests = [
                Request(Matcher(self._translator.concepts(query, shelf)), shelf, scope.period, scope.k + bool(but))
                for shelf in shelves
            ]
            rankings = self.edition.encoder.rank(query, requests) if query.terms else []
            ranked = [
                (found, request)
                for request, ranking in zip(requests, rankings, strict=False)
                for found in ranking
                if (request.shelf.language, found.number) != but
            ]
            ranked.sort(key=lambda entry: (-entry[0].score, entry[0].number))
            hits = [_hit(found, request) for found, request in ranked[: scope.k]]
            yield Hits(query.text, query.language, tuple(hits), self._note(query, scope, requests, bool(hits)))

    def _note(self, query: Query, scope: Scope, requests: list[Request], found: bool) -> str | None:
        if not requests:
            return f"The index has no documents in {' or '.join(language_name(one.language) for one in scope.shelves)}."
        if not query.terms:
            return "No known terms: the query is empty or has only function words."
        if not any(request.matcher.wordings for request in requests):
            note = "No known terms: no document holds a word of the query or a translation of one."
            return f"{note} These are merely the nearest." if found else note
        return None if found else "No document of that period matches." if scope.period else "No document matches."

    def examples(self, label: str, scope: Scope) -> list[Example]:
        """At most one sentence from a document, and none twice."""
        (shelf,) = scope.shelves
        key = shelf.stemmer.rules.key(label)
        if not key:
            return []
        wording = Wording(shelf.stemmer.term(key), label, 1, translated=False)
        highlighter = Highlighter(Matcher([Concept(Term(key, shelf.language, label), [wording], 1)]), shelf.stemmer)

        def flaws(sentence: Excerpt) -> tuple[int, ...]:
            marked = [shelf.stemmer.rules.key(sentence.text[start:end]) for start, end in sentence.marks]
            return (
                wording.stems not in map(shelf.stemmer.term, marked),  # It is only part of a compound.
                not (sentence.text[0].isupper() and sentence.text[-1] in ".!?"),
                key not in marked,
                abs(len(sentence.text.split()) - _GOOD_SENTENCE_WORDS),
            )

        best: dict[Excerpt, Document] = {}
        for entry in map(shelf.entry, shelf.best(holding(wording.stems), 2 * scope.k + 4)):
            if sentence := min(islice(highlighter.sentences(entry), _SENTENCES_READ), key=flaws, default=None):
                best.setdefault(sentence, entry.document)
        return [
            Example(
                sentence.text, sentence.marks, document.id, document.title, document.url, document.date, shelf.language
            )
            for sentence, document in sorted(best.items(), key=lambda entry: flaws(entry[0]))[: scope.k]
        ]


def _hit(found: Scored, request: Request) -> Hit:
    entry = request.shelf.entry(found.number)
    excerpt, matches = Highlighter(request.matcher, request.shelf.stemmer).explain(entry)
    about = entry.document.id, entry.document.title, entry.document.url, entry.document.date, request.shelf.language
    return Hit(*about, round(found.score, 4), excerpt.text, excerpt.marks, matches)
