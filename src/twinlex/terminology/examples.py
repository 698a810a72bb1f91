"""The sentence that shows a term best."""

from typing import NamedTuple

import numpy as np

from twinlex.arrays import Ints
from twinlex.terminology.tokens import Role, Tokens
from twinlex.text.sentences import ENOUGH, closes, opens

BEST_WORDS = range(8, 36)
CONTEXT_WORDS = 30
"""On either side of the term, where a sentence has no end in sight."""
MOST_CHARACTERS = 1000


class Sentence(NamedTuple):
    document: int
    text: str


class Sentences:
    """By the rules of `sentence_spans`, applied once to each distinct chunk."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        chunks, ids = tokens.distinct_chunks, tokens.chunk_ids
        closing = np.array([0 if chunk[-1].isalnum() else closes(chunk) for chunk in chunks], np.int8)[ids]
        opening = np.array(list(map(opens, chunks)), np.int8)[ids]
        line_end = ids == chunks.index("\n")
        begins = (
            line_end | np.roll(line_end, 1) | ((np.roll(closing, 1) > 0) & (np.roll(closing, 1) + opening >= ENOUGH))
        )
        self._bounds = np.append(np.flatnonzero(begins), len(ids))
        self._of_token = (np.cumsum(begins, dtype=np.int32) - 1)[tokens.chunks]

        lengths = np.diff(self._bounds)
        whole = (opening[self._bounds[:-1]] > 0) * 1.0 + (closing[self._bounds[1:] - 1] > 0)
        clutter = np.bincount(self._of_token, np.isin(tokens.roles, (Role.SIGN, Role.NUMBER))) / lengths
        self._merits = whole + ((lengths >= BEST_WORDS.start) & (lengths < BEST_WORDS.stop)) - 2 * clutter

    def best(self, places: Ints, length: int) -> Sentence:
        """A whole sentence of middling length, in which the term is no part of a longer one."""
        tokens, roles = self._tokens, self._tokens.roles
        alone = (roles[places - 1] != Role.CONTENT) * 0.5 + (roles[places + length] != Role.CONTENT) * 0.5
        place = places[np.argmax(self._merits[self._of_token[places]] + alone)]
        first, last = self._bounds[self._of_token[place]], self._bounds[self._of_token[place + length - 1] + 1]
        start, end = max(first, tokens.chunks[place] - CONTEXT_WORDS), min(last, tokens.chunks[place] + CONTEXT_WORDS)
        chunks = [tokens.distinct_chunks[row] for row in tokens.chunk_ids[start:end].tolist()]
        text = " ".join(["…"] * int(start > first) + chunks + ["…"] * int(end < last)).replace("\u2060", " ")
        return Sentence(int(tokens.documents[place]), text[:MOST_CHARACTERS])
