"""From the terms of a query to the direction in which each language is searched."""

from collections.abc import Sequence

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.lang import WordClass
from twinlex.lexicon.space import Space
from twinlex.query.parser import Understood
from twinlex.query.resolver import ResolvedTerm
from twinlex.query.subject import Subject
from twinlex.query.suggestion import QueryVector

_AWAY = 0.35
_WEAKLY_TRANSLATED = 0.35
_PART_CONFIDENCE = 0.4
# How much a term's translations pull in its own language, and in theirs.
_PULL_AT_HOME, _PULL_ABROAD = 0.25, 0.8
# A term weighs less if it is among the commonest, or no noun.
_COMMON_ROWS, _FIRST_ROW, _RARITY_POWER = 600, 30, 0.4
_NO_NOUN = 0.6


def query_vectors(subject: Subject, avoided: Sequence[Understood] = (), breadth: float = 0.5) -> dict[str, QueryVector]:
    spaces = {code: side.resolver.space for code, side in subject.engine.sides.items()}
    wanted = [(term.reading, rows) for term, rows in zip(subject.terms, subject.translated_rows, strict=True)]
    shunned = np.array([term.reading.vector for term in avoided], np.float32)
    typed = [term.reading for term in (*subject.terms, *avoided)]
    found = {}
    for language, space in spaces.items():
        vector = unit(np.sum([pull(spaces, reading, translations, space) for reading, translations in wanted], axis=0))
        if len(shunned):
            vector = unit(vector - _AWAY * unit(shunned.sum(axis=0)))
        asked = [reading.row for reading in typed if reading.language == language and reading.row is not None]
        found[language] = QueryVector(vector, shunned, asked, breadth=breadth)
    return found


def pull(
    spaces: dict[str, Space], reading: ResolvedTerm, translations: Sequence[tuple[int, float]], target: Space
) -> Floats:
    """A term's translations settle its sense, and say most in their own language. Its parts' stand in for them."""
    own = spaces[reading.language]
    other = next(space for space in spaces.values() if space is not own)
    weak = sum(confidence for _, confidence in translations) < _WEAKLY_TRANSLATED
    if own.analysis and reading.row is not None and weak:
        table, attributes = own.analysis.translations, own.analysis.attributes[reading.row]
        parts = [row for row in (attributes["modifier"], attributes["head"]) if row >= 0 and table.rows[row, 0] >= 0]
        confidence = _PART_CONFIDENCE * float(attributes["split_confidence"])
        translations = [*translations, *((table.rows[row, 0], confidence) for row in parts)]
    share = _PULL_AT_HOME if target is own else _PULL_ABROAD
    confidences = np.array([confidence for _, confidence in translations], np.float32)
    translated = confidences / max(confidences.sum(), 1) @ other.matrix[[row for row, _ in translations]]
    return np.asarray(unit(reading.vector + share * translated) * _weight(own, reading))


def _weight(space: Space, reading: ResolvedTerm) -> float:
    """In a sentence, the technical nouns carry the question."""
    if space.analysis is None or reading.row is None:
        return 1.0
    noun = space.analysis.attributes["word_class"][reading.row] in (WordClass.NOUN, WordClass.MIXED)
    return float(min(1.0, (reading.row + _FIRST_ROW) / _COMMON_ROWS) ** _RARITY_POWER * (1 if noun else _NO_NOUN))
