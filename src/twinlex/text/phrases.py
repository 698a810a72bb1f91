"""Which words may make a term, and how firmly they stand together. For the build, for `terms` and for briefs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.lang import Language


def is_content(spelling: str, key: str, language: Language) -> bool:
    """A term begins and ends with such a word: no function word, no number, and not the "Mess-" of "Mess- und"."""
    return key not in language.stopwords and any(map(str.isalpha, key)) and not spelling.endswith("-")


def hyphen_parts(key: str, language: Language) -> list[str]:
    """ "heat-exchanger" is the phrase "heat exchanger", but "built-in" and "x-axis" are words."""
    parts = key.split("-") if language.hyphen_parts_words else [key]
    apart = all(len(part) > 2 and part.isalpha() and part not in language.stopwords for part in parts)
    return parts if apart else [key]


def cohesion(count: NDArray[Any], strongest_parts: NDArray[Any], total: int) -> NDArray[np.float64]:
    """Normalised pointwise mutual information where a phrase is weakest: 0 by chance, 1 for inseparable words.

    `strongest_parts` is the largest product of the counts of two parts that the phrase can be cut into.
    """
    return np.asarray(np.log(count * float(total) / strongest_parts) / np.log(np.maximum(total / count, 2)))
