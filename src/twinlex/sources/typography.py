"""Characters that mean something else by the way they are set: in the Symbol font, or raised."""

import re

# Adobe's Symbol encoding, from 0x20 and from 0xA0. The pieces of large brackets become spaces.
_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…  ↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫             "
_CODES = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH, 0xA0))
_SYMBOL = _CODES | {0xF000 + code: shown for code, shown in _CODES.items()}  # Windows moves them to private use.

PRIVATE_USE = re.compile("[\uf020-\uf0ff]")
REFERENCE_NUMBERS = re.compile(r"\d{1,3}(?: ?[,–-] ?\d{1,3})*")
_WORD_END = re.compile(r"(?:[^\W\d_][a-zäöüß]{3}[.,;:)”\"]{0,2}|[^\W\d][.,;:])$")


def is_symbol_font(name: str) -> bool:
    """Not "Segoe UI Symbol", which is a Unicode font. A PDF puts a tag before the name of a subset."""
    return re.fullmatch(r"(?:[A-Z]{6}\+)?'?symbol(?: ?mt)?'?\d?(?:[-,].*)?", name, re.IGNORECASE) is not None


def from_symbol_font(text: str) -> str:
    """ "µΩ" for "mW"."""
    return text.translate(_SYMBOL)


def is_citation(before: str, raised: str) -> bool:
    """Raised numbers after a word or a stop. An exponent follows a number, or a unit of at most three letters."""
    return bool(REFERENCE_NUMBERS.fullmatch(raised.strip()) and _WORD_END.search(before[-7:]))
