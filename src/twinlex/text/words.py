"""What a word is. Text is cut at white space into chunks, and each chunk is read on its own.

That lets the corpus read each distinct chunk once, by the very rules that read a query.
"""

import re
import unicodedata
from collections.abc import Iterator

LONGEST_WORD = 100
"""Characters. The longest German compounds have 80; longer strings are checksums and encoded data."""
ADDRESS, OVERLONG = "<address>", "<overlong>"
"""Stand-ins for what is discarded, so that it can be counted."""

CHUNK = re.compile(r"[^\x00-\x20]+")

_SPACES = "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_BLANKS = [(space, " ") for space in _SPACES] + [(end, "\n") for end in "\x85\u2028\u2029"]
_GAP_IN_ABBREVIATION = re.compile(r"\.(?<=(?<![\w.])[^\W\d_]\.) (?=[^\W\d_]\.(?!\w))")

_INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0df3\u1ab0-\u1aff\u1dc0-\u1dff"
_APOSTROPHES = "'’ʼ´"
_PLAIN_FORMS = str.maketrans(
    dict.fromkeys(_INVISIBLE) | dict.fromkeys("\u2010\u2011", "-") | dict.fromkeys(_APOSTROPHES, "'")
)
_UNUSUAL = re.compile(f"[{_INVISIBLE}\u2010\u2011’ʼ´]")
_SIGN = r"[^\W_¼-¾⅐-⅟ʼ]"
_LETTER = r"[^\W\d_¼-¾⅐-⅟ʼ]"
_ENDED = rf"(?!{_SIGN}|[{_MARKS}{_INVISIBLE}])"
_RATIO = rf"(?:{_SIGN}{{1,2}}/{_SIGN}{{1,3}}|{_SIGN}{{3}}/{_SIGN}{{1,2}})"
_PART = rf"""(?:
    (?=\w{{1,3}}+/) (?<!/) (?!and/or) {_RATIO} (?!/|[.,]\d) {_ENDED}  # I/O and km/h, but no path
  | [a-z]\+\+ | [cf]\# {_ENDED}
  | {_SIGN}++ (?:
        [{_MARKS}{_INVISIBLE}]++ {_SIGN}*+
      | (?<=\d) [.,] (?=\d) {_SIGN}++  # 1,5 and 1.5
      | [{_APOSTROPHES}] (?!s{_ENDED}) {_LETTER} {_SIGN}*+  # don't
    )*+
)"""
_WORD = re.compile(
    rf"""
    (?P<address> (?:https?|ftp)://.* | www\.\w.* | (?<![\w.+-]) [\w.+-]{{1,64}}+ @ [\w-]{{1,63}}+ \. [a-z][\w.-]++ )
  | (?P<abbreviation> (?<!\.) {_LETTER} (?:\.\u2060?{_LETTER} {_ENDED})++ ) \.?
  | (?P<word> {_PART} (?:[-\u2010\u2011] {_PART})*+ (?:[-\u2010\u2011](?=[,/]|$))? ) (?:[{_APOSTROPHES}]s {_ENDED})?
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
    if len(chunk) < LONGEST_WORD and (chunk.isascii() or _is_plain(chunk)):  # The pattern alone decides.
        return " ".join([word or (short + "." if short else ADDRESS) for _, short, word in _WORD.findall(chunk)])
    return " ".join([spelling for _, _, spelling in located(chunk)])


def located(chunk: str) -> Iterator[tuple[int, int, str]]:
    """The words of `spelled`, each with its start and end."""
    for match in _WORD.finditer(chunk):
        start, end = match.span()
        if match.lastgroup == "address":
            yield start, end, ADDRESS
        elif len(word := match["word"] or match["abbreviation"] + ".") > LONGEST_WORD:
            yield start, end, OVERLONG
        elif word.isascii() or (plain := plain_form(word)) == word:
            yield start, end, word
        else:  # The plain form may hold punctuation or spaces: "⑴" is "(1)".
            yield from ((start, end, spelling) for part in plain.split() for spelling in spelled(part).split())


def key_of(spelling: str) -> str:
    """The "Mess-" of "Mess- und Regeltechnik" keeps its hyphen as a spelling, but is looked up without."""
    return spelling.lower().removesuffix("-")


def plain_form(text: str) -> str:
    """Without ligatures, decomposed umlauts, soft hyphens and typographic variants."""
    return unicodedata.normalize("NFKC", text.translate(_PLAIN_FORMS))


def _is_plain(text: str) -> bool:
    return not _UNUSUAL.search(text) and unicodedata.is_normalized("NFKC", text)
