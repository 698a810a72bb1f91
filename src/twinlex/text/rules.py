"""The text rules that are saved with every corpus and model."""

import re
import unicodedata
from dataclasses import asdict, dataclass
from typing import Any, Self

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@dataclass(frozen=True)
class TextRules:
    pretokenized: bool = False
    """Split at spaces only and keep case, as gensim's `corpus_file` does."""

    def tokens(self, text: str) -> list[str]:
        """The words of `text` as vocabulary keys."""
        return text.split() if self.pretokenized else _WORD.findall(self.fold(text))

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """Each word's start and end in `text`, and its key."""
        return [(word.start(), word.end(), self.fold(word[0])) for word in _WORD.finditer(text)]

    def key(self, term: str) -> str:
        """The vocabulary key of a term of one or more words: its tokens, joined by spaces."""
        return " ".join(self.tokens(term))

    @staticmethod
    def fold(text: str) -> str:
        return unicodedata.normalize("NFKC", text).lower()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored)
