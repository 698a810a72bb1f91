"""The order of one query's documents, across the languages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import tantivy

from twinlex import arrays
from twinlex.arrays import Floats
from twinlex.search import feedback
from twinlex.search.bm25 import CANDIDATES_FOR_KEYWORDS, matching
from twinlex.search.concepts import Expansion, Translator
from twinlex.search.encoders import Request
from twinlex.search.language_index import LanguageIndex, Scored, StoredDocument
from twinlex.search.mining import Miner, Mining
from twinlex.search.occurrences import Matcher
from twinlex.search.passages import passages_of
from twinlex.search.period import Period
from twinlex.search.query import Query
from twinlex.search.reranking import Pool
from twinlex.search.snapshot import Snapshot

HEAD = 10
GOOD_SCORE, _WORDS_OF_A_NAME = 0.4, 2
"""Up to `HEAD` places of a language that score so much go to documents with the query's own terms.

More words than a name has are keywords. Few documents have them all, so a lower score is good, and alone decides.
"""
_WIDE_POOL = 300
_RELATED_COUNT = 10
"""In finding the wide pool, beside 1 for the query's own terms. A document has few of so many."""
_JUST_UNDER = 0.999

Ranked = list[tuple[Scored, Request]]


@dataclass(frozen=True)
class Ranking:
    query: Query
    period: Period | None
    snapshot: Snapshot
    translator: Translator
    miners: dict[str, Miner]

    def of(self, requests: Sequence[Request], *, whole: bool) -> tuple[Ranked, list[Request]]:
        """The best first, and the requests that reach them all. Those may be narrower unless `whole`."""
        plain = [request for request in requests if not self._widens(request)]
        rankings = self.snapshot.encoder.rank(self.query, plain)
        ranked = [(one, request) for request, ranking in zip(plain, rankings, strict=True) for one in ranking]
        sides = [(request, self.sides[request.subindex.language]) for request in requests if self._widens(request)]
        ranked += [(one, request) for request, side in sides for one in side.head]
        first, reaching = [one.score for one, _ in ranked], plain
        for request, side in sides:
            settled = sum(score >= side.ceiling for score in first) >= request.k
            reaching.append(wide := self.widened(request) if whole or not settled else request)
            ranked += [] if settled else [(one, wide) for one in side.tail(request.k)]
        return best_first(ranked), reaching

    def widened(self, request: Request) -> Request:
        """With the related terms as one more concept."""
        if not self._widens(request):
            return request
        return replace(request, matcher=self.sides[request.subindex.language].wide_matcher)

    @cached_property
    def sides(self) -> dict[str, "Side"]:
        """Both, since the best hits of each language teach the other."""
        return {code: Side(self, subindex) for code, subindex in self.snapshot.subindexes.items()}

    @cached_property
    def known(self) -> dict[str, feedback.Known]:
        return feedback.known(self.query, self.snapshot.model)

    def _widens(self, request: Request) -> bool:
        large = len(request.subindex) >= feedback.FEWEST_DOCUMENTS
        return self.query.is_topic and self.snapshot.encoder.lexical and large and bool(request.matcher.expansions)


@dataclass(frozen=True, eq=False)
class Side:
    """The documents of one language on the subject that a query names."""

    ranking: Ranking
    subindex: LanguageIndex

    @cached_property
    def head(self) -> list[Scored]:
        """The places keep the scores of the query's own terms, which compare between languages."""
        if not (pool := self.pool):
            return []
        scores = [score for score in np.sort(pool.topicality)[: -HEAD - 1 : -1].tolist() if score >= self._good]
        if not scores:
            return []
        merits = pool.merits(self.head_features, "head") if self._words <= _WORDS_OF_A_NAME else pool.topicality
        best = arrays.best_first(merits, len(scores)).tolist()
        return [Scored(score, pool.documents[place].number) for score, place in zip(scores, best, strict=True)]

    @property
    def ceiling(self) -> float:
        """Of the scores that follow the head."""
        return self.head[-1].score if len(self.head) == HEAD else self._good

    def tail(self, k: int) -> list[Scored]:
        """The rest of the k best."""
        if not (pool := self.wide_pool):
            return []
        merits, listed = pool.merits(self.tail_features, "tail"), {one.number for one in self.head}
        order = arrays.best_first(merits, len(merits)).tolist()
        found = {number: merits[place] for place in order if (number := pool.documents[place].number) not in listed}
        if k > len(pool.documents) >= _WIDE_POOL:
            deeper = self.subindex.best(self._wide_query, k + len(pool.documents), self.ranking.period)
            for place, number in enumerate((one for one in deeper if one not in listed), 1):
                found.setdefault(number, merits.min() * len(merits) / (len(merits) + place))
        highest = _JUST_UNDER * min(self.ceiling, float(pool.topicality.max()))
        return [Scored(highest * float(merit / merits[order[0]]), number) for number, merit in found.items()]

    @cached_property
    def pool(self) -> Pool | None:
        """The documents that have most of the query."""
        wanted = matching(self._matcher.concepts, self.subindex)
        return self._pool(self.subindex.documents(wanted, CANDIDATES_FOR_KEYWORDS, self.ranking.period))

    @cached_property
    def wide_pool(self) -> Pool | None:
        """With those that have most of the related terms."""
        if not self.pool:
            return None
        more = self.subindex.documents(self._wide_query, _WIDE_POOL, self.ranking.period)
        return self._pool(list({one.number: one for one in (*self.pool.documents, *more)}.values()))

    @cached_property
    def wide_matcher(self) -> Matcher:
        concepts = self._matcher.concepts
        return Matcher([*concepts, self._related.concept(self.ranking.query, concepts, self.subindex)])

    @cached_property
    def head_features(self) -> dict[str, Floats]:
        """Without mining, which would double the time of a search and hardly change its first ten."""
        return self.pool.features(self._known.vector) if self.pool else {}

    @cached_property
    def tail_features(self) -> dict[str, Floats]:
        pool = self.wide_pool
        return pool.features(self._known.vector) | pool.by_feedback(self._related) if pool else {}

    @property
    def _known(self) -> feedback.Known:
        return self.ranking.known[self.subindex.language]

    @property
    def _words(self) -> int:
        return sum(term.weight == 1 for term in self.ranking.query.terms)

    @property
    def _good(self) -> float:
        return GOOD_SCORE * _WORDS_OF_A_NAME / max(self._words, _WORDS_OF_A_NAME)

    def _pool(self, documents: list[StoredDocument]) -> Pool | None:
        return Pool(documents, self._matcher, self.subindex, lambda: self._associated) if documents else None

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.ranking.translator.concepts(self.ranking.query, self.subindex))

    @cached_property
    def _wide_query(self) -> tantivy.Query:
        *concepts, related = self.wide_matcher.concepts
        weight = _RELATED_COUNT * sum(one.weight for one in concepts)
        related = replace(related, idf=weight / (sum(one.probability for one in related.expansions) or 1))
        return matching([*concepts, related], self.subindex)

    @cached_property
    def _mining(self) -> Mining:
        pool, concepts, passages = self.pool, self._matcher.concepts, []
        if pool:
            best = [pool.documents[place] for place in arrays.best_first(pool.promise, feedback.PASSAGES).tolist()]
            passages = passages_of(best, concepts, self.subindex, feedback.PASSAGES)
        return self.ranking.miners[self.subindex.language].mine(concepts, passages, feedback.MINED_TERMS)

    @cached_property
    def _associated(self) -> list[Expansion]:
        return self._expansions(self._known.terms)

    @cached_property
    def _related(self) -> feedback.Related:
        (other,) = (side for side in self.ranking.sides.values() if side is not self)
        return feedback.Related(
            self._associated,
            self._expansions(feedback.mined(self._mining)),
            self._expansions(feedback.translated(other._mining, self.subindex)),
        )

    def _expansions(self, terms: feedback.Weighted) -> list[Expansion]:
        translator = self.ranking.translator
        barred = {stems for term in self.ranking.query.terms for stems in translator.barred(term, self.subindex)}
        return feedback.expansions(terms, self.subindex, barred)


def best_first(ranked: Ranked) -> Ranked:
    return sorted(ranked, key=lambda entry: -entry[0].score)
