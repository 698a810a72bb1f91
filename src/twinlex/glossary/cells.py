"""From a cell as a terminologist writes it to the terms in it."""

import html
import itertools
import re
import unicodedata
from collections.abc import Iterator

from twinlex.glossary.fields import is_forbidding

MAX_ALTERNATIVES = 50
MAX_TERM_CHARACTERS = 200

Sides = tuple[list[str], list[str]]
"""Terms of two languages, each of which translates all on the other side."""

_ENTITY = re.compile(r"&#?\w{1,8};")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\xad\u200b\ufeff]")
_EMPHASIS = re.compile(r"(\*\*|`)(.{1,200}?)\1")
_INLINE_TAG = re.compile(r"</?(?:[biu]|em|strong|su[bp])>", re.IGNORECASE)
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

_BRACKET = re.compile(r"[(\[{<>}\])]")
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_ENDING = re.compile(rf"-?(?:e?[nrs]?|se|nen|in|innen|ies|al|ly|me|ue)|{_GENDER}|[^\W\d_]+\.")
_OXIDATION_STATE = re.compile(r"[IV]{1,4}(?:, ?[IV]{1,4})?|\d[+-]")
_SUBSTITUENT = re.compile(r"meth|.*(?:yl|oxy|[^aeiou]o)|[A-Z]+")
_LOCANT = r"(?:\d{1,2}[^\W\d_]{0,2}|[^\W\d_]\d?|cis|trans|syn|anti|endo|exo|alpha|beta|gamma|omega)['′’″\"]{0,3}"
_LOCANTS = re.compile(rf"(?<![\w,]){_LOCANT}(?:,{_LOCANT}){{1,20}}(?=[-‐‑– )\]])")
_ABBREVIATION_NOTE = re.compile(r"(?<= )/[^\s/][^/]{0,30}(?<! )/(?!\w)")  # The Ding dictionary's "/Abk./".

# Separators inside a chemical name hide as noncharacters until the cell is cut.
_HIDE = str.maketrans(",;/|", "\ufdd0\ufdd1\ufdd2\ufdd3")
_SHOW = {hidden: shown for shown, hidden in _HIDE.items()}
_FORBIDDEN = "\ufdd4"


def matched(left: list[str], right: list[str], languages: tuple[str, str]) -> Iterator[Sides]:
    """The terms in the cells of two languages. Most rows give one group, but lists that run in parallel give more."""
    if len(left) == len(right) == 1 and left[0].count(" | ") == right[0].count(" | "):
        rows = list(zip(left[0].split(" | "), right[0].split(" | "), strict=True))
    else:
        rows = [("\n".join(left), "\n".join(right))]
    for cells in rows:
        first, second = map(alternatives, cells, languages)
        halves = [[_slashed(term) for term in side] for side in (first, second)]
        if len(first) == len(second) == 1 and "/" in first[0] and "/" in second[0]:
            # "Eingabe/Ausgabe" is "input/output" in that order, and "I/O" only as a whole.
            parallel = len(halves[0][0]) == len(halves[1][0])
            yield from (
                ([a], [b]) for a, b in (zip(*halves[0], *halves[1], strict=True) if parallel else [first + second])
            )
        else:
            yield list(itertools.chain(*halves[0])), list(itertools.chain(*halves[1]))


def verbatim_terms(cells: list[str]) -> list[str]:
    """Each line as one term."""
    lines = (line for cell in cells for line in unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split("\n"))
    return [term for line in lines if (term := " ".join(line.split()))]


def without_markup(cell: str) -> str:
    """ "CO2" for "CO<sub>2</sub>"."""
    return _INLINE_TAG.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))


def alternatives(cell: str, language: str) -> list[str]:
    if cell.isalpha():
        return [unicodedata.normalize("NFC", cell)]
    cell = unicodedata.normalize("NFC", without_markup(cell))
    cell = _EMPHASIS.sub(r"\2", _INVISIBLE.sub("", cell.replace("\r", "\n")))
    cell = _without_notes(_ABBREVIATION_NOTE.sub("", re.sub(r"[^\S\n]+", " ", cell)))
    cell = _LOCANTS.sub(lambda locants: locants[0].translate(_HIDE), cell)
    terms: list[str] = []
    for part in _ALTERNATIVES.split(re.sub(r" +", " ", cell)):
        pieces = [piece.strip() for piece in _COMMA.split(part)]
        pieces[1:] = [piece for piece in pieces[1:] if language != "de" or not _GRAMMAR_ALONE.fullmatch(piece)]
        pieces = [_without_marks(piece, language) for piece in pieces]
        inverted = language == "de" and len(pieces) == 2 and pieces[0][:1].isupper() and pieces[1].islower()
        terms += [", ".join(pieces)] if inverted else pieces  # "Stahl, rostfrei" is one term.
    return [term.translate(_SHOW) for term in terms if _FORBIDDEN not in term and any(map(str.isalpha, term))]


def _without_notes(cell: str) -> str:
    pieces, done = [], 0
    for start, end in _outermost_brackets(cell):
        before, after = cell[max(0, start - 5) : start], cell[end : end + 2]
        pieces += [cell[done:start], _read_brackets(before, cell[start:end], after)]
        done = end
    return "".join([*pieces, cell[done:]])


def _outermost_brackets(cell: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    unclosed: list[int] = []
    for bracket in _BRACKET.finditer(cell):
        if bracket[0] in _CLOSING:
            unclosed.append(bracket.start())
            continue
        while unclosed and cell[unclosed[-1]] == "<" and bracket[0] != ">":  # It was a less-than sign.
            unclosed.pop()
        if unclosed and _CLOSING[cell[unclosed[-1]]] == bracket[0]:
            start = unclosed.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    return spans


def _read_brackets(before: str, bracketed: str, after: str) -> str:
    """What stays of them: all in "poly(vinyl chloride)", the letters in "colo(u)r", and nothing of a note."""
    inside, whole = bracketed[1:-1], bracketed.translate(_HIDE)
    if is_forbidding(inside[:40]):
        return _FORBIDDEN
    if bracketed[0] == "<":
        return " "
    if _OXIDATION_STATE.fullmatch(inside) or before.lower().strip() == "poly":
        return whole
    follows, precedes = bool(re.search(r"[\w)\]-]\Z", before)), bool(re.match(r"-?\w", after))
    if not precedes:
        return whole if follows and not _ENDING.fullmatch(inside) and before[-1] not in ")]" else " "
    if bracketed[0] == "(" and after[0].isalpha() and inside.removesuffix("-").isalpha():
        variant = len(inside) <= 2 and inside.islower() and "benz" not in before.lower()
        if variant if follows else not _SUBSTITUENT.fullmatch(inside):
            return inside
    return whole


def _without_marks(term: str, language: str) -> str:
    marks = _MARKS.get(language)
    while marks and len(term) <= MAX_TERM_CHARACTERS and (shorter := marks.sub("", term).strip()) != term:
        term = shorter
    return term


def _slashed(term: str) -> list[str]:
    """ "stickiness/tackiness" are alternatives; "km/h", "I/O", "read/write head" and "Ein/Aus-Taste" are not."""
    if "/" not in term or _BRACKET.search(term):
        return [term]
    parts = [part.strip() for part in term.split("/")]
    worded = all(len(part) >= 4 and part[0].isalpha() and part[-1].isalpha() and not part.isupper() for part in parts)
    alike = len({len(part.replace("-", " ").split()) for part in parts}) == 1
    return parts if worded and alike else [term]
