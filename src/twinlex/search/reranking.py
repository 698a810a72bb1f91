"""Which documents are about a subject, and do not merely mention it.

Two logistic regressions over the same features are multiplied, so that much of one kind of evidence cannot make up for
the lack of the other. `benchmarks/search_fit_topics.py` fits their weights.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from twinlex.arrays import Floats, Ints, best_first, unit
from twinlex.search.concepts import Concept, Expansion
from twinlex.search.feedback import Related
from twinlex.search.language_index import LanguageIndex, StoredDocument
from twinlex.search.occurrences import Matcher
from twinlex.search.query import Term
from twinlex.search.scoring import Texts, saturated, use

WEIGHTS = Path(__file__).with_name("topic-weights.json")

_OPENING_STEMS, _OPENING_CHARACTERS = 600, 4000
"""Only a query's own stems are looked for in the rest of a long document."""
_HEADING_CHARACTERS = 150
"""Of a document without a title, and the most of a title."""
_LETTERS_OF_A_STEM = 7
_SPELLINGS, _SHORTEST_INFIX, _INFLECTED = 4, 4, "eys"
_LEADERS, _NEIGHBOURS = 10, 5
_HALF_FIRST_AT, _UNSEEN_STEMS = 3, 3
_ASSOCIATES_COUNT = 0.7
_WORD, _HEADING_WORDS = re.compile(r"\w+"), 10
_COMMON_ROWS, _LEAST_RARITY = 30, 1.5
_MOST_LOG_LENGTH = 2
_SURE, _HARDLY_ANY = 0.9, 3
_FAINT = 0.02


@cache
def weights() -> dict[str, list[dict[str, float]]]:
    """The two regressions for each part of a ranking."""
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, list[dict[str, float]]])


@dataclass(frozen=True, eq=False)
class Pool:
    """The candidates of one language. There is at least one."""

    documents: Sequence[StoredDocument]
    matcher: Matcher
    subindex: LanguageIndex
    associated: Callable[[], Sequence[Expansion]]
    """They take time, and `topicality` needs none."""

    @cached_property
    def topicality(self) -> Floats:
        return self._texts.topicality()

    @cached_property
    def promise(self) -> Floats:
        """A first guess, by the query and the model alone."""
        return _relative(self.topicality) + _ASSOCIATES_COUNT * self._by_associates["associates"]

    def merits(self, features: Mapping[str, Floats], part: str) -> Floats:
        """If hardly any documents have every word, whoever typed these words wants to see them."""
        log_odds = np.array([sum(weight * features[name] for name, weight in one.items()) for one in weights()[part]])
        chances = np.exp(-np.logaddexp(0, -log_odds).sum(axis=0))
        typed = [one.term.weight == 1 for one in self.matcher.concepts]
        complete = (self._texts.coverage()[:, typed] >= _SURE).all(axis=1)
        if complete.sum() <= _HARDLY_ANY:
            chances[complete] = chances.max() * (1 + self.topicality[complete])
        return np.asarray(chances, np.float32)

    def features(self, vector: Floats) -> dict[str, Floats]:
        length = np.log(self._texts.relative_lengths + _FAINT).clip(-_MOST_LOG_LENGTH, _MOST_LOG_LENGTH)
        features = {
            "constant": np.ones(len(self.documents)),
            "length": length,
            "length squared": length**2,
            "untitled": np.array([not one.document.title for one in self.documents]),
            **self._by_query(),
            **self._by_associates,
            **self._by_heading(vector),
            **self._by_each_other(),
        }
        return {name: np.asarray(values, np.float32) for name, values in features.items()}

    def by_feedback(self, related: Related) -> dict[str, Floats]:
        return self._by_terms("mined terms", related.mined) | self._by_terms("translated terms", related.translated)

    def _by_query(self) -> dict[str, Floats]:
        texts, concepts = self._texts, self.matcher.concepts
        whole = max(range(len(concepts)), key=lambda place: len(concepts[place].term.key))
        parts = [place for place in range(len(concepts)) if place != whole] or [whole]
        chances, uses = texts.found.probabilities, texts.uses
        each, spelled = saturated(texts.sums(uses)), saturated(self._spelled())
        unmodified = np.isin(texts.preceding, self.subindex.analyzer.breaks)
        return {
            "topicality": self.topicality,
            "relative topicality": _relative(self.topicality),
            "log topicality": np.log(self.topicality + 2 * _FAINT),
            "whole": each[:, whole],
            "weakest part": each[:, parts].min(axis=1),
            "first": texts.weighted(texts.coverage(chances * _HALF_FIRST_AT / (_HALF_FIRST_AT + texts.positions))),
            "in heading": texts.weighted(texts.coverage(chances * self._in_heading(texts))),
            "share of heading": texts.weighted(self._heading_shares(texts)),
            "unmodified": texts.weighted(saturated(texts.sums(uses * unmodified))),
            "spelled": texts.weighted(spelled),
            "whole spelled": spelled[:, whole],
        }

    def _spelled(self) -> Floats:
        """The uses of each concept letter by letter: "crystal" is no "crystallization", though they share a stem."""
        openings = [one.document.text[:_OPENING_CHARACTERS].lower() for one in self.documents]
        text, starts = "\0".join(openings), np.cumsum([0, *(len(one) + 1 for one in openings)])
        counts = np.zeros((len(openings), len(self.matcher.concepts)), np.float32)
        for column, concept in enumerate(self.matcher.concepts):
            spellings = [(one.label, one.probability) for one in concept.expansions[:_SPELLINGS]]
            for label, probability in spellings or [(concept.term.label, 1)]:
                places = _places(label.lower(), text)
                owners = starts.searchsorted(places, "right") - 1
                uses = use((places - starts[owners]) / _LETTERS_OF_A_STEM, self._texts.relative_lengths[owners])
                counts[:, column] += probability * np.bincount(owners, uses, len(openings))
        return counts

    @cached_property
    def _by_associates(self) -> dict[str, Floats]:
        return self._by_terms("associates", self.associated())

    def _by_terms(self, name: str, terms: Sequence[Expansion]) -> dict[str, Floats]:
        matcher = Matcher([Concept(Term("", self.subindex.language, name), list(terms), 1)])
        texts = Texts(
            matcher, [one.tobytes() for one in self._openings], min(self.subindex.mean_length, _OPENING_STEMS)
        )
        cells, cell = np.unique(texts.owners * len(terms) + texts.found.expansions, return_inverse=True)
        # A term's uses share what it earns, so that many terms count for more than one that is repeated.
        counts = np.bincount(cell, texts.uses / texts.found.probabilities, len(cells))[cell]
        return {
            name: np.sqrt(_relative(texts.sums(texts.uses)[:, 0])),
            f"distinct {name}": _relative(texts.sums(texts.uses * saturated(counts) / counts)[:, 0]),
            f"{name} in heading": np.sqrt(_relative(self._heading_shares(texts)[:, 0])),
        }

    def _by_heading(self, vector: Floats) -> dict[str, Floats]:
        """Rare words weigh more, and the model's vocabulary is in order of frequency."""
        words = [_WORD.findall(heading.lower()) for heading in self._headings]
        rows, listed = np.full((len(words), _HEADING_WORDS), -1), self.subindex.analyzer.content_row
        for line, keys in zip(rows, words, strict=True):
            found = [row for row in map(listed, keys) if row is not None][:_HEADING_WORDS]
            line[: len(found)] = found
        rarity = (np.log(rows / _COMMON_ROWS + _LEAST_RARITY) * (rows >= 0)).astype(np.float32)
        return {
            "cosine of heading": unit((rarity[:, None] @ np.asarray(self.subindex.analyzer.space.matrix)[rows])[:, 0])
            @ vector,
            "rarity of heading": rarity.sum(axis=1) / ((rows >= 0).sum(axis=1) + 1),
        }

    def _by_each_other(self) -> dict[str, Floats]:
        """Documents on one subject are alike. Those that are nearly the same are editions and handbooks."""
        size, lengths = len(self.documents), np.array(list(map(len, self._openings)))
        stems, owners = np.concatenate(self._openings), np.repeat(np.arange(size), lengths)
        uses = use(np.arange(len(stems)) - (lengths.cumsum() - lengths)[owners], self._texts.relative_lengths[owners])
        content = ~np.isin(stems, self.subindex.analyzer.breaks)
        cells, cell = np.unique(stems[content].astype(np.int64) * size + owners[content], return_inverse=True)
        _, column, holders = np.unique(cells // size, return_inverse=True, return_counts=True)
        rarity, shared = np.log((size + 1) / holders)[column], holders > 1
        values, kept = saturated(np.bincount(cell, uses[content], len(cells))), shared[column]
        table = np.zeros((size, shared.sum()), np.float32)
        table[cells[kept] % size, (shared.cumsum() - 1)[column[kept]]] = (values * rarity)[kept]
        table = unit(table)
        likeness, promise = table @ table.T * (1 - np.eye(size, dtype=np.float32)), _relative(self.promise) ** 3
        return {
            "neighbours": _relative(likeness**2 @ promise / ((likeness**2).sum(axis=1) + _FAINT)),
            "like the best": _relative(likeness @ promise**2),
            "crowding": np.sort(likeness)[:, -_NEIGHBOURS:].mean(axis=1),
            "rarity": np.bincount(cells % size, values * rarity, size)
            / (np.bincount(cells % size, values, size) + 1)
            / np.log(size + 1),
            "prose": np.bincount(owners, ~content, size) / (lengths + 1),
        }

    def _heading_shares(self, texts: Texts) -> Floats:
        counts = texts.sums(texts.found.probabilities * self._in_heading(texts))
        return np.asarray(counts / (self._heading_lengths[:, None] + _UNSEEN_STEMS), np.float32)

    def _in_heading(self, texts: Texts) -> Floats:
        return np.asarray(texts.positions < self._heading_lengths[texts.owners], np.float32)

    @cached_property
    def _texts(self) -> Texts:
        return Texts(self.matcher, [one.stems.tobytes() for one in self.documents], self.subindex.mean_length)

    @cached_property
    def _openings(self) -> list[Ints]:
        return [one.stems[:_OPENING_STEMS] for one in self.documents]

    @cached_property
    def _headings(self) -> list[str]:
        return [(one.document.title or one.document.text)[:_HEADING_CHARACTERS] for one in self.documents]

    @cached_property
    def _heading_lengths(self) -> Floats:
        """In stems, estimated from their letters."""
        shares = np.array(list(map(len, self._headings))) / [len(one.document.text) or 1 for one in self.documents]
        return np.asarray(shares * self._texts.lengths, np.float32)


def _relative(values: Floats) -> Floats:
    """To the best few."""
    return np.asarray(values / (values[best_first(values, _LEADERS)].mean() + 1e-6), np.float32)


def _places(word: str, text: str) -> Ints:
    """Also within other words. An abbreviation would be everywhere."""
    if len(word) > _SHORTEST_INFIX + 1 and word[-1] in _INFLECTED:
        word = word[:-1]
    places, place = [], -1
    while len(word) >= _SHORTEST_INFIX and (place := text.find(word, place + 1)) >= 0:
        places.append(place)
    return np.array(places, np.intp)
