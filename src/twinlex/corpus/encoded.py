"""The text of one language as integers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from twinlex.text import TextRules
from twinlex.vectors import Vocabulary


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
    """Document j is the sentences from `documents[j]` up to `documents[j + 1]`."""
    rules: TextRules
