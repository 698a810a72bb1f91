"""The root that a word shares with its relatives: schweißen, Schweißer and geschweißt; weld, welder and welding."""

import re

from twinlex.lang.spelling import loose

_SUFFIXES = {
    "de": "barkeit igkeit lichkeit keit heit isierung ierung ung isieren ieren isiert iert ierend end ation ion "
    "ität ator or erei erin ler er bar lich isch ig iv al ell en eln ern nis et t e",
    "en": "ability ibility ization isation ication ation ition ion ment ness ity ance ence ancy ency able ible ically "
    "ical ic ally al ly ive ous ant ent izing ized ize ating ated ator ate ing ied ed ier er or age ure y e",
}
_PATTERNS = {
    language: re.compile(rf"(.{{3,}}?)({'|'.join(suffixes.split())})") for language, suffixes in _SUFFIXES.items()
}
_PARTICIPLE = re.compile(r"^(|ab|an|auf|aus|durch|ein|nach|um|vor|zu|zurück|zusammen)ge(?=.{3,}t$)")
_DOUBLED = re.compile(r"([^aeiou])\1$")
_UMLAUTS = str.maketrans("äöü", "aou")
_OTHER_ROOT_LENGTH = 6
PAST, PRESENT = 1, 2
_PARTICIPLES = {
    "de": re.compile(r"(\w*ge\w{3,}t|\w{3,}iert|(?:be|ver|er|ent|zer)\w{3,}t)|(\w{3,}(?:e|el|er)nd)"),
    "en": re.compile(r"([\w-]{2,}[^e]ed)|([\w-]{3,}ing)"),
}


def participle(word: str, language: str) -> int:
    """PAST, PRESENT or 0, as far as the spelling tells."""
    match = _PARTICIPLES[language].fullmatch(word) if language in _PARTICIPLES else None
    return (match and match.lastindex) or 0


def root_and_suffix(word: str, language: str) -> tuple[str, str]:
    if language not in _PATTERNS:
        return word[:_OTHER_ROOT_LENGTH], word[_OTHER_ROOT_LENGTH:][-3:]
    if language == "de":
        word = _PARTICIPLE.sub(r"\1", word)
    root, suffix = match.groups() if (match := _PATTERNS[language].fullmatch(word)) else (word, "")
    if language == "en":
        return _DOUBLED.sub(r"\1", loose(root)), suffix
    # wickeln and Wicklung, lagern and Lagerung
    return re.sub(r"(?<=...)e([lr])$", r"\1", loose(root.translate(_UMLAUTS)) + _kept(suffix)), suffix


def _kept(suffix: str) -> str:
    return {"eln": "l", "ler": "l", "ern": "r"}.get(suffix, "")
