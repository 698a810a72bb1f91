"""The terms of a short text, such as a brief, where they stand in it."""

from typing import NamedTuple

import numpy as np

from twinlex.lang import language
from twinlex.terminology.scoring import scored_candidates
from twinlex.terminology.tokens import CHUNK_OR_LINE_END, Tokens, framed, placed
from twinlex.terminology.words import Words

LEAST_PHRASE_SCORE = 0.3


class Concept(NamedTuple):
    start: int
    end: int
    text: str
    score: float
    """From 0 to 1. Verbs and everyday words score low."""


def concepts(text: str, code: str) -> list[Concept]:
    """Every word but the function words, in order: as part of the best phrase that it stands in, or else alone.

    For German and English. It loads no model.
    """
    tokens = Tokens.of([text], language(code))
    spans = [
        (chunk.start() + start - 1, chunk.start() + end - 1)
        for chunk in CHUNK_OR_LINE_END.finditer(framed(text))
        for start, end, _ in placed(chunk[0], tokens.language)
    ]
    choices = []
    for one in scored_candidates(Words.of(tokens)):
        length, scores = one.candidates.length, one.scores[one.candidates.owners].tolist()
        for place, score in zip(one.candidates.places.tolist(), scores, strict=True):
            if spans[place] == spans[place + length - 1]:  # One written word, with or without hyphens.
                choices.append((0.0, place, length, score))
            elif score >= LEAST_PHRASE_SCORE:
                choices.append((-score * length, place, length, score))
    taken, found = np.zeros(len(tokens), bool), []
    for _, place, length, score in sorted(choices):
        if not taken[place : place + length].any():
            taken[place : place + length] = True
            start, end = spans[place][0], spans[place + length - 1][1]
            found.append(Concept(start, end, text[start:end], round(score, 4)))
    return sorted(found)
