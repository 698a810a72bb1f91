"""How words are used in technical and scientific writing at large. tools/make_term_reference.py counts it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from twinlex.arrays import Ints

SHARES = (
    "capitalised",  # Of the occurrences inside a sentence.
    "after_article",
    "after_verb_marker",
    "after_content",
    "before_article",
    "before_content",
    "before_sign",
    "ends_noun_phrase",  # Of the occurrences in a run of words behind an article.
    "recurs",  # Of the passages that have the word, those that have it again. Subjects recur, and "important" does not.
    "headword",  # Subject catalogues and encyclopaedias have an entry for it.
)
PROFILE = np.dtype([("per_million", "<f2"), *((name, "u1") for name in SHARES), ("ending", "u1")])
ADJECTIVE_ENDINGS = (None, "e", "er", "es")
"""What `ending` stands for: how an adjective ends before the noun."""
SUFFIX_LENGTHS = (4, 3, 2)
"""A word without a profile takes that of the rare words with its last letters, which stands under "-ing"."""
PHRASE_PROFILE = np.dtype([("documents", "u1"), ("recurs", "u1"), ("headword", "u1")])
"""`documents` is a logarithm."""
_SHORTEST_MODIFIER, _SHORTEST_HEAD = 3, 4
_CODE_BITS = 30


@dataclass(frozen=True, eq=False)
class Reference:
    rows: dict[str, int]
    bases: list[str]
    """For each row, the word's base form by the build's grammar, or "" if that is the word itself."""
    table: NDArray[Any]
    """Shares are stored as 255 times their square root."""
    topics: NDArray[np.int8]
    """For each row, a rough vector of the subjects that the word is used in. All zero for a rare one."""
    phrase_codes: NDArray[np.uint32]
    """Ascending."""
    phrase_table: NDArray[Any]

    def rows_of(self, words: Sequence[str]) -> Ints:
        return np.array([self._row(word) for word in words], np.int32)

    def phrase_profiles(self, codes: NDArray[np.uint32]) -> NDArray[Any]:
        """All zero for a phrase that it lacks."""
        rows = np.searchsorted(self.phrase_codes, codes).clip(max=len(self.phrase_codes) - 1)
        return np.where(self.phrase_codes[rows] == codes, self.phrase_table[rows], np.zeros((), PHRASE_PROFILE))

    def noun_base(self, compound: str) -> str | None:
        """By the longest noun that it ends in."""
        for cut in range(_SHORTEST_MODIFIER, len(compound) - _SHORTEST_HEAD + 1):
            if (row := self.rows.get(head := compound[cut:])) and self.usually_capitalised[row]:
                return compound[:cut] + (self.bases[row] or head)
        return None

    @cached_property
    def usually_capitalised(self) -> list[bool]:
        return list(((self.table["capitalised"] / 255) ** 2 > 0.5).tolist())

    def adjective_ending(self, noun: str) -> str | None:
        """A compound has its head's gender."""
        rows = (self.rows.get(noun[cut:]) for cut in range(max(1, len(noun) - _SHORTEST_HEAD + 1)))
        return next((ADJECTIVE_ENDINGS[code] for row in rows if row and (code := self.table["ending"][row])), None)

    def _row(self, word: str) -> int:
        if (row := self.rows.get(word)) is not None:
            return row
        for length in SUFFIX_LENGTHS:
            if length < len(word) and (row := self.rows.get("-" + word[-length:])) is not None:
                return row
        return self.rows["-"]


def word_codes(words: Sequence[str]) -> NDArray[np.uint64]:
    """Mostly equal for the forms of one word, without a dictionary."""
    return np.array(
        [xxh3_64_intdigest((word.rstrip("emnrsy").removesuffix("i") or word).encode()) for word in words], np.uint64
    )


def phrase_codes(words: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """For each row of word codes."""
    factors = np.arange(1, 2 * words.shape[1], 2, dtype=np.uint64) ** np.uint64(7)
    return np.asarray((words * factors).sum(axis=1, dtype=np.uint64) >> np.uint64(64 - _CODE_BITS), np.uint32)


def suffix_keys(word: str) -> list[str]:
    return [*("-" + word[-length:] for length in SUFFIX_LENGTHS if length < len(word)), "-"]


def reference_path(code: str) -> Path:
    return Path(__file__).with_name(f"reference-{code}.npz")


@cache
def reference(code: str) -> Reference:
    with np.load(reference_path(code)) as stored:
        words, bases = (stored[name].tobytes().decode().split("\n") for name in ("words", "bases"))
        table = np.rec.fromarrays([stored[name] for name in PROFILE.names or ()], PROFILE).view(np.ndarray)
        topics = stored["topics"]
        codes = np.cumsum(stored["phrase_gaps"], dtype=np.uint32)
        phrases = [stored[f"phrase_{name}"] for name in PHRASE_PROFILE.names or ()]
    rows = dict(zip(words, range(len(words)), strict=True))
    return Reference(rows, bases, table, topics, codes, np.rec.fromarrays(phrases, PHRASE_PROFILE).view(np.ndarray))
