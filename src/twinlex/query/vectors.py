"""From the terms of a query to what is looked for in each language."""

from collections.abc import Sequence

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.lexicon.space import Space
from twinlex.query.resolver import ResolvedTerm
from twinlex.query.suggestion import QueryVector

_SURE = 0.35


def aims(
    spaces: dict[str, Space],
    wanted: Sequence[tuple[ResolvedTerm, Sequence[tuple[int, float]]]],
    avoided: Sequence[ResolvedTerm],
    breadth: float,
) -> dict[str, QueryVector]:
    """`wanted` holds each term with the rows and confidences of its translations."""
    shunned = np.array([reading.vector for reading in avoided], np.float32)
    found = {}
    for language, space in spaces.items():
        vector = unit(np.sum([_pull(spaces, reading, translations, space) for reading, translations in wanted], axis=0))
        if avoided:
            vector = unit(vector - 0.35 * unit(shunned.sum(axis=0)))
        typed = [reading for reading in (*(reading for reading, _ in wanted), *avoided) if reading.language == language]
        asked = [reading.row for reading in typed if reading.row is not None]
        translated = [
            row
            for reading, translations in wanted
            if reading.language != language
            for row, confidence in translations[:1]
            if confidence >= _SURE and row not in asked
        ]
        found[language] = QueryVector(vector, shunned, asked, translated if len(wanted) == 1 else (), breadth)
    return found


def _pull(
    spaces: dict[str, Space], reading: ResolvedTerm, translations: Sequence[tuple[int, float]], target: Space
) -> Floats:
    """A term's translations settle its sense, and say most in their own language. Its parts' stand in for them."""
    own = spaces[reading.language]
    other = next(space for space in spaces.values() if space is not own)
    if own.analysis and reading.row is not None and sum(confidence for _, confidence in translations) < _SURE:
        table, attributes = own.analysis.translations, own.analysis.attributes[reading.row]
        parts = [row for row in (attributes["modifier"], attributes["head"]) if row >= 0 and table.rows[row, 0] >= 0]
        translations = [
            *translations,
            *((table.rows[row, 0], 0.4 * float(attributes["split_confidence"])) for row in parts),
        ]
    share = 0.25 if target is own else 0.8
    confidences = np.array([confidence for _, confidence in translations], np.float32)
    translated = confidences / max(confidences.sum(), 1) @ other.matrix[[row for row, _ in translations]]
    return np.asarray(unit(reading.vector + share * translated) * _weight(own, reading))


def _weight(space: Space, reading: ResolvedTerm) -> float:
    """In a sentence, the technical nouns carry the question."""
    if space.analysis is None or reading.row is None:
        return 1.0
    noun = space.analysis.attributes["word_class"][reading.row] in (1, 3)
    return float(min(1.0, (reading.row + 30) / 600) ** 0.4 * (1 if noun else 0.6))
