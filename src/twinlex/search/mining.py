"""The terms that mark some passages out from the rest of an index."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
import tantivy

from twinlex.answers import Citation
from twinlex.arrays import Floats, Ints, best_first
from twinlex.lang import WordClass
from twinlex.lang.cues import cues
from twinlex.lang.language import PAST, PRESENT
from twinlex.lexicon.attributes import DEBRIS
from twinlex.search.bm25 import matching
from twinlex.search.concepts import Concept, concept
from twinlex.search.language_index import LanguageIndex, holding
from twinlex.search.ngrams import Ngrams, Word, WordReader
from twinlex.search.occurrences import Matcher
from twinlex.search.passages import Passage, best_passages
from twinlex.search.query import Term
from twinlex.search.snippets import Highlighter, place_of, sentences_with

SHARPNESS = 3
"""A passage weighs by this power of its score."""
_FRAGMENT = 0.75
"""Of the uses of a run, the share within one longer run from which it is a mere piece of that."""
_LEAST_CLOSING = 0.15
_USES_READ = 8
_REMEMBERED_TERMS = 100_000
_PASSAGES_CITED = 2
_DOTTED = re.compile(r"([^\W\d]{1,2}\.)+[^\W\d]{0,2}")
"""As "e.g." and "z.B." are."""
_GOOD_SENTENCE = 150
"""Characters."""
_POSTINGS_COUNTED, _PHRASE_SHARE = 3000, 0.05
"""Counting a phrase walks its rarest word's documents. If they are more, it is taken to stand in this share."""


@dataclass(frozen=True, slots=True, eq=False)
class MinedTerm:
    text: str
    key: str
    stems: str
    row: int | None
    """In the model's vocabulary."""
    share: float
    """Of the passages' weight, how much those have that use it. `title_share` counts their titles only."""
    title_share: float
    passages: Ints
    """Their places among the passages, best first."""
    documents: int
    """How many documents these are from."""
    works: int
    """How many of the passages do not repeat each other."""
    frequency: float
    """How many documents of the index hold it. For a phrase it is an estimate."""


@dataclass(frozen=True, eq=False)
class Mining:
    subindex: LanguageIndex
    concepts: Sequence[Concept]
    passages: Sequence[Passage]
    weights: Floats
    """Of the passages. They sum to 1."""
    terms: Sequence[MinedTerm]
    """Whole noun phrases, the most significant first. The query's own terms are among them."""

    def unmined(self, text: str) -> MinedTerm:
        """A term from elsewhere, which the passages do not mark out."""
        analyzer = self.subindex.analyzer
        stems, row = analyzer.term(key := analyzer.rules.key(text)), analyzer.forms.listed(key)
        rarest = self.subindex.most_documents(stems)
        frequency = (
            self.subindex.frequency(stems)
            if rarest <= _POSTINGS_COUNTED or " " not in stems
            else _PHRASE_SHARE * rarest
        )
        return MinedTerm(text, key, stems, row, 0, 0, np.zeros(0, np.intp), 0, 0, frequency)

    def years(self, term: MinedTerm) -> dict[str, int]:
        """In how many documents of each year the term stands, in the whole index."""
        return {str(year): count for year, count in self.subindex.years(holding(term.stems)).items()}

    def example(self, term: MinedTerm) -> Citation | None:
        """A sentence with the term and as much of the query as can be, from a document that matches the query."""
        passages, spelling = [self.passages[place] for place in term.passages.tolist()] or self.passages, term.key
        if not any(place_of(spelling, passage.lowered) >= 0 for passage in passages):
            passages, spelling = self._elsewhere(term)
        citing = (passage for passage in passages if place_of(spelling, passage.lowered) >= 0)
        found = {
            Citation(passage.document.id, sentence): (-self._told(sentence), abs(len(sentence) - _GOOD_SENTENCE))
            for passage in islice(citing, _PASSAGES_CITED)
            for sentence in sentences_with(spelling, passage.text)
        }
        return min(found, key=found.__getitem__, default=None)

    def _elsewhere(self, term: MinedTerm) -> tuple[list[Passage], str]:
        """A passage beyond the best that has the term, and how it is written there."""
        subindex = self.subindex
        wanted = concept(Term(term.key, subindex.language, term.text), [(term.key, term.text, 1)], subindex)
        passages = best_passages([wanted], subindex, None, 1, among=self._matching) if wanted.expansions else []
        highlighter = Highlighter(Matcher([wanted]), subindex.analyzer)
        return passages, highlighter.written(0, passages[0].text).lower() if passages else ""

    @cached_property
    def _matching(self) -> tantivy.Query:
        return matching(self.concepts, self.subindex)

    def _told(self, sentence: str) -> float:
        """Roughly how much of the query it has."""
        lowered = sentence.lower()
        return sum(one.weight for one in self.concepts if one.expansions and one.expansions[0].label.lower() in lowered)


class Miner:
    """For one language of an index."""

    def __init__(self, subindex: LanguageIndex) -> None:
        self._subindex = subindex
        self._forms = subindex.analyzer.forms
        self._reader = WordReader(subindex.analyzer)
        self._named = lru_cache(_REMEMBERED_TERMS)(self._name)

    def mine(self, concepts: Sequence[Concept], passages: Sequence[Passage], k: int, least_passages: int = 2) -> Mining:
        weights = np.array([passage.score for passage in passages], np.float32) ** SHARPNESS
        if not passages:
            return Mining(self._subindex, concepts, passages, weights, [])
        ngrams = Ngrams(passages, self._reader)
        weights /= np.bincount(ngrams.works)[ngrams.works]
        weights /= weights.sum()
        terms = list(islice(self._terms(ngrams, weights, least_passages), k))
        return Mining(self._subindex, concepts, passages, weights, terms)

    def _terms(self, ngrams: Ngrams, weights: Floats, least_passages: int) -> Iterator[MinedTerm]:
        shares, title_shares = ngrams.shares(weights)
        whole = ngrams.enclosed() < _FRAGMENT
        if self._forms.language.capitalises_nouns:  # There a noun shows by its spelling, whatever follows it.
            whole |= ngrams.lengths == 1
        else:
            whole &= ngrams.closing >= _LEAST_CLOSING
        runs = np.flatnonzero(whole & (ngrams.work_counts >= least_passages))
        frequencies = self._frequencies(ngrams, runs)
        background = frequencies / len(self._subindex)
        # Each term's part in the divergence of the passages from the index.
        foreground = shares[runs] + title_shares[runs]
        significance = foreground * np.log(foreground / background + 1e-9)
        for place in best_first(significance, len(runs)).tolist():
            run = int(runs[place])
            if name := self._named(self._commonest(ngrams, run)):
                yield MinedTerm(
                    *name,
                    float(shares[run]),
                    float(title_shares[run]),
                    ngrams.passages(run),
                    int(ngrams.document_counts[run]),
                    int(ngrams.work_counts[run]),
                    float(frequencies[place]),
                )

    def _frequencies(self, ngrams: Ngrams, runs: Ints) -> Floats:
        """A phrase is taken to stand in the same share of its rarer word's documents as in the passages."""
        ends = np.stack(ngrams.ends(runs))
        words, places = np.unique(ends, return_inverse=True)
        stems = (self._subindex.analyzer.stem(ngrams.words[start].key) for start in ngrams.first[words].tolist())
        spread = np.fromiter(map(self._subindex.frequency, stems), np.float32) / ngrams.document_counts[words]
        return np.asarray(ngrams.document_counts[runs] * np.maximum(spread[places].min(axis=0), 1), np.float32)

    def _commonest(self, ngrams: Ngrams, run: int) -> tuple[Word, ...]:
        length = ngrams.lengths[run]
        uses = Counter(
            tuple(ngrams.words[start : start + length]) for start in ngrams.starts(run)[:_USES_READ].tolist()
        )
        return max(uses, key=uses.__getitem__)

    def _name(self, words: tuple[Word, ...]) -> tuple[str, str, str, int | None] | None:
        """Its text, key, stems and row."""
        key, row = " ".join(word.key for word in words), self._row(words)
        return (label, key, self._subindex.analyzer.term(key), row) if (label := self._label(words, row)) else None

    def _row(self, words: Sequence[Word]) -> int | None:
        keys = [word.key for word in words]
        bases = list(map(self._subindex.analyzer.base, keys))
        rows = (self._forms.listed(" ".join(form)) for form in (keys, [*keys[:-1], bases[-1]], bases))
        return next((row for row in rows if row is not None), None)

    def _label(self, words: Sequence[Word], row: int | None) -> str | None:
        """How to write it. None if it is no noun phrase."""
        forms, rules = self._forms, self._forms.language
        bases, idle = [self._subindex.analyzer.base(word.key) for word in words], cues(rules.code)
        if any(map(_DOTTED.fullmatch, bases)) or bases[0] in idle.vague or not idle.publishing.isdisjoint(bases):
            return None
        rows = [forms.listed(word.key) for word in words]
        labels = [
            word.spelling if one is None else forms.vocabulary.labels[one]
            for word, one in zip(words, rows, strict=True)
        ]
        if forms.attributes is not None:
            if row is not None and forms.attributes["noise"][row] >= DEBRIS:
                return None
            classes = [WordClass.UNKNOWN if one is None else forms.attributes["word_class"][one] for one in rows]
            gerund = not rules.capitalises_nouns and rules.participle(words[-1].key) == PRESENT
            ending = words[-1].key.rpartition("-")[2]
            if not rules.capitalises_nouns and rules.participle(ending) == PAST and ending != words[-1].key:
                return None  # "pre-trained"
            listed_phrase = row is not None and len(words) > 1
            if classes[-1] != WordClass.UNKNOWN and not (rules.is_noun(classes[-1]) or gerund or listed_phrase):
                return None
            if row is None and len(words) > 1 and classes[0] == WordClass.VERB and not rules.participle(words[0].key):
                return None
        if rules.capitalises_nouns and (
            labels[-1].islower() or (row is None and not "".join([*labels[:-1], "a"]).islower())
        ):
            return None
        if row is not None:
            return forms.vocabulary.labels[row]
        if len(words[-1].key) < 2:
            return None
        # Each word keeps its ending, and loses a capital that it has only in titles.
        spellings = [word.key if label.islower() else word.spelling for word, label in zip(words, labels, strict=True)]
        if rules.capitalises_nouns:
            return " ".join(self._agreeing(spellings, labels[-1]) if rows[-1] is not None else spellings)
        return " ".join([*spellings[:-1], labels[-1]])

    def _agreeing(self, spellings: list[str], noun: str) -> list[str]:
        """ "klassischen Festigkeitslehre" as a dictionary has it, if the noun's gender is known."""
        rules, ending = self._forms.language, self._subindex.analyzer.space.ending_before(noun.lower())
        stems = [next(rules.uninflected(word, rules.adjective_endings), None) for word in spellings[:-1]]
        return [*(f"{stem}{ending}" for stem in stems), noun] if (ending or not stems) and all(stems) else spellings
