"""The runs of one to three content words in some passages, counted with NumPy."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.search.analyzer import Analyzer
from twinlex.search.passages import Passage
from twinlex.text.words import ADDRESS, OVERLONG, key_of, spelled

LONGEST = 3
_CONTENT, _LINK, _AFTER_A_BREAK, _BEFORE_A_BREAK = (1 << bit for bit in range(32, 36))
_MIXER = 0x1F3D5B79A9E3779B
_REPEATED, _FEWEST_REPEATED = 0.25, 4
"""The share and the number of its phrases that a passage must have from another to repeat it."""
_REMEMBERED_CHUNKS = 300_000


class Word(NamedTuple):
    traits: int
    """The code of its base form, and above that the flags."""
    spelling: str = ""
    key: str = ""


class WordReader:
    """Reads what stands between two spaces."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self.read = lru_cache(_REMEMBERED_CHUNKS)(self._read)

    def _read(self, chunk: str) -> Word:
        spelling, analyzer = spelled(chunk), self._analyzer
        if (
            " " in spelling
            or spelling in (ADDRESS, OVERLONG)
            or spelling.endswith("-")
            or spelling.lower() == spelling.upper()
        ):
            return Word(0)
        key, rules = key_of(spelling), analyzer.forms.language
        idle = key in rules.stopwords or key in rules.numerals
        row = analyzer.forms.listed(key)
        # The stem would make one word of "engine" and "engineering".
        traits = zlib.crc32(analyzer.stem(key).encode()) if row is None else row
        traits |= _CONTENT * (not idle) | _LINK * (key == rules.genitive)
        traits |= _AFTER_A_BREAK * (not chunk[0].isalnum()) | _BEFORE_A_BREAK * (not chunk[-1].isalnum())
        return Word(traits, spelling, key)


class Ngrams:
    """Each array has a value for each distinct run."""

    def __init__(self, passages: Sequence[Passage], reader: WordReader) -> None:
        chunks: list[str] = []
        ends = []
        for passage in passages:
            for part in (passage.title, passage.text[len(passage.title) :]):
                chunks += [*part.replace("\n", " . ").split(), "."]
                ends.append(len(chunks))
        self.words = list(map(reader.read, chunks))
        traits = np.fromiter(map(itemgetter(0), self.words), np.int64, len(chunks))
        content = traits & _CONTENT > 0
        unbroken = np.append((traits[:-1] & _BEFORE_A_BREAK | traits[1:] & _AFTER_A_BREAK) == 0, False)
        starts, lengths, codes = _runs(traits, content, unbroken)

        order = np.argsort(codes, kind="stable")
        self._starts, lengths = starts[order], lengths[order]
        new = np.diff(codes[order], prepend=-1) != 0
        self._bounds = np.append(np.flatnonzero(new), len(new))
        runs = np.cumsum(new) - 1
        self._runs, self._size = runs, int(new.sum())
        parts = np.searchsorted(ends, self._starts, "right")
        self._passages, self._in_title = parts // 2, parts % 2 == 0
        self._first_in_passage = new | (np.diff(self._passages, prepend=-1) != 0)

        self.first, self.lengths = self._starts[new], lengths[new]
        self.counts = np.diff(self._bounds)
        self.passage_counts = np.bincount(runs, self._first_in_passage, self._size)
        numbers = {id(passage.document): place for place, passage in enumerate(passages)}
        self.document_counts = self._distinct(np.array([numbers[id(passage.document)] for passage in passages]))
        self.works = self._works(len(passages))
        """For each passage, the first that repeats it, as the editions of a book and a family of patents do."""
        self.work_counts = self._distinct(self.works)
        last = self._starts + lengths - 1
        self.closing = self._mean(~(unbroken[last] & content[last + 1]))
        """How often no content word follows, as none does at the end of a noun phrase."""
        self._at = np.full((LONGEST + 2, len(traits)), -1)
        self._at[lengths, self._starts] = runs

    def shares(self, weights: Floats) -> tuple[Floats, Floats]:
        """The weight of the passages that have it, and of those that have it in their title."""
        counted = weights[self._passages] * self._first_in_passage
        anywhere, titled = (np.bincount(self._runs, one, self._size) for one in (counted, counted * self._in_title))
        return anywhere.astype(np.float32), titled.astype(np.float32)

    def starts(self, run: int) -> Ints:
        return self._starts[self._bounds[run] : self._bounds[run + 1]]

    def passages(self, run: int) -> Ints:
        span = slice(self._bounds[run], self._bounds[run + 1])
        return np.asarray(self._passages[span][self._first_in_passage[span]])

    def ends(self, runs: Ints) -> tuple[Ints, Ints]:
        """The runs that are their first and their last words."""
        return self._at[1, self.first[runs]], self._at[1, self.first[runs] + self.lengths[runs] - 1]

    def enclosed(self) -> Floats:
        """The greatest share of its uses that one longer run accounts for: all of "exchange membrane"."""
        within = np.zeros(self._size + 1)
        longer = np.flatnonzero(self.lengths > 1)
        for shift in (0, 1):
            np.maximum.at(within, self._at[self.lengths[longer] - 1, self.first[longer] + shift], self.counts[longer])
        return np.asarray(within[:-1] / self.counts, np.float32)

    def _distinct(self, groups: Ints) -> Ints:
        """In how many groups of passages it stands."""
        return np.bincount(np.unique(self._runs * len(groups) + groups[self._passages]) // len(groups))

    def _works(self, size: int) -> Ints:
        phrases = self._first_in_passage & (self.lengths > 1)[self._runs]
        shared = phrases & (self.passage_counts > 1)[self._runs]
        columns = np.unique(self._runs[shared], return_inverse=True)[1]
        table = np.zeros((size, columns.max(initial=0) + 1), np.float32)
        table[self._passages[shared], columns] = 1
        sizes = np.bincount(self._passages[phrases], minlength=size)
        repeats = table @ table.T >= np.maximum(_REPEATED * np.minimum(sizes, sizes[:, None]), _FEWEST_REPEATED)
        works = (repeats | np.eye(size, dtype=bool)).argmax(axis=1)
        return np.asarray(works[works])

    def _mean(self, values: Flags) -> Floats:
        return np.asarray(np.bincount(self._runs, values, self._size) / self.counts, np.float32)


def _runs(traits: Ints, content: Flags, unbroken: Flags) -> tuple[Ints, Ints, Ints]:
    """The start, length and code of every run. Only a word such as "of" may stand between its content words."""
    words = (traits & 0xFFFFFFFF) + 1
    starts, found = np.flatnonzero(content), []
    codes = words[starts]
    for length in range(1, LONGEST + 1):
        whole = content[starts + length - 1]
        found.append((starts[whole], np.full(whole.sum(), length), codes[whole]))
        going = unbroken[starts + length - 1] & (traits[starts + length] & (_CONTENT | _LINK) > 0)
        starts = starts[going]
        codes = codes[going] * _MIXER + words[starts + length]
    starts, lengths, codes = map(np.concatenate, zip(*found, strict=True))
    return starts, lengths, codes
