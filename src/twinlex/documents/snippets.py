"""Why a document matched: its best passage with the terms marked, and the translations that were found."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

from twinlex.documents.concepts import Concept, Wording
from twinlex.documents.hits import Marks, Match
from twinlex.documents.stems import Stemmer
from twinlex.text.sentences import sentence_spans

SNIPPET_CHARACTERS = 240
MATCHES_SHOWN = 12
# Unlikelier translations add a little to a score, but would puzzle a reader.
_LEAST_CHANCE_SHOWN = 0.15
_PARAGRAPH = re.compile(r"\S.{0,1500}(?=\s|$)|\S{1,1500}")
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    marks: Marks


@dataclass(frozen=True, slots=True)
class _Sought:
    concept: Concept
    wording: Wording

    @property
    def value(self) -> float:
        return self.concept.weight * self.wording.chance


class Highlighter:
    def __init__(self, concepts: Iterable[Concept], stemmer: Stemmer) -> None:
        self._stemmer = stemmer
        self._by_first_stem: dict[str, list[_Sought]] = defaultdict(list)
        for concept in concepts:
            for place, wording in enumerate(concept.wordings):
                if place == 0 or wording.chance >= _LEAST_CHANCE_SHOWN:
                    self._by_first_stem[wording.stems.partition(" ")[0]].append(_Sought(concept, wording))

    def explain(self, text: str) -> tuple[Excerpt, tuple[Match, ...]]:
        paragraphs = [(paragraph, self._found_in(paragraph)) for paragraph in _PARAGRAPH.findall(text)]
        best, _ = max(paragraphs, key=lambda one: _merit(one[1]) * min(len(one[0]), 80) ** 0.25, default=("", []))
        found = _best_of_each(sought for _, in_paragraph in paragraphs for sought in in_paragraph)
        matches = (Match(one.concept.term.label, one.wording.label, one.wording.translated) for one in found)
        # A heading alone says little, so the text after it comes along.
        start = text.find(best)
        passage = " ".join(text[start : start + len(best) + 2 * SNIPPET_CHARACTERS].split())
        return self._excerpt(passage, SNIPPET_CHARACTERS), tuple(islice(matches, MATCHES_SHOWN))

    def sentences(self, text: str) -> Iterator[Excerpt]:
        """The sentences that hold one of the wordings."""
        for paragraph in _PARAGRAPH.findall(text):
            if self._found_in(paragraph):
                for start, end in sentence_spans(paragraph):
                    if (excerpt := self._excerpt(paragraph[start:end], 2 * SNIPPET_CHARACTERS)).marks:
                        yield excerpt

    def _found_in(self, text: str) -> list[_Sought]:
        stems = f" {self._stemmer.text(text)} "
        return [
            sought
            for stem in sorted(self._by_first_stem.keys() & stems.split())
            for sought in self._by_first_stem[stem]
            if sought.wording.stems == stem or f" {sought.wording.stems} " in stems
        ]

    def _places(self, text: str) -> list[tuple[int, int, _Sought]]:
        spans = self._stemmer.rules.spans(text)
        words = [self._stemmer.word(key).split(" ") for _, _, key in spans]
        stems, ends = [stem for word in words for stem in word], list(accumulate(map(len, words)))
        return [
            (spans[bisect_right(ends, place)][0], spans[bisect_right(ends, place + len(run) - 1)][1], sought)
            for place, stem in enumerate(stems)
            for sought in self._by_first_stem.get(stem, ())
            if (run := sought.wording.stems.split(" ")) == stems[place : place + len(run)]
        ]

    def _excerpt(self, text: str, width: int) -> Excerpt:
        """The stretch of about `width` characters that says most of the query."""
        places = self._places(text)

        def merit(start: int) -> float:
            return _merit(sought for begin, end, sought in places if start <= begin and end <= start + width)

        def lead_in(begin: int) -> int:
            return text.find(" ", max(0, begin - width // 4), begin) + 1 or begin

        starts = [0, *(lead_in(begin) for begin, _, _ in places[:: 1 + len(places) // 8])]
        start = max(starts, key=merit)
        end = min(start + width, len(text))
        if end < len(text) and (space := text.rfind(" ", start + width // 2, end + 1)) > 0:
            end = space
        opening, closing = _ELLIPSIS + " " if start else "", " " + _ELLIPSIS if end < len(text) else ""
        shift = len(opening) - start
        marks = _merged((begin + shift, stop + shift) for begin, stop, _ in places if start <= begin and stop <= end)
        return Excerpt(opening + text[start:end] + closing, marks)


def _best_of_each(found: Iterable[_Sought]) -> list[_Sought]:
    """Each concept's likeliest wording, the most telling first."""
    best: dict[int, _Sought] = {}
    for sought in sorted(found, key=lambda sought: -sought.value):
        best.setdefault(id(sought.concept), sought)
    return list(best.values())


def _merit(found: Iterable[_Sought]) -> float:
    return sum(sought.value for sought in _best_of_each(found))


def _merged(marks: Iterable[tuple[int, int]]) -> Marks:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(marks):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
