"""Spellings that people take for the same."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, product

_PLAIN = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "-": "", " ": ""})
_SOUNDS = [
    pair.split(">")
    for pair in """
    sch>s sh>s ph>f th>t pf>p ck>k tz>t ce>se ci>si cy>si c>k z>s y>i qu>kw v>w ll>l mm>m nn>n pp>p rr>r ss>s
    tt>t ff>f ee>e oo>o ou>u ->
    """.split()
]
_RESPELLINGS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "ß": "ss", "-": "", " ": ""}
_RESPELLABLE = re.compile("(" + "|".join(_RESPELLINGS) + ")")
_MOST_RESPELLINGS = 32
_ENDINGS = {
    "de": [(ending, "") for ending in ("s", "n", "e", "en", "es", "er", "em", "ern", "nen", "se", "sen")],
    "en": [("s", ""), ("es", ""), ("ies", "y")],
}


def loose(key: str) -> str:
    """Equal for "wälzlager", "waelzlager" and "wälz-lager"."""
    return key.translate(_PLAIN)


def sound(key: str) -> str:
    """A rough spelling that German and English cognates share: "kalibrierung" and "calibration" both start "kalibr"."""
    plain = unicodedata.normalize("NFKD", key.replace("ß", "s")).encode("ascii", "ignore").decode() or key
    for written, spoken in _SOUNDS:
        plain = plain.replace(written, spoken)
    return plain


def respellings(key: str) -> Iterator[str]:
    """The key itself, then what its writer may have meant: "schweißen" for "schweissen"."""
    pieces = [
        (piece, _RESPELLINGS[piece]) if place % 2 else (piece,) for place, piece in enumerate(_RESPELLABLE.split(key))
    ]
    return map("".join, islice(product(*pieces), _MOST_RESPELLINGS))


def uninflected(word: str, language: str) -> Iterator[str]:
    """What remains of the word without each ending that it may have."""
    for ending, restored in _ENDINGS.get(language, ()):
        if word.endswith(ending) and len(word) - len(ending) > 3:
            yield word.removesuffix(ending) + restored
