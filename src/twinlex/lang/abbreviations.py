"""Abbreviations and what they stand for, after Schwartz and Hearst (2003), with the letters inside German compounds."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

LONGEST_SHORT_FORM = 8
MOST_WORDS = 8
"""Of a long form."""

_SHORT = rf"[^\W_][\w&/-]{{1,{LONGEST_SHORT_FORM}}}"
_IN_BRACKETS = re.compile(r"\(([^()\n]{2,120})\)")
_ANNOUNCED = re.compile(rf"(?:(?:kurz|abgekürzt|Abk\.|engl\.|or|oder):? )?({_SHORT})(?:[,;].*)?")
_CLAUSE_END = re.compile(r"[.,;:!?]\s|[()\[\]\n\"„“”]")
_NUMERAL = re.compile(r"[IVX]+")
_ALIKE = str.maketrans("käöü", "caou")  # Kohlenstofffaserverstärkter Kunststoff is CFK.
_SHORTEST_PIECE = 3
_LOOK_BACK = 200


class Abbreviation(NamedTuple):
    short: str
    """In the singular: "UAV" for "UAVs"."""
    long: str
    """As the text has it, inflected."""


def short_form(spelling: str) -> str | None:
    """The spelling without a plural's s, if it looks like an abbreviation: "SOFC", "IoT", "LEDs", but not "Teil"."""
    short = spelling[:-1] if spelling.endswith("s") and spelling[-2:-1].isupper() else spelling
    capitals = sum(map(str.isupper, short))
    plausible = capitals >= 2 and 2 * capitals >= len(short) <= LONGEST_SHORT_FORM
    return short if plausible and not _NUMERAL.fullmatch(short) else None


def words_spelling(short: str, words: Sequence[str], function_words: Container[str]) -> int:
    """How many of the last `words` the abbreviation stands for, or 0.

    Each word but a function word gives its first letter, and may give more from where a syllable or a part could begin.
    """
    letters = "".join(filter(str.isalnum, short.lower())).translate(_ALIKE)
    pieces: list[tuple[str, bool]] = []
    for count, word in enumerate(reversed(words[-MOST_WORDS:]), 1):
        word = word.lower()
        optional = word in function_words
        if word.removesuffix("s") == short.lower() or (optional and count == 1):
            return 0
        pieces[:0] = [(piece.translate(_ALIKE), piece in function_words) for piece in re.split(r"[-/]", word) if piece]
        if not optional and _spells(letters, pieces):
            return count
    return 0


def defined_abbreviations(text: str, function_words: Container[str]) -> Iterator[Abbreviation]:
    """Each "solid oxide fuel cell (SOFC)" and each "SOFC (solid oxide fuel cell)" of a plain text."""
    for bracket in _IN_BRACKETS.finditer(text):
        before = _CLAUSE_END.split(text[max(0, bracket.start() - _LOOK_BACK) : bracket.start()].rstrip())[-1].split()
        announced = _ANNOUNCED.fullmatch(bracket[1].strip())
        if announced and (short := short_form(announced[1])):
            if count := words_spelling(short, before, function_words):
                yield Abbreviation(short, " ".join(before[-count:]))
        elif before and (short := short_form(before[-1])):
            inside = _CLAUSE_END.split(bracket[1])[0].split()
            if count := words_spelling(short, inside, function_words):
                yield Abbreviation(short, " ".join(inside[-count:]))


def _spells(letters: str, pieces: Sequence[tuple[str, bool]]) -> bool:
    """Whether the pieces, each a word and whether it may be left out, give exactly these letters."""
    reached = {0}
    for word, optional in pieces:
        after = {end for start in reached for end in _taken(letters, start, word)}
        reached = after | reached if optional else after
    return len(letters) in reached


def _taken(letters: str, start: int, word: str) -> Iterator[int]:
    """How far into the letters one word can lead, from `start`."""
    if letters[start : start + 1] != word[0]:
        return
    yield start + 1
    at = 0
    for end, letter in enumerate(letters[start + 1 :], start + 2):
        # The second letter of "radio" in RADAR, or the first of a later part.
        at = 1 if at == 0 and word[1:2] == letter else word.find(letter, at + _SHORTEST_PIECE - 1, -_SHORTEST_PIECE + 1)
        if at < 0:
            return
        yield end
