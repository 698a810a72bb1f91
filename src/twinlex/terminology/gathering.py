"""From scored candidates to terms, each with its inflections, its other spellings and its abbreviation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Ints
from twinlex.lang import language
from twinlex.lang.abbreviations import defined_abbreviations
from twinlex.lang.grammar import grammar
from twinlex.sources.document import Document
from twinlex.terminology.examples import Sentences
from twinlex.terminology.reference import reference
from twinlex.terminology.scoring import Weights, scored_candidates
from twinlex.terminology.term import Example, Term
from twinlex.terminology.tokens import Role, Tokens
from twinlex.terminology.words import Words
from twinlex.text import TextRules

MOST_CANDIDATES = 15_000
LEAST_SCORE, DOUBTFUL, SURE = 0.1, 0.2, 0.5
MOST_FORMS = 8
"""Of each spelling."""
_SAMPLED_PLACES = 2000


class Variant(NamedTuple):
    """One candidate among those that are the same term."""

    score: float
    length: int
    places: Ints
    abbreviation: bool = False


class Extraction:
    """The terms of some documents in one language."""

    def __init__(self, documents: Sequence[Document], code: str, weights: Weights | None = None) -> None:
        self._ids = [document.id for document in documents]
        self._language, self._grammar = language(code), grammar(code)
        self._spellings: dict[int, str] = {}
        texts = [document.text for document in documents]
        self._words = Words.of(Tokens.of(texts, self._language))
        self._groups = self._variants(weights)
        self._definitions = self._join_abbreviations(texts)
        self._ranked = sorted(self._groups, key=lambda identity: -max(one.score for one in self._groups[identity]))
        self._terms: dict[str, Term] = {}

    def __iter__(self) -> Iterator[Term]:
        """Best first, and without translations."""
        for identity in self._ranked:
            if identity not in self._terms:
                self._terms[identity] = self._term(self._groups[identity], self._definitions.get(identity))
            yield self._terms[identity]

    def _variants(self, weights: Weights | None) -> dict[str, list[Variant]]:
        """The best candidates by their identity, each joined by the single words that are spellings of it."""
        scored, bases = scored_candidates(self._words, weights), self._words.base_ids
        scores = np.sort(np.concatenate([np.zeros(1), *(one.scores for one in scored)]))
        least = max(LEAST_SCORE, scores[-MOST_CANDIDATES:][0])
        groups: dict[str, list[Variant]] = defaultdict(list)
        in_sure_term = np.zeros(len(bases), bool)
        for one in reversed(scored):
            found, sure = one.candidates, one.scores >= SURE
            # "exchanger" is no term of a text that only has it in "heat exchanger".
            fragment = found.mean(in_sure_term[found.places] & in_sure_term[found.places + found.length - 1]) == 1
            in_sure_term[found.places[sure[found.owners], None] + np.arange(found.length)] = True
            good = ((one.scores >= least) & ((one.scores >= DOUBTFUL) | ~fragment)).tolist()
            rows = np.arange(len(found)) if found.length == 1 else np.flatnonzero(good)
            runs = bases[found.firsts[rows, None] + np.arange(found.length)].tolist()
            for row, run in zip(rows.tolist(), runs, strict=True):
                identity = "".join(map(self._spelling, run))
                if good[row] or identity in groups:
                    groups[identity].append(Variant(float(one.scores[row]), found.length, found.of(row)))
        return dict(groups)

    def _spelling(self, base: int) -> str:
        """Joined, they are equal for "fibre optic" and "fiber-optic", but not for "Maße" and "Masse"."""
        if (spelling := self._spellings.get(base)) is None:
            spelling = self._spellings[base] = self._grammar.spelling(self._words.bases[base]).replace("-", "")
        return spelling

    def _join_abbreviations(self, texts: list[str]) -> dict[str, str]:
        """Returns the long forms of the abbreviations that stay terms of their own, as their long form is none."""
        words, rules = self._words, TextRules()
        base = dict(zip(words.forms, words.base_of.tolist(), strict=True))
        meanings: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            for short, long in defined_abbreviations(text, self._language.stopwords):
                meanings[short.lower().replace("-", "")][long] += 1
        alone = {}
        for short, longs in meanings.items():
            [(long, _)] = longs.most_common(1)
            parts = [part for key in rules.tokens(long) for part in ([key] if key in base else key.split("-"))]
            identity = "".join(self._spelling(base[part]) if part in base else part for part in parts)
            if identity not in self._groups:
                alone[short] = long
            elif identity not in (short, short + "s") and (variants := self._written_short(short)):
                self._groups[identity] += variants
        return alone

    def _written_short(self, short: str) -> list[Variant]:
        """Takes an abbreviation out of the groups, unless the text mostly has it as a plain word: "CAN" and "can"."""
        variants = [variant for key in (short, short + "s") for variant in self._groups.get(key, ())]
        if any(one.abbreviation or self._words.label(one.places[0])[1:].islower() for one in variants):
            return []
        for key in short, short + "s":
            self._groups.pop(key, None)
        return [variant._replace(abbreviation=True) for variant in variants]

    def _term(self, variants: list[Variant], definition: str | None) -> Term:
        tokens = self._words.tokens
        variants = sorted(variants, key=lambda variant: (variant.abbreviation, -len(variant.places)))
        main, written = variants[0], list(map(self._written, variants))
        label = self._label(main.length, written[0][0])
        forms = {label.lower(): label}
        for variant, examples in zip(variants, written, strict=True):
            for place in examples[:MOST_FORMS]:
                form = self._joined(place, self._labels(place, variant.length))
                forms.setdefault(form.lower(), form)
        if definition:
            forms.setdefault(definition.lower(), definition)
        places = np.concatenate([variant.places for variant in variants])
        sentence = self._sentences.best(main.places, main.length)
        return Term(
            label,
            self._language.code,
            round(max(variant.score for variant in variants), 4),
            len(places),
            len(set(tokens.documents[places].tolist())),
            tuple(forms.values())[1:],
            Example(self._ids[sentence.document], sentence.text),
        )

    def _written(self, variant: Variant) -> list[int]:
        """A place for each way in which it is written, the commonest first."""
        places = variant.places[:: 1 + len(variant.places) // _SAMPLED_PLACES]
        spans = places[:, None] + np.arange(variant.length)
        ways = list(map(tuple, (self._words.form_ids[spans] * 2 + self._words.tokens.joined[spans]).tolist()))
        example = dict(zip(ways, places.tolist(), strict=True))
        return [example[way] for way, _ in Counter(ways).most_common()]

    def _labels(self, place: int, length: int) -> list[str]:
        return [self._words.label(at) for at in range(place, place + length)]

    def _joined(self, place: int, labels: list[str]) -> str:
        joined = self._words.tokens.joined[place + 1 : place + len(labels)].tolist()
        return labels[0] + "".join(
            ("-" if hyphen else " ") + label for hyphen, label in zip(joined, labels[1:], strict=True)
        )

    def _label(self, length: int, place: int) -> str:
        """As a dictionary would list it: the head uninflected, and an adjective in agreement with it."""
        words, labels = self._words, self._labels(place, length)
        roles = words.tokens.roles[place : place + length].tolist()
        head = roles.index(Role.CONNECTOR) - 1 if Role.CONNECTOR in roles else length - 1
        front = labels[:head]
        if self._language.adjective_endings and any(label.islower() for label in front):
            ending = reference(self._language.code).adjective_ending(words.bases[words.base_ids[place + head]])
            if ending is None:
                return self._joined(place, labels)
            front = [self._grammar.phrase_start([label], ending)[0] for label in front]
        return self._joined(place, [*front, words.base_label(place + head), *labels[head + 1 :]])

    @cached_property
    def _sentences(self) -> Sentences:
        return Sentences(self._words.tokens)
