"""The order of one query's documents, across the languages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from twinlex.answers import Result
from twinlex.search import feedback
from twinlex.search.concepts import Translator
from twinlex.search.encoders import Request
from twinlex.search.language_index import Scored
from twinlex.search.mining import Miner
from twinlex.search.occurrences import Matcher
from twinlex.search.passages import best_passages
from twinlex.search.query import Query
from twinlex.search.snapshot import Snapshot

HEAD = 10
GOOD_SCORE = 0.4
"""Up to `HEAD` hits of a language that score so much come first. Related terms would only push them aside."""
_JUST_UNDER = 0.999

Ranked = list[tuple[Scored, Request]]


@dataclass(frozen=True)
class Ranking:
    query: Query
    snapshot: Snapshot
    translator: Translator
    miners: dict[str, Miner]

    def of(self, requests: Sequence[Request], *, whole: bool) -> tuple[Ranked, list[Request]]:
        """The best first, and the requests that reach them all. Those may be narrower unless `whole`."""
        if not (self.query.is_topic and self.snapshot.encoder.lexical):
            rankings = self.snapshot.encoder.rank(self.query, requests)
            ranked = [(one, request) for request, ranking in zip(requests, rankings, strict=True) for one in ranking]
            return best_first(ranked), list(requests)
        firsts = self.snapshot.encoder.rank(self.query, [_first_pass(request) for request in requests])
        heads = [
            [one for one in first if one.score >= GOOD_SCORE or not _widens(request)]
            for request, first in zip(requests, firsts, strict=True)
        ]
        ranked = [(one, request) for request, head in zip(requests, heads, strict=True) for one in head]
        reaching = []
        for request, first, head in zip(requests, firsts, heads, strict=True):
            ceiling = head[-1].score if len(head) == HEAD else GOOD_SCORE
            settled = sum(one.score >= ceiling for each in heads for one in each) >= request.k
            wide = self.widened(request) if first and _widens(request) and (whole or not settled) else request
            if wide is not request and not settled:
                ranked += [(one, wide) for one in self._tail(wide, head, ceiling)]
            reaching.append(wide)
        return best_first(ranked), reaching

    def widened(self, request: Request) -> Request:
        """With the related terms as one more concept."""
        subindex, concepts = request.subindex, request.matcher.concepts
        if not (self.query.is_topic and self.snapshot.encoder.lexical and _widens(request)):
            return request
        passages = best_passages(concepts, subindex, request.period, feedback.PASSAGES)
        mining = self.miners[subindex.language].mine(concepts, passages, feedback.MINED_TERMS)
        barred = {stems for term in self.query.terms for stems in self.translator.barred(term, subindex)}
        related = feedback.related(self.query, mining, self._suggested, barred)
        return replace(request, matcher=Matcher([*concepts, related]))

    def _tail(self, request: Request, head: list[Scored], ceiling: float) -> list[Scored]:
        listed = {one.number for one in head}
        (found,) = self.snapshot.encoder.rank(self.query, [replace(request, k=request.k + HEAD)])
        tail = [one for one in found if one.number not in listed]
        scale = _JUST_UNDER * min(1, ceiling / tail[0].score) if tail else 1
        return [Scored(one.score * scale, one.number) for one in tail]

    @cached_property
    def _suggested(self) -> Sequence[Result]:
        model = self.snapshot.model
        terms = [f"{language}:{text}" for text, language in self.query.named]
        return model.suggest(terms, k=feedback.SUGGESTIONS).results if model.ranker else ()


def _widens(request: Request) -> bool:
    return len(request.subindex) >= feedback.FEWEST_DOCUMENTS


def _first_pass(request: Request) -> Request:
    return replace(request, k=HEAD) if _widens(request) else request


def best_first(ranked: Ranked) -> Ranked:
    return sorted(ranked, key=lambda entry: -entry[0].score)
