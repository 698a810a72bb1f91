"""The text rules that are saved with every corpus and model."""

import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Self

from twinlex.errors import InputError
from twinlex.text.words import (
    ADDRESS,
    CHUNK,
    LONGEST_WORD,
    OVERLONG,
    key_of,
    located,
    lower,
    plain_form,
    prepare,
    spelled,
)

VERSION = 1
_PLAIN_TERM = re.compile(r"[A-Za-zÄÖÜäöüß]{1,100}(?: [A-Za-zÄÖÜäöüß]{1,100})*")


@dataclass(frozen=True)
class TextRules:
    pretokenized: bool = False
    """Split at ASCII spaces only and keep case, as gensim's `corpus_file` does."""
    version: int = VERSION

    def tokens(self, text: str) -> list[str]:
        """The words of `text` as vocabulary keys."""
        if self.pretokenized:
            return CHUNK.findall(text)
        chunks = CHUNK.findall(prepare(text))
        return [key for chunk in chunks for key in (_keys if len(chunk) > LONGEST_WORD else _recent_keys)(chunk)]

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """Each word's start and end in `text`, and its key."""
        if self.pretokenized:
            return [(*chunk.span(), chunk[0]) for chunk in CHUNK.finditer(text)]
        return [
            (chunk.start() + start, chunk.start() + end, key_of(spelling))
            for chunk in CHUNK.finditer(prepare(text))
            for start, end, spelling in located(chunk[0])
            if spelling not in (ADDRESS, OVERLONG)
        ]

    def key(self, term: str) -> str:
        """The vocabulary key of a term of one or more words: its tokens, joined by spaces."""
        if not self.pretokenized and _PLAIN_TERM.fullmatch(term):
            return term.lower()
        return " ".join(self.tokens(term))

    @staticmethod
    def fold(text: str) -> str:
        """Lower case and plain forms, with nothing cut away."""
        return lower(text if text.isascii() else plain_form(text))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        if stored.get("version", VERSION) > VERSION:
            raise InputError("This was made with newer text rules than this twinlex has. Upgrade twinlex.")
        return cls(**stored)


def _keys(chunk: str) -> tuple[str, ...]:
    return tuple(key_of(spelling) for spelling in spelled(chunk).split() if spelling not in (ADDRESS, OVERLONG))


_recent_keys = lru_cache(maxsize=1 << 16)(_keys)
