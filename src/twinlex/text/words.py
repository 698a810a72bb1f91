"""What a word is. Text is cut at white space into chunks, and each chunk is read on its own.

That lets the corpus read each distinct chunk once, by the very rules that read a query.
"""

import re
import unicodedata
from itertools import starmap

LONGEST_WORD = 100
"""Characters. The longest German compounds have 80; longer strings are checksums and encoded data."""
ADDRESS, OVERLONG = "<address>", "<overlong>"
"""Stand-ins for what is discarded, so that it can be counted."""

CHUNK = re.compile(r"[^\x00-\x20]+")

_SPACES = "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_BLANKS = [(space, " ") for space in _SPACES] + [(end, "\n") for end in "\x85\u2028\u2029"]
_GAP_IN_ABBREVIATION = re.compile(r"\.(?<=(?<![\w.])[^\W\d_]\.) (?=[^\W\d_]\u0308?\.(?!\w))")

_INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0df3\u1160-\u11ff\u3099\u309a"
_FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
# What Unicode's compatibility forms leave alone or get wrong: they would make "TeflonTM", and "11⁄2" of "1½".
_REPLACEMENTS = (
    dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("’ʼ´", "'")
    | dict.fromkeys("™℠", " ")
    | {sign: f" {unicodedata.normalize('NFKC', sign).replace('⁄', '/')} " for sign in _FRACTIONS}
)
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")
_CHARACTER = re.compile(f".[{_MARKS}{_INVISIBLE}]*")

_SIGN, _LETTER, _ENDED = r"[^\W_]", r"[^\W\d_]", rf"(?![^\W_]|[{_MARKS}])"
# I/O, km/h, TCP/IP and mm/min, but not Öl/Gas.
_RATIO = rf"{_SIGN}/{_SIGN}{{1,3}} | {_SIGN}{{2,3}}/(?:{_SIGN}{{1,2}}|min|sec|rev|mol|{_SIGN}{{2}}\d)"
_PART = rf"""(?:
    (?=\w{{1,3}}+/) (?<!/) (?!and/or) (?:{_RATIO}) (?!/|[.,]\d) {_ENDED}
  | [a-z]\+\+ | [cf]\# {_ENDED}
  | {_SIGN}++ (?:
        [{_MARKS}]++ {_SIGN}*+
      | (?<=\d) [.,] (?=\d) {_SIGN}++  # 1,5 and 1.5
      | [:*] (?-i:in(?:nen)?) {_ENDED}  # Kund:innen
      | ' (?!s{_ENDED}) {_LETTER} {_SIGN}*+  # don't
    )*+
)"""
_WORD = re.compile(
    rf"""
    (?: (?:https?|ftp)://\S* | www\.\w\S* | (?<![\w.+-]) [\w.+-]{{1,64}}+ @ [\w-]{{1,63}}+ \. [a-z][\w.-]++ )
  | (?P<abbreviation> (?<!\.) {_LETTER} (?:\.{_LETTER} {_ENDED})++ ) \.?
  | (?P<word> {_PART} (?:-{_PART})*+ (?:-(?=[,/]|$))? ) (?:'s {_ENDED})?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AROUND = ".,;:!?()[]{}<>*\"„“”«»‚‘'’"


def prepare(text: str) -> str:
    """`text`, at the same length, with ASCII spaces and line ends only, and with "z. B." as one chunk."""
    if not text.isascii():
        for unusual, usual in _BLANKS:
            text = text.replace(unusual, usual)
    return _GAP_IN_ABBREVIATION.sub(".\u2060", text)


def spelled(chunk: str) -> str:
    """The words of a chunk in their own letter case, and the stand-ins for what is discarded, with spaces between."""
    core = chunk.strip(_AROUND)
    if core.isalnum() and len(core) <= LONGEST_WORD and (core.isascii() or _is_plain(core)):
        return core
    plain = chunk if _is_plain(chunk) else "".join(map(plain_form, _CHARACTER.findall(chunk)))
    return " ".join(starmap(_spelling, _WORD.findall(plain)))


def located(chunk: str) -> list[tuple[int, int, str]]:
    """The words of `spelled`, each with its start and end."""
    if _is_plain(chunk):
        return [(*match.span(), _spelling(*match.groups())) for match in _WORD.finditer(chunk)]
    characters = [(plain_form(character[0]), character.span()) for character in _CHARACTER.finditer(chunk)]
    origins = [span for plain, span in characters for _ in plain]
    matches = _WORD.finditer("".join(plain for plain, _ in characters))
    return [(origins[match.start()][0], origins[match.end() - 1][1], _spelling(*match.groups())) for match in matches]


def key_of(spelling: str) -> str:
    """The "Mess-" of "Mess- und Regeltechnik" keeps its hyphen as a spelling, but is looked up without."""
    return lower(spelling).removesuffix("-")


def lower(text: str) -> str:
    """Unlike case folding, this keeps "Maße" apart from "Masse"."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def plain_form(text: str) -> str:
    """Without ligatures, decomposed umlauts, soft hyphens and typographic variants."""
    return unicodedata.normalize("NFKC", _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], text))


def _is_plain(text: str) -> bool:
    return text.isascii() or (not _REPLACED.search(text) and unicodedata.is_normalized("NFKC", text))


def _spelling(abbreviation: str | None, word: str | None) -> str:
    spelling = word or (f"{abbreviation}." if abbreviation else ADDRESS)
    return spelling if len(spelling) <= LONGEST_WORD else OVERLONG
