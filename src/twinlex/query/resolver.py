"""Understanding one typed term in one language: as it stands, as a form of a known term, by its parts, or as a typo."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from twinlex.arrays import Floats
from twinlex.lang.compounds import LEAST_COUNT, Split, split
from twinlex.lexicon.attributes import TermBatch, find_parts_by_root, root_and_suffix, spelled_attributes
from twinlex.lexicon.composition import with_parts
from twinlex.lexicon.forms import Forms
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.space import Space
from twinlex.query.typos import Typos
from twinlex.text import TextRules

LIKELY_SPLIT = 0.5
_CHANCE_OF_ANOTHER_CASE = 0.45
_NEARER = 0.1
_RELATIVES = 6
_SHORTEST_SAFE_PART, _SHORTEST_LONE_HEAD, _SHORTEST_OF_THREE_PARTS = 4, 5, 8
_LONGEST_PHRASE = 6
_MOST_LEFT_OUT = 40
"""Letters."""
# How often a word is taken to occur, when its cut is weighed against its being a word of its own.
_COUNT_WITH_RELATIVES, _COUNT_OF_A_PART = 20, 5


class Match(IntEnum):
    """How a term was understood, surest first."""

    EXACT = 0
    FORM = 1
    PARTS = 2
    TYPO = 3
    HEAD = 4


@dataclass(frozen=True, eq=False)
class ResolvedTerm:
    language: str
    match: Match
    vector: Floats
    rows: tuple[int, ...]
    """The term's own row, or those of the terms through which it was understood."""
    unseen: TermBatch | None = None
    """The term as the ranker needs it, if it has no row."""
    chance: float = 1.0
    """That the row is the term that was meant."""

    @property
    def row(self) -> int | None:
        return self.rows[0] if self.match in (Match.EXACT, Match.FORM, Match.TYPO) else None


class TermResolver:
    """For the study's methods, which know a term or do not, except that subwords give any word a vector."""

    def __init__(self, space: Space, rules: TextRules) -> None:
        self.space, self.rules = space, rules
        self.forms: Forms = space.forms
        self.typos = Typos(space)

    def read(self, text: str, worst: Match = Match.HEAD) -> ResolvedTerm | None:
        space = self.space
        if (row := space.vocabulary.find(text, self.rules)) is not None:
            return self._at(row, Match.EXACT)
        if space.subwords and space.transform and (raw := space.subwords.vector(self.rules.key(text))) is not None:
            return ResolvedTerm(space.language, Match.PARTS, space.transform.apply(raw), ())
        return None

    def form(self, key: str) -> int | None:
        return self.forms.row(key)

    def parts(self, reading: ResolvedTerm) -> Sequence[int]:
        """The rows by which to explain a reading."""
        return reading.rows

    def _at(self, row: int, match: Match, chance: float = 1.0) -> ResolvedTerm | None:
        vector = self.space.matrix[row]
        return (
            ResolvedTerm(self.space.language, match, vector, (row,), chance=chance)
            if np.count_nonzero(vector)
            else None
        )


class AnalysingResolver(TermResolver):
    """For the default recipes."""

    def read(self, text: str, worst: Match = Match.HEAD) -> ResolvedTerm | None:
        key = self.rules.key(text)
        if (row := self.space.vocabulary.rows.get(key)) is not None:
            return self._at(row, Match.EXACT)
        if not any(map(str.isalpha, key)) or key.count(" ") >= _LONGEST_PHRASE:
            return None
        if (row := self.form(key)) is not None:
            if self.space.written(row).replace("-", " ") == key.replace("-", " "):
                return self._at(row, Match.EXACT)
            return self._at(row, Match.FORM, _CHANCE_OF_ANOTHER_CASE if self._looks_like_a_noun(text, row) else 1)
        if worst < Match.PARTS:
            return None
        key = self._singular(key)
        cut, relatives = self._split(key), self._relatives(key)
        # A short part is often chance, and the word a slip of the finger.
        if (cut is None or min(len(cut.modifier), len(cut.head)) < _SHORTEST_SAFE_PART) and not relatives:
            listed = (
                self.space.analysis
                and self.space.analysis.term_base
                and self.space.analysis.term_base.translations(key)
            )
            if worst >= Match.TYPO and not listed and (meant := self.typos.meant(key)):
                return self._at(meant[0], Match.TYPO, meant[1])
            if cut is None and worst >= Match.HEAD and (head := self._lone_head(key)):
                return self._unseen(key, Split("", head, 0), relatives, Match.HEAD)
        return self._unseen(key, cut, relatives, Match.PARTS)

    def parts(self, reading: ResolvedTerm) -> Sequence[int]:
        """A term of three parts gets its vector from two of them, but it is translated by all."""
        if reading.unseen is None or len(reading.rows) < 2:
            return reading.rows
        key, terms = reading.unseen.keys[0], self.space.vocabulary.terms
        if not _SHORTEST_SAFE_PART <= len(key) - sum(len(terms[row]) for row in reading.rows) <= _MOST_LEFT_OUT:
            return reading.rows
        words = [word for word in key.replace("-", " ").split() if word not in self.space.rules.stopwords]
        found = self._pieces(" ".join(words))
        return found if len(found) > len(reading.rows) else reading.rows

    @remembered
    def _pieces(self, key: str) -> list[int]:
        """The fewest known terms that make it up, or none."""
        if (row := self.form(key)) is not None:
            return [row]
        if " " in key:
            ways = [(key[:at], key[at + 1 :]) for at in range(len(key)) if key[at] == " "]
        else:
            links = self.space.rules.links
            heads = range(_SHORTEST_SAFE_PART, len(key) - _SHORTEST_SAFE_PART + 1)
            fronts = [(key[:at], key[at:]) for at in heads if self.forms.part(key[at:])]
            ways = [
                (front.removesuffix(added) + dropped, head)
                for front, head in fronts
                for added, dropped in links
                if front.endswith(added)
            ]
        halves = ((self._pieces(front), self._pieces(back)) for front, back in ways)
        return min((front + back for front, back in halves if front and back), key=len, default=[])

    def _looks_like_a_noun(self, text: str, row: int) -> bool:
        """A capital on a form of a verb or adjective: "Riet" may be of raten, or a word of the weavers."""
        language, term = self.space.rules, self.space.vocabulary.terms[row]
        if (
            not language.capitalises_nouns
            or not text.istitle()
            or " " in text
            or term in language.respellings(text.lower())
        ):
            return False
        return self.space.vocabulary.labels[row] == term or self.forms.is_irregular(text.lower(), row)

    def _unseen(self, key: str, cut: Split | None, relatives: list[int], match: Match) -> ResolvedTerm | None:
        """The term through its parts and through the other words that have its root."""
        assert self.space.analysis is not None
        known, language = self.space.terms, self.space.rules
        attributes = spelled_attributes([key], [cut], language, self.space.vocabulary.rows)
        find_parts_by_root(attributes, self.space.analysis.index.by_root)
        parts = [int(attributes[part][0]) for part in ("modifier", "head") if attributes[part][0] >= 0]
        if not parts and not relatives:
            return None
        if cut:
            attributes["split_confidence"] = cut.confidence(_COUNT_WITH_RELATIVES if relatives else 1)
            if attributes["head"][0] >= 0:
                for name in ("word_class", "participle"):
                    attributes[name] = known.attributes[name][attributes["head"]]
        shares = np.sqrt(known.counts[relatives], dtype=np.float32)
        own = np.asarray(shares / max(shares.sum(), 1) @ known.vectors[relatives], np.float32)[None]
        counts = np.zeros(1, np.int64)
        vectors = with_parts(own, counts, attributes, known.vectors)
        rows = parts if parts and attributes["split_confidence"][0] > LIKELY_SPLIT else relatives[:1] or parts
        unseen = TermBatch(language, [key], counts, vectors, attributes)
        return ResolvedTerm(self.space.language, match, vectors[0], tuple(rows), unseen)

    def _split(self, key: str) -> Split | None:
        language = self.space.rules
        if " " in key or ("-" in key and language.hyphen_parts_words):
            return self._split_words(key.replace("-", " ").split())
        cuts = (split(stem, self.forms.part, language) for stem in self._stems(key))
        if cut := next(filter(None, cuts), None) or split(key, self._part_or_its_head, language):
            return cut
        name, _, last = key.rpartition("-")  # Before a hyphen may stand a name or a loan word: Hairpin-Wicklung.
        return Split(name, head[0], math.inf) if name and (head := self._part_or_its_head(last)) else None

    def _singular(self, key: str) -> str:
        """A head may be a word of its own and another's plural. The modifier tells: Motorschütze are no marksmen."""
        language, matrix, rows = self.space.rules, self.space.matrix, self.space.vocabulary.rows
        for stem in language.uninflected(key, language.ambiguous_endings[:1]):
            ours, other = (split(word, self.forms.part, language) for word in (key, stem))
            if (
                ours
                and other
                and ours.modifier == other.modifier
                and {ours.modifier, ours.head, other.head} <= rows.keys()
            ):
                near, far = matrix[[rows[other.head], rows[ours.head]]] @ matrix[rows[ours.modifier]]
                if near > far + _NEARER and self.space.vocabulary.labels[rows[other.head]].istitle():
                    return stem
        return key

    def _stems(self, key: str) -> Iterator[str]:
        """Each spelling that the key may stand for, with and without an ending."""
        for spelling in self.space.rules.respellings(self.forms.base(key)):
            yield from (spelling, *self.space.rules.uninflected(spelling))

    def _split_words(self, words: list[str]) -> Split | None:
        language, vocabulary = self.space.rules, self.space.vocabulary
        content = [word for word in language.modifier_first(words) if word not in language.stopwords]
        bases = [self._word_or_its_head(word) for word in content]
        if len(content) < 2 or None in bases:
            return None
        known = [base for base in bases if base]
        cuts = [(" ".join(known[:cut]), " ".join(known[cut:])) for cut in range(1, len(known))]
        whole = (cut for cut in cuts if all(part in vocabulary.rows for part in cut))
        return Split(*next(whole, (known[-2], known[-1])), math.inf)

    def _word_or_its_head(self, word: str) -> str | None:
        negated = re.fullmatch(self.space.rules.negations or "(?!)", word)
        for spelling in (word, negated and negated[1]):
            if spelling and (row := self.form(spelling)) is not None:
                return self.space.vocabulary.terms[row]
        return found[0] if (found := self._part_or_its_head(self.forms.base(word))) else None

    def _part_or_its_head(self, word: str) -> tuple[str, int] | None:
        """For words of three parts and more, and for what hyphens set apart: "CNC-Drehzentrum"."""
        language = self.space.rules
        if part := self.forms.part(word):
            return part
        cut = split(word, self.forms.part, language) if len(word) >= _SHORTEST_OF_THREE_PARTS else None
        if cut and cut.confidence(_COUNT_OF_A_PART) > LIKELY_SPLIT:
            return cut.head, LEAST_COUNT
        known = len(word) > 2 and word in self.space.vocabulary.rows and word not in language.stopwords
        return (word, LEAST_COUNT) if known else None

    def _lone_head(self, key: str) -> str | None:
        last_cut = min(len(key) - _SHORTEST_LONE_HEAD, len(key) * 3 // 5)
        heads = (self.forms.part(key[cut:]) for cut in range(2, last_cut + 1))
        return next((head[0] for head in heads if head), None)

    def _relatives(self, key: str) -> list[int]:
        assert self.space.analysis is not None
        for stem in self._stems(key):
            rows = self.space.analysis.index.by_root.of_key(root_and_suffix(stem, self.space.rules)[0], _RELATIVES)
            if found := [row for row in rows if len(self.space.vocabulary.terms[row]) > 3]:
                return found
        return []
