"""Why a document matched: its best passage with the terms marked, and the translations that were found."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from twinlex.arrays import Ints
from twinlex.search.analyzer import BLOCK, Analyzer, as_array
from twinlex.search.hits import Marks, Match
from twinlex.search.language_index import StoredDocument
from twinlex.search.occurrences import Matcher, Occurrences
from twinlex.text.sentences import sentence_spans

SNIPPET_CHARACTERS = 240
LONGEST_SENTENCE = 500
MATCHES_SHOWN = 12
# Unlikelier translations add a little to a score, but would puzzle a reader who has a better one before them.
_LEAST_PROBABILITY_SHOWN = 0.15
_WINDOWS_TRIED = 6
_HEADING_END = re.compile(r"(?<![.,:;!?\s])\n")
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    marks: Marks


@dataclass(frozen=True, slots=True)
class _Place:
    start: int
    end: int
    concept: int
    value: float
    expansion: int


class Highlighter:
    def __init__(self, matcher: Matcher, analyzer: Analyzer) -> None:
        self._matcher = matcher
        self._analyzer = analyzer

    def explain(self, stored: StoredDocument) -> tuple[Excerpt, tuple[Match, ...]]:
        """Only the blocks that are shown are cut into words, so a book takes hardly longer than a page."""
        found, text = self._matcher.find(stored.stems), stored.document.text
        least = _least_shown(found)
        found = found[found.probabilities >= least]
        values = found.probabilities * self._matcher.weights[found.concepts]
        best_first = np.argsort(-values, kind="stable")
        blocks, concepts = _blocks(stored, found)[best_first], found.concepts[best_first]

        distinct = np.unique(blocks * len(self._matcher.concepts) + concepts, return_index=True)[1]
        best_block = int(np.bincount(blocks[distinct], values[best_first[distinct]], 1).argmax())
        shown = best_first[np.sort(np.unique(concepts, return_index=True)[1])[:MATCHES_SHOWN]]
        shown_in = _blocks(stored, found)[shown].tolist()
        read = list(islice(BLOCK.finditer(text), max([best_block, *shown_in]) + 1))
        start, end = read[best_block].span() if read else (0, 0)
        passage = text[start : max(end, start + 3 * SNIPPET_CHARACTERS // 2)]

        uses = zip(found.concepts[shown].tolist(), found.expansions[shown].tolist(), shown_in, strict=True)
        matches = dict.fromkeys(self._match(concept, expansion, read[block][0]) for concept, expansion, block in uses)
        # The title stands above the snippet anyway, so it is repeated only if nothing else matches.
        body = passage.removeprefix(f"{stored.document.title}\n")
        excerpt = self._excerpt(body, least)
        if len(values) and not excerpt.marks and body != passage:
            excerpt = self._excerpt(passage, least)
        return excerpt, tuple(matches)

    def marks(self, stored: StoredDocument) -> Marks:
        """In the whole text."""
        least = _least_shown(self._matcher.find(stored.stems))
        return _merged((place.start, place.end) for place in self._places(stored.document.text, least))

    def sentences(self, stored: StoredDocument) -> Iterator[Excerpt]:
        """The sentences that hold one of the expansions."""
        text = stored.document.text
        wanted = set(_blocks(stored, self._matcher.find(stored.stems)).tolist())
        for block in (block for number, block in enumerate(BLOCK.finditer(text)) if number in wanted):
            offset = max(0, block.start() - LONGEST_SENTENCE)
            around = text[offset : block.end() + LONGEST_SENTENCE]
            for start, end in sentence_spans(around):
                touches = offset + start < block.end() and offset + end > block.start()
                if touches and end - start < LONGEST_SENTENCE and (places := self._places(around[start:end], 0)):
                    yield Excerpt(around[start:end], _merged((place.start, place.end) for place in places))

    def written(self, expansion: int, text: str) -> str:
        """An expansion as the text has it, which may be inflected, as a relative or within a compound."""
        used = self._matcher.expansions[expansion]
        if place_of(used.label.lower(), text.lower()) >= 0:
            return used.label
        places = (place for place in self._places(text, used.probability / 2) if place.expansion == expansion)
        return next((" ".join(text[place.start : place.end].split()) for place in places), used.label)

    def _excerpt(self, passage: str, least_probability: float) -> Excerpt:
        line = " ".join(_HEADING_END.sub(" · ", passage.strip()).split())
        return _window(line, self._places(line, least_probability))

    def _match(self, concept: int, expansion: int, block: str) -> Match:
        used = self._matcher.expansions[expansion]
        written = self.written(expansion, block)
        return Match(self._matcher.concepts[concept].term.label, written, used.translated, used.related)

    def _places(self, text: str, least_probability: float) -> list[_Place]:
        spans = self._analyzer.rules.spans(text)
        words = [self._analyzer.codes(key) for _, _, key in spans]
        by_stem = [span for span, word in zip(spans, words, strict=True) for _ in range(len(word) // 4)]
        found = self._matcher.find(as_array(b"".join(words)))
        found = found[found.probabilities >= least_probability]
        values = found.probabilities * self._matcher.weights[found.concepts]
        return [
            _Place(by_stem[place][0], by_stem[place + self._matcher.expansions[expansion].stems.count(" ")][1], *rest)
            for place, expansion, *rest in zip(
                *(one.tolist() for one in (found.places, found.expansions, found.concepts, values, found.expansions)),
                strict=True,
            )
        ]


def place_of(term: str, text: str, start: int = 0) -> int:
    """Where the term stands in the text as whole words, or -1."""
    while term and (start := text.find(term, start)) >= 0:
        if not text[start - 1 : start].isalnum() and not text[start + len(term) : start + len(term) + 1].isalnum():
            return start
        start += 1
    return -1


def sentences_with(term: str, text: str) -> Iterator[str]:
    """Those that have the term, given in lower case. Of a long one, the stretch around it."""
    for start, end in sentence_spans(text):
        if (place := place_of(term, (sentence := text[start:end]).lower())) >= 0:
            long = len(sentence) > LONGEST_SENTENCE
            yield " ".join(
                (_window(sentence, [_Place(place, place + len(term), 0, 1, 0)]).text if long else sentence).split()
            )


def _least_shown(found: Occurrences) -> float:
    return min(_LEAST_PROBABILITY_SHOWN, float(found.probabilities.max(initial=0)))


def _blocks(stored: StoredDocument, found: Occurrences) -> Ints:
    return np.flatnonzero(stored.stems == 0).searchsorted(found.places)


def _window(text: str, places: list[_Place]) -> Excerpt:
    """The stretch of a snippet's length that says most of the query."""
    weakest_first = sorted(places, key=lambda place: place.value)

    def merit(start: int) -> float:
        inside = (one for one in weakest_first if start <= one.start and one.end <= start + SNIPPET_CHARACTERS)
        return sum({one.concept: one.value for one in inside}.values())

    def lead_in(place: _Place) -> int:
        wanted = min(place.start - SNIPPET_CHARACTERS // 4, len(text) - SNIPPET_CHARACTERS)
        return text.find(" ", wanted, place.start) + 1 or place.start if wanted > 0 else 0

    start = max([0, *map(lead_in, places[:: 1 + len(places) // _WINDOWS_TRIED])], key=merit)
    end = min(start + SNIPPET_CHARACTERS, len(text))
    if end < len(text) and (space := text.rfind(" ", (start + end) // 2, end + 1)) > 0:
        end = max([space, *(one.end for one in places if one.end <= end)])
    opening, closing = f"{_ELLIPSIS} " if start else "", f" {_ELLIPSIS}" if end < len(text) else ""
    shift = len(opening) - start
    marks = _merged((one.start + shift, one.end + shift) for one in places if start <= one.start and one.end <= end)
    return Excerpt(opening + text[start:end] + closing, marks)


def _merged(marks: Iterable[tuple[int, int]]) -> Marks:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(marks):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
