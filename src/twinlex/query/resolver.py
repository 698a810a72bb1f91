"""Understanding one typed term in one language: as it stands, as a form of a known term, by its parts, or as a typo."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from twinlex.arrays import Floats
from twinlex.lang.compounds import Split, can_be_part, split
from twinlex.lang.spelling import respellings, uninflected
from twinlex.lang.stopwords import stopwords
from twinlex.lexicon.attributes import Terms, find_parts_by_root, spelled_traits
from twinlex.lexicon.composition import with_parts
from twinlex.lexicon.space import Space
from twinlex.text import TextRules

_RELATIVES = 6
_SHORTEST_LONE_HEAD = 5
_LONGEST_PHRASE = 5


class Match(IntEnum):
    """How a term was understood, surest first."""

    EXACT = 0
    FORM = 1
    PARTS = 2
    TYPO = 3
    HEAD = 4


@dataclass(frozen=True, eq=False)
class Reading:
    language: str
    match: Match
    vector: Floats
    rows: tuple[int, ...]
    """The term's own row, or those of the terms through which it was understood."""
    unseen: Terms | None = None
    """The term as the ranker needs it, if it has no row."""

    @property
    def row(self) -> int | None:
        return self.rows[0] if self.match in (Match.EXACT, Match.FORM, Match.TYPO) else None


@dataclass(frozen=True, eq=False)
class Reader:
    space: Space
    rules: TextRules

    def read(self, text: str, worst: Match = Match.HEAD) -> Reading | None:
        if self.space.analysis is None:
            return self._read_plainly(text)
        key = self.rules.key(text)
        if (row := self.space.vocabulary.rows.get(key)) is not None:
            return self._at(row, Match.EXACT)
        if not any(map(str.isalpha, key)) or key.count(" ") >= _LONGEST_PHRASE:
            return None
        if (row := self.form(key)) is not None:
            return self._at(row, Match.FORM)
        if worst < Match.PARTS:
            return None
        cut, relatives = self._split(key), self._relatives(key)
        # A short part is often chance, and the word a slip of the finger.
        if (cut is None or min(len(cut.modifier), len(cut.head)) < 4) and not relatives:
            if worst >= Match.TYPO and (row := self._typo(key)) is not None:
                return self._at(row, Match.TYPO)
            if cut is None and worst >= Match.HEAD and (head := self._lone_head(key)):
                return self._unseen(key, Split("", head, 0), relatives, Match.HEAD)
        return self._unseen(key, cut, relatives, Match.PARTS)

    def _unseen(self, key: str, cut: Split | None, relatives: list[int], match: Match) -> Reading | None:
        """The term through its parts and through the other words that have its root."""
        assert self.space.analysis is not None
        known = self.space.terms
        traits = spelled_traits([key], [cut], self.space.language, self.space.vocabulary.rows)
        find_parts_by_root(traits, self.space.analysis.directory.by_root)
        parts = [int(traits[part][0]) for part in ("modifier", "head") if traits[part][0] >= 0]
        if not parts and not relatives:
            return None
        if cut:
            traits["firmness"] = cut.firmness(20 if relatives else 1)
            if traits["head"][0] >= 0:
                for name in ("word_class", "participle"):
                    traits[name] = known.traits[name][traits["head"]]
        shares = np.sqrt(known.counts[relatives], dtype=np.float32)
        own = np.asarray(shares / max(shares.sum(), 1) @ known.vectors[relatives], np.float32)[None]
        counts = np.zeros(1, np.int64)
        vectors = with_parts(own, counts, traits, known.vectors)
        rows = parts if parts and traits["firmness"][0] > 0.5 else relatives[:1] or parts
        return Reading(self.space.language, match, vectors[0], tuple(rows), Terms([key], counts, vectors, traits))

    def form(self, key: str) -> int | None:
        """The row of a term that is inflected, or written without umlauts, or with other hyphens."""
        if (row := self._listed(key)) is not None:
            return row
        for stem in self._stems(key, key.replace(" ", "-")):
            if (row := self._listed(stem)) is not None:
                return row
        bases = self._bases(key.replace("-", " ").split()) if " " in key or "-" in key else None
        return self._listed(" ".join(bases)) if bases else None

    def _split(self, key: str) -> Split | None:
        if " " in key or ("-" in key and self.space.language == "en"):
            return self._split_words(key.replace("-", " ").split())
        language = self.space.language
        if cut := next(filter(None, (split(stem, self._part, language) for stem in self._stems(key))), None):
            return cut
        return split(key, self._part_or_its_head, language)

    def similar_spellings(self, text: str, count: int) -> list[tuple[float, int]]:
        """The similarity and the row of the terms that are spelled most alike."""
        from rapidfuzz import fuzz, process

        found = process.extract(
            self.rules.key(text), self.space.vocabulary.terms, scorer=fuzz.ratio, limit=count, score_cutoff=45
        )
        return [(similarity, row) for _, similarity, row in found]

    def _read_plainly(self, text: str) -> Reading | None:
        """The study's methods know a term or they do not, except that subwords give any word a vector."""
        space = self.space
        if (row := space.vocabulary.find(text, self.rules)) is not None:
            return self._at(row, Match.EXACT)
        if space.subwords and space.transform and (raw := space.subwords.vector(self.rules.key(text))) is not None:
            return Reading(space.language, Match.PARTS, space.transform.apply(raw), ())
        return None

    def _at(self, row: int, match: Match) -> Reading | None:
        vector = self.space.matrix[row]
        return Reading(self.space.language, match, vector, (row,)) if vector.any() else None

    def _stems(self, key: str, *more_spellings: str) -> Iterator[str]:
        """Each spelling that the key may stand for, with and without an ending."""
        for spelling in (*respellings(key), *more_spellings):
            yield from (spelling, *uninflected(spelling, self.space.language))

    def _listed(self, key: str) -> int | None:
        row = self.space.vocabulary.rows.get(key)
        return self.space.analysis.forms.get(key) if row is None and self.space.analysis else row

    def _bases(self, words: list[str]) -> list[str] | None:
        rows = [self.form(word) for word in words]
        return None if None in rows else [self.space.vocabulary.terms[row] for row in rows if row is not None]

    def _split_words(self, words: list[str]) -> Split | None:
        if self.space.language == "en" and "of" in words[1:-1]:
            words = words[words.index("of") + 1 :] + words[: words.index("of")]
        content = [word for word in words if word not in stopwords(self.space.language)]
        if len(content) < 2 or not (bases := self._bases(content)):
            return None
        cuts = [(" ".join(bases[:cut]), " ".join(bases[cut:])) for cut in range(1, len(bases))]
        whole = (cut for cut in cuts if all(part in self.space.vocabulary.rows for part in cut))
        return Split(*next(whole, (bases[-2], bases[-1])), math.inf)

    def _part(self, word: str) -> tuple[str, int] | None:
        if (row := self._listed(word)) is None or word in self._stopwords:
            return None
        vocabulary = self.space.vocabulary
        count = int(vocabulary.counts[row])
        usable = can_be_part(word, count) and self.space.terms.traits["oddity"][row] < 0.55
        return (vocabulary.terms[row], count) if usable else None

    def _part_or_its_head(self, word: str) -> tuple[str, int] | None:
        """For words of three parts and more, and for what hyphens set apart: "CNC-Drehzentrum"."""
        if part := self._part(word):
            return part
        if len(word) > 7 and (cut := split(word, self._part, self.space.language)) and cut.firmness(5) > 0.5:
            return cut.head, 3
        return (
            (word, 3) if len(word) > 2 and word in self.space.vocabulary.rows and word not in self._stopwords else None
        )

    def _lone_head(self, key: str) -> str | None:
        heads = (self._part(key[cut:]) for cut in range(2, min(len(key) - _SHORTEST_LONE_HEAD, len(key) * 3 // 5) + 1))
        return next((head[0] for head in heads if head), None)

    def _relatives(self, key: str) -> list[int]:
        assert self.space.analysis is not None
        language = self.space.language
        stems = list(self._stems(key))
        roots = spelled_traits(stems, [None] * len(stems), language, {})["root"]
        for rows in self.space.analysis.directory.by_root.first(roots, _RELATIVES).tolist():
            if found := [row for row in rows if row >= 0 and len(self.space.vocabulary.terms[row]) > 3]:
                return found
        return []

    def _typo(self, key: str) -> int | None:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(key) < 5:
            return None
        allowed = 1 if len(key) < 12 else 2
        # Of equally near terms the first is found, which is the most frequent.
        found = process.extractOne(key, self.space.vocabulary.terms, scorer=OSA.distance, score_cutoff=allowed)
        return found[2] if found and self.space.terms.traits["oddity"][found[2]] < 1 else None

    @cached_property
    def _stopwords(self) -> frozenset[str]:
        return stopwords(self.space.language)
