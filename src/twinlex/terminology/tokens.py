"""Text as an array of words and punctuation, in which each word knows its role and where it came from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain, count
from typing import Self

import numpy as np

from twinlex.arrays import Flags, Ints
from twinlex.lang import Language
from twinlex.text.phrases import hyphen_parts, is_content
from twinlex.text.sentences import LONGEST_LISTED, NO, PERHAPS, SURELY, closes
from twinlex.text.words import ADDRESS, OVERLONG, key_of, located, prepare, spelled

STOP, PAUSE = ".", ","
"""The end of a sentence or a line, and any other sign."""
# Paths, file names, markup and formulas.
_CODE = re.compile(r"[\\_={}<>@$]|(?<![\w)])/\w|/[^/]{1,30}/|[^\W\d]{2}\.[a-z]{2}|\w\(\)")
LONG_TEXT_TOKENS = 300_000
CHUNK_OR_LINE_END = re.compile(r"\S+|\n")


# They are no stop words, as one may want to search for them, but no term begins or ends with one.
_BETWEEN_TERMS = frozenset("et al ibid cf inside outside via like using due including regarding according".split())
# Words that a verb follows. They are function words here, although "can" is also a term.
_BEFORE_VERBS = {
    "en": frozenset("to can cannot could will would may might must should shall we they you it which who".split()),
    "de": frozenset("zu wir sie man es er ich".split()),
}


class Role(IntEnum):
    CONTENT = 0
    SIGN = 1
    NUMBER = 2
    ARTICLE = 3
    BEFORE_VERB = 4
    CONNECTOR = 5
    CONJUNCTION = 6
    FUNCTION = 7


@dataclass(frozen=True, eq=False)
class Tokens:
    language: Language
    spellings: list[str]
    """Each way in which a word is written. The first two are `STOP` and `PAUSE`."""
    ids: Ints
    """Each token's spelling. A `STOP` stands first and last."""
    joined: Flags
    """The token follows a hyphen within one written word."""
    chunks: Ints
    """Each token's place among the matches of `CHUNK_OR_LINE_END`, counted through all texts."""
    starts: Ints
    """The first of those places in each text."""
    chunk_ids: Ints
    """For each of those places, a row of `distinct_chunks`."""
    distinct_chunks: list[str]

    @classmethod
    def of(cls, texts: Sequence[str], language: Language) -> Self:
        """Each distinct chunk is read once."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        pieces = [np.fromiter(map(numbers.__getitem__, _chunks(text)), np.int32) for text in texts]
        chunks = np.concatenate(pieces)
        read = [_read(chunk, language) for chunk in numbers]
        spellings: dict[str, int] = defaultdict(count(2).__next__, {STOP: 0, PAUSE: 1})
        flat = list(chain.from_iterable(read))
        ids = np.array([spellings[token.removeprefix("-")] for token in flat], np.int32)
        joined = np.array([token[0] == "-" for token in flat], bool)

        sizes = np.array(list(map(len, read)), np.int32)
        places = np.repeat(np.arange(len(chunks), dtype=np.int32), sizes[chunks])
        # For each token: where its chunk begins in `flat`, less where it begins in the text.
        shifts = (np.cumsum(sizes) - sizes)[chunks] - (np.cumsum(sizes[chunks]) - sizes[chunks])
        rows = shifts[places] + np.arange(len(places))
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        return cls(language, list(spellings), ids[rows], joined[rows], places, starts, chunks, list(numbers))

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def least_count(self) -> int:
        """In a long text, what occurs once would be most of the work, and would not reach the list."""
        return 2 if len(self) > LONG_TEXT_TOKENS else 1

    @cached_property
    def keys(self) -> list[str]:
        """For each spelling."""
        return list(map(key_of, self.spellings))

    @cached_property
    def roles(self) -> Ints:
        language = self.language
        listed = dict.fromkeys(language.numerals, Role.NUMBER) | dict.fromkeys((STOP, PAUSE), Role.SIGN)
        listed |= dict.fromkeys(_BEFORE_VERBS.get(language.code, ()), Role.BEFORE_VERB)
        listed |= dict.fromkeys(language.articles, Role.ARTICLE) | dict.fromkeys(language.connectors, Role.CONNECTOR)
        listed |= dict.fromkeys(language.conjunctions, Role.CONJUNCTION) | dict.fromkeys(_BETWEEN_TERMS, Role.FUNCTION)

        def role(spelling: str, key: str) -> Role:
            if key in listed:
                return listed[key]
            if is_content(spelling, key, language) and not key.endswith("."):
                return Role.CONTENT
            return Role.NUMBER if key[0].isdigit() else Role.FUNCTION

        return np.array(list(map(role, self.spellings, self.keys)), np.int8)[self.ids]

    @cached_property
    def opens_sentence(self) -> Flags:
        after_stop = np.roll(self.ids == 0, 1)
        # A quotation mark, a bullet or a heading's number may stand between.
        return np.asarray(after_stop | np.roll(after_stop & np.isin(self.roles, (Role.SIGN, Role.NUMBER)), 1))

    @cached_property
    def capitalised(self) -> Flags:
        """Where nouns have no capitals, "X-ray" does not count."""
        nouns = self.language.capitalises_nouns
        return np.array([one[0].isupper() and (nouns or one[1:2] != "-") for one in self.spellings], bool)[self.ids]

    @cached_property
    def documents(self) -> Ints:
        return (np.searchsorted(self.starts, self.chunks, side="right") - 1).astype(np.int32)


def framed(text: str) -> str:
    """Between two line ends, so that every word has neighbours. Places in it are one past those in `text`."""
    return f"\n{prepare(text)}\n"


def _chunks(text: str) -> list[str]:
    """The matches of `CHUNK_OR_LINE_END`, found faster."""
    chunks: list[str] = []
    for line in framed(text).split("\n")[:-1]:
        chunks += line.split()
        chunks.append("\n")
    return chunks


def _read(chunk: str, language: Language) -> list[str]:
    """A part behind a hyphen has the hyphen in front."""
    word = chunk[:-1] if chunk[-1] == PAUSE or (chunk[-1] == STOP and len(chunk) > LONGEST_LISTED + 1) else chunk
    if word.isalpha() and spelled(word) == word:
        return [word] if word == chunk else [word, chunk[-1]]
    return [token for _, _, token in placed(chunk, language)]


def placed(chunk: str, language: Language) -> Iterator[tuple[int, int, str]]:
    """The tokens of a chunk, each with its start and end. The parts of a word with hyphens share those."""
    done, closing = 0, NO if chunk[-1].isalnum() else closes(chunk)
    for start, end, spelling in () if _CODE.search(chunk) else located(chunk):
        if start > done:
            yield done, start, PAUSE
        if spelling in (ADDRESS, OVERLONG) or (closing == PERHAPS and spelling[0].isalpha()):  # Such as "Abb."
            yield start, end, PAUSE
        elif "-" in spelling and len(hyphen_parts(key_of(spelling), language)) > 1 and not spelling.endswith("-"):
            first, *rest = spelling.split("-")
            yield from ((start, end, part) for part in (first, *(f"-{part}" for part in rest)))
        else:
            yield start, end, spelling
        done = end
    if done < len(chunk):
        yield done, len(chunk), STOP if chunk == "\n" or chunk[-1] == ":" or closing == SURELY else PAUSE
