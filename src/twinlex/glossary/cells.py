"""From a cell as a terminologist writes it to the terms in it."""

import html
import itertools
import re
import unicodedata

MAX_ALTERNATIVES = 50
MAX_TERM_CHARACTERS = 200

_ENTITY = re.compile(r"&#?\w{1,8};")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff]")
_EMPHASIS = re.compile(r"(\*\*|`)(.+?)\1")
_OPTIONAL_LETTERS = re.compile(r"\(([^\W\d_]+-?)\)(?=[^\W\d_])")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>")
# A slash with a space beside it parts alternatives, except in "m / s" and "Ein- / Ausgang".
_ALTERNATIVES = re.compile(r"[;|\n]|(?<=[^\s-]{2})(?: / ?|/ )(?=\S\S)")
_COMMA = re.compile(r"(?<!-),(?!(?<=\d,)\d)")
_GENDER = r"(?:[mfn]|nt|pl|Pl|sg|[mfn]pl|[mfn]/[mfn])\.?"
_MARKS = {
    "de": re.compile(
        rf"^(?:[Dd](?:er|ie|as)(?:/d(?:er|ie|as))?|eine?(?= [A-ZÄÖÜ])|etw\.|jdn?\.)\s|\s(?:{_GENDER}|der|die|das)$"
    ),
    "en": re.compile(r"^(?:[Tt]he|an?|to)\s|\s(?:sth|sb|adj|adv|pl|[nv])\.$|\ssth$"),
    "es": re.compile(rf"^(?:el|la|los|las|una?)\s|\s{_GENDER}$"),
    "fr": re.compile(rf"^(?:l[ea]\s|les\s|une?\s|l['’])|\s{_GENDER}$"),
    "it": re.compile(rf"^(?:il\s|l[oa]\s|gli\s|l['’])|\s{_GENDER}$"),
    "nl": re.compile(r"^(?:de|het|een)\s"),
}
_GRAMMAR_ALONE = re.compile(rf"der|die|das|{_GENDER}|-\w{{0,3}}")


def cell_pairs(left: str, right: str, languages: tuple[str, str]) -> list[tuple[str, str]]:
    """Every term of one cell with every term of the other."""
    sides = [alternatives(cell, language) for cell, language in zip((left, right), languages, strict=True)]
    halves = [[_slashed(term) for term in side] for side in sides]
    if len(sides[0]) == len(sides[1]) == 1 and len(halves[0][0]) == len(halves[1][0]):
        return list(zip(halves[0][0], halves[1][0], strict=True))  # "Eingabe/Ausgabe" is not "output/input".
    first, second = (list(itertools.chain.from_iterable(side))[:MAX_ALTERNATIVES] for side in halves)
    return list(itertools.product(first, second))


def alternatives(cell: str, language: str) -> list[str]:
    if cell.isalpha() and len(cell) <= MAX_TERM_CHARACTERS:
        return [unicodedata.normalize("NFC", cell)]
    cell = unicodedata.normalize("NFC", _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))
    cell = _EMPHASIS.sub(r"\2", _INVISIBLE.sub("", cell.replace("\r", "\n")))
    cell = _OPTIONAL_LETTERS.sub(r"\1", re.sub(r"[^\S\n]+", " ", cell))
    for _ in range(3):
        cell = _NOTE.sub(" ", cell)
    terms: list[str] = []
    for part in _ALTERNATIVES.split(re.sub(r" +", " ", cell)):
        pieces = [piece.strip() for piece in _COMMA.split(part)]
        pieces[1:] = [piece for piece in pieces[1:] if language != "de" or not _GRAMMAR_ALONE.fullmatch(piece)]
        pieces = [_without_marks(piece, language) for piece in pieces]
        inverted = language == "de" and len(pieces) == 2 and pieces[0][:1].isupper() and pieces[1].islower()
        terms += [", ".join(pieces)] if inverted else pieces  # "Stahl, rostfrei" is one term.
    return [term for term in terms if len(term) <= MAX_TERM_CHARACTERS and any(map(str.isalpha, term))]


def _without_marks(term: str, language: str) -> str:
    marks = _MARKS.get(language)
    while marks and len(term) <= MAX_TERM_CHARACTERS and (shorter := marks.sub("", term).strip()) != term:
        term = shorter
    return term


def _slashed(term: str) -> list[str]:
    """ "stickiness/tackiness" are alternatives; "km/h", "I/O" and "read/write head" are not."""
    parts = [part.strip() for part in term.split("/")]
    worded = all(len(part) >= 4 and part[0].isalpha() and part[-1].isalpha() and not part.isupper() for part in parts)
    alike = len({len(part.replace("-", " ").split()) for part in parts}) == 1
    return parts if worded and alike else [term]
