"""Languages by the names that headers and records give them."""

import re
from functools import lru_cache

_NAMES = {
    "cs": "czech tschechisch čeština ces cze",
    "da": "danish dänisch dansk dan",
    "de": "german deutsch deu ger dt allemand alemán tedesco",
    "el": "greek griechisch ell gre",
    "en": "english englisch eng engl anglais inglés inglese",
    "es": "spanish spanisch español spa espagnol",
    "fi": "finnish finnisch suomi fin",
    "fr": "french französisch français francais fra fre frz",
    "hu": "hungarian ungarisch magyar hun",
    "it": "italian italienisch italiano ita italien",
    "ja": "japanese japanisch jpn",
    "nl": "dutch niederländisch nederlands nld dut",
    "no": "norwegian norwegisch norsk nor",
    "pl": "polish polnisch polski pol",
    "pt": "portuguese portugiesisch português por",
    "ro": "romanian rumänisch română ron",
    "ru": "russian russisch русский rus",
    "sv": "swedish schwedisch svenska swe",
    "tr": "turkish türkisch türkçe tur",
    "uk": "ukrainian ukrainisch українська ukr",
    "zh": "chinese chinesisch zho chi",
}
_CODES = {name: code for code, names in _NAMES.items() for name in (code, *names.split())}


@lru_cache(maxsize=256)
def named_language(label: str) -> str | None:
    """The code for "de", "de-CH", "deu", "German" or "Deutsch (Schweiz)"."""
    words = _words(label)
    if words and words[0] not in _CODES and re.fullmatch(r"[a-z]{2}(?:[-_][a-z0-9]+)*", label.strip().lower()):
        return words[0]
    return _CODES.get(words[0]) if words else None


def known_language(label: str) -> str | None:
    """Unlike `named_language`, it takes no two letters for a code that is not in the table."""
    return code if (code := named_language(label)) in _NAMES else None


def mentioned_languages(label: str) -> set[str]:
    """Those in a header such as "Benennung (DE)" or "englischer Begriff"."""
    words = _words(re.sub(r"\b([A-Za-z]{2})[-_][A-Z]{2}\b", r"\1", label))
    return {code for word in words if (code := _CODES.get(re.sub("(?<=sch)e[mnrs]?$", "", word)))}


def _words(label: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", label.lower())
