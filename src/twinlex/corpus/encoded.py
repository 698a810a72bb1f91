"""The text of one language as integers."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twinlex.storage import Folder, FolderWriter
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

ARRAYS = ("tokens", "sentences", "documents")


@dataclass(frozen=True, eq=False, repr=False)
class EncodedText:
    language: str
    vocabulary: Vocabulary
    """Every term of the text, most frequent first, so that a minimum count cuts off a tail of rows."""
    tokens: NDArray[np.uint32]
    """Vocabulary rows, usually memory-mapped."""
    sentences: NDArray[np.int64]
    """Sentence i is `tokens[sentences[i]:sentences[i + 1]]`. It may have any length."""
    documents: NDArray[np.int64]
    """Document j is the sentences from `documents[j]` up to `documents[j + 1]`. It may have none."""
    rules: TextRules
    discarded: dict[str, int] = field(default_factory=dict)
    """How much was left out, by kind: repeated documents and sentences, addresses, overlong words."""

    def __repr__(self) -> str:
        return f"<EncodedText {self.language}: {len(self.tokens):,} tokens, {len(self.vocabulary):,} terms>"

    def write(self, folder: FolderWriter) -> None:
        folder.meta.update(language=self.language, rules=self.rules.to_json(), discarded=self.discarded)
        self.vocabulary.write(folder)
        for name in ARRAYS:
            if not (folder.path / f"{name}.npy").exists():  # Ingestion streams them straight into the folder.
                folder.array(name, getattr(self, name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        tokens, sentences, documents = map(folder.array, ARRAYS)
        language, rules, discarded = (folder.meta[name] for name in ("language", "rules", "discarded"))
        vocabulary = Vocabulary.read(folder)
        return cls(language, vocabulary, tokens, sentences, documents, TextRules.from_json(rules), discarded)
