"""Answers from one snapshot of an index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import tantivy

from twinlex.errors import InputError, LimitError
from twinlex.lang.codes import language_code, language_name
from twinlex.search.bm25 import CANDIDATES_FOR_KEYWORDS, rescored
from twinlex.search.boolean import Blocks
from twinlex.search.concepts import Concept, Expansion, Translator
from twinlex.search.encoders import Request
from twinlex.search.hits import Example, Hit, Hits, MarkedDocument
from twinlex.search.language_index import LanguageIndex, Scored, all_of, holding, numbered
from twinlex.search.mining import Miner
from twinlex.search.occurrences import Matcher
from twinlex.search.period import UNDATED, Period
from twinlex.search.query import Query, SearchParser, Term
from twinlex.search.ranking import Ranked, Ranking, best_first
from twinlex.search.scoring import Texts
from twinlex.search.snapshot import Snapshot
from twinlex.search.snippets import Excerpt, Highlighter
from twinlex.sources import Document

MAX_RESULTS = 10_000
_SENTENCES_READ = 20
_GOOD_SENTENCE_WORDS = 16


@dataclass(frozen=True)
class Scope:
    """Where to look, and for how many documents."""

    subindexes: list[LanguageIndex]
    period: Period | None
    k: int
    offset: int = 0
    total: bool = False

    def __post_init__(self) -> None:
        if self.k < 1:
            raise InputError(f"k must be at least 1, not {self.k}.")
        if self.offset < 0:
            raise InputError(f"offset must be at least 0, not {self.offset}.")
        if self.end > MAX_RESULTS:
            raise LimitError(f"A search gives up to {MAX_RESULTS:,} results, not {self.end:,}.")

    @property
    def end(self) -> int:
        return self.offset + self.k


class Retriever:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.parser = SearchParser(
            snapshot.model, {one: subindex.analyzer for one, subindex in snapshot.subindexes.items()}
        )
        self.translator = Translator(snapshot.model)
        self.miners = {language: Miner(subindex) for language, subindex in snapshot.subindexes.items()}

    def subindexes(self, language: str | None) -> list[LanguageIndex]:
        """The subindex of this language, or all."""
        subindexes = self.snapshot.subindexes
        if language and language_code(language) not in subindexes:
            raise InputError(f"This index has {' and '.join(subindexes)}, not {language}.")
        return [subindexes[language_code(language)]] if language else list(subindexes.values())

    def answer(self, queries: Sequence[Query], scope: Scope, but: tuple[str, int] | None = None) -> Iterator[Hits]:
        """`but` is the language and number of a document to leave out."""
        subindexes = [subindex for subindex in scope.subindexes if len(subindex)]
        terms = (term for query in queries if query.is_document for term in query.terms)
        foreign = (term for term in terms if any(term.language != one.language for one in subindexes))
        self.translator.prepare(foreign, quickly=True)
        for query in queries:
            requests = [
                Request(
                    Matcher(self.translator.concepts(query, subindex)), subindex, scope.period, scope.end + bool(but)
                )
                for subindex in subindexes
            ]
            ranked, reaching = (
                self.ranking(query, scope.period).of(requests, whole=scope.total) if query.terms else ([], [])
            )
            ranked = [one for one in ranked if (one[1].subindex.language, one[0].number) != but]
            page = tuple(_hit(found, request) for found, request in ranked[scope.offset : scope.end])
            hits = Hits(query.text, query.language, page, self._note(query, scope, requests, bool(ranked)))
            yield self._counted(hits, reaching, but) if scope.total else hits

    def ranking(self, query: Query, period: Period | None) -> Ranking:
        return Ranking(query, period, self.snapshot, self.translator, self.miners)

    def marked(self, subindex: LanguageIndex, number: int, query: Query) -> MarkedDocument:
        stored = subindex.stored(number)
        request = Request(Matcher(self.translator.concepts(query, subindex)), subindex, None, 1)
        if query.terms and not len(request.matcher.find(stored.stems).places):
            request = self.ranking(query, None).widened(request)
        marks = Highlighter(request.matcher, subindex.analyzer).marks(stored)
        return MarkedDocument(*_about(stored.document, subindex), stored.document.text, marks)

    def count(self, blocks: Blocks, period: Period | None) -> int:
        return sum(subindex.count(query, period) for subindex, query in self._queries(blocks, self.subindexes(None)))

    def find(self, blocks: Blocks, scope: Scope) -> Hits:
        ranked: Ranked = []
        total = undated = 0
        for subindex, query in self._queries(blocks, scope.subindexes):
            if count := subindex.count(query, scope.period):
                request = Request(Matcher(blocks.concepts(subindex)), subindex, scope.period, scope.end)
                ranked += [
                    (one, request) for one in rescored(query, request, Texts.topicality, CANDIDATES_FOR_KEYWORDS)
                ]
            total += count
            undated += subindex.count(query, UNDATED) if scope.period else 0
        page = tuple(_hit(*one) for one in best_first(ranked)[scope.offset : scope.end])
        return Hits(str(blocks), None, page, None if total else "No document matches.", total, undated)

    def _queries(self, blocks: Blocks, among: list[LanguageIndex]) -> list[tuple[LanguageIndex, tantivy.Query]]:
        for language in blocks.languages:
            self.subindexes(language)  # It refuses one that the index lacks.
        return [(subindex, blocks.query(subindex)) for subindex in among]

    def _counted(self, hits: Hits, requests: list[Request], but: tuple[str, int] | None) -> Hits:
        total = undated = 0
        for request in requests:
            left_out = [numbered(but[1])] if but and but[0] == request.subindex.language else []
            reach = all_of([self.snapshot.encoder.reach(request)], left_out)
            total += request.subindex.count(reach, request.period)
            undated += request.subindex.count(reach, UNDATED) if request.period else 0
        return replace(hits, total=total, undated=undated)

    def _note(self, query: Query, scope: Scope, requests: list[Request], found: bool) -> str | None:
        if not requests:
            return (
                f"The index has no documents in {' or '.join(language_name(one.language) for one in scope.subindexes)}."
            )
        if not query.terms:
            return "No known terms: the query is empty or has only function words."
        if not any(request.matcher.expansions for request in requests):
            note = "No known terms: no document holds a word of the query or a translation of one."
            return f"{note} These are merely the nearest." if found else note
        return None if found else "No document of that period matches." if scope.period else "No document matches."

    def examples(self, label: str, scope: Scope) -> list[Example]:
        """At most one sentence from a document, and none twice."""
        (subindex,) = scope.subindexes
        key = subindex.analyzer.rules.key(label)
        if not key:
            return []
        expansion = Expansion(subindex.analyzer.term(key), label, 1, translated=False)
        highlighter = Highlighter(
            Matcher([Concept(Term(key, subindex.language, label), [expansion], 1)]), subindex.analyzer
        )

        def flaws(sentence: Excerpt) -> tuple[int, ...]:
            marked = [subindex.analyzer.rules.key(sentence.text[start:end]) for start, end in sentence.marks]
            return (
                expansion.stems not in map(subindex.analyzer.term, marked),  # It is only part of a compound.
                not (sentence.text[0].isupper() and sentence.text[-1] in ".!?"),
                key not in marked,
                abs(len(sentence.text.split()) - _GOOD_SENTENCE_WORDS),
            )

        best: dict[Excerpt, Document] = {}
        for entry in map(subindex.stored, subindex.best(holding(expansion.stems), 2 * scope.k + 4)):
            if sentence := min(islice(highlighter.sentences(entry), _SENTENCES_READ), key=flaws, default=None):
                best.setdefault(sentence, entry.document)
        return [
            Example(sentence.text, sentence.marks, *_about(document, subindex))
            for sentence, document in sorted(best.items(), key=lambda entry: flaws(entry[0]))[: scope.k]
        ]


def _hit(found: Scored, request: Request) -> Hit:
    entry = request.subindex.stored(found.number)
    excerpt, matches = Highlighter(request.matcher, request.subindex.analyzer).explain(entry)
    return Hit(*_about(entry.document, request.subindex), round(found.score, 4), excerpt.text, excerpt.marks, matches)


def _about(document: Document, subindex: LanguageIndex) -> tuple[str | None, str | None, str | None, str | None, str]:
    return document.id, document.title, document.url, document.date, subindex.language
