"""The values of records, in the shapes that databases give them."""

import re
from functools import lru_cache
from typing import Any

import msgspec

from twinlex.sources.abstracts import without_markup
from twinlex.sources.dates import CERTAIN, readings
from twinlex.sources.faults import DAMAGED, Unreadable
from twinlex.sources.names import known_language
from twinlex.sources.streams import decode

Wordings = dict[str | None, str]
"""By language, or under None where the value does not say."""

_HTML = re.compile(
    r"<(?:p|div|h[1-6]|article|section|html|!doctype|!--|[ou]l|table|figure|img|span|strong|em|b)[ >]", re.IGNORECASE
)
_LANGUAGE_MARK = re.compile(r"\[([A-Z]{2})\]")
_TEXT_KEYS = ("text", "value", "$", "#text", "title", "description", "rendered")
_LANGUAGE_KEYS = ("lang", "language", "@lang", "@language")
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=[\s;,]+\d{4}-)")


def string(value: object) -> str | None:
    """Of a list, the first."""
    if isinstance(value, str):
        return " ".join(value.split()) or None
    if isinstance(value, list):
        return next(filter(None, map(string, value)), None)
    if value is None or isinstance(value, dict) or value != value:
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def wordings(value: Any) -> Wordings:
    if isinstance(value, str):
        return _marked(value) if value[:1] == "[" else _inverted(value) if value[:2] == '{"' else {None: _plain(value)}
    if isinstance(value, dict):
        return _of_object(value)
    if hasattr(value, "tolist"):  # As pandas holds lists.
        return wordings(value.tolist())
    if not isinstance(value, list):
        return wordings(decode(value) if isinstance(value, bytes) else string(value) or "")
    paragraphs: dict[str | None, list[str]] = {}
    for item in value:
        for language, text in wordings(item).items():
            paragraphs.setdefault(language, []).append(text)
    return {language: "\n".join(texts).strip() for language, texts in paragraphs.items()}


def doi(value: object) -> str | None:
    """In one spelling, whether it was written as an address or not."""
    found = _DOI.search(" ".join(map(str, value)) if isinstance(value, list) else str(value))
    return found[0].lower().rstrip(".,;") if found else None


def written_date(value: object) -> str | None:
    if isinstance(value, dict):  # Crossref and the Citation Style Language
        parts = value.get("date-parts")
        if isinstance(parts, list) and parts and isinstance(parts[0], list):
            return "-".join(filter(None, map(string, parts[0]))) or None
        value = value.get("raw") or value.get("literal")
    return string(value)


@lru_cache(maxsize=4096)
def date_readings(date: str | None, year: str | None) -> dict[str, str]:
    """A column of years completes a date such as "JUL 15", and overrules the year that a spreadsheet gave it."""
    if date and (first := _ISO_DAY.match(date)):  # Espacenet lists those of the whole family.
        date = first[0]
    dates, years = readings(date) if date else {}, readings(year) if year else {}
    if CERTAIN not in years:
        return dates or years
    if date and not dates:
        dates = readings(f"{date} {year}" if re.search(r"[^\W\d]", date) else f"{year}-{date}")
    return {order: iso for order, iso in dates.items() if iso[:4] == years[CERTAIN][:4]} or years


def _plain(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    text = text.replace("\N{NO-BREAK SPACE}", " ").strip()
    if text[:1] == "<" and _HTML.match(text):  # As content management systems export it.
        from twinlex.sources.markup import read_html

        return read_html(text).text
    return without_markup(text)


def _marked(text: str) -> Wordings:
    """DEPATISnet writes "[DE] Lager [EN] Bearing"."""
    marks = [mark for mark in _LANGUAGE_MARK.finditer(text) if known_language(mark[1])]
    if not marks or marks[0].start():
        return {None: _plain(text)}
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return wordings([{"lang": mark[1], "text": text[mark.end() : end]} for mark, end in zip(marks, ends, strict=True)])


def _inverted(text: str) -> Wordings:
    try:
        return _of_object(msgspec.json.decode(text, type=dict[str, list[int]]))
    except msgspec.DecodeError:
        return {None: _plain(text)}


def _of_object(value: dict[str, Any]) -> Wordings:
    if all(isinstance(places, list) and all(type(place) is int for place in places) for places in value.values()):
        # OpenAlex gives each word with its positions.
        placed = sorted((place, word) for word, places in value.items() for place in places)
        return {None: _plain(" ".join(word for _, word in placed))}
    if key := next((key for key in _TEXT_KEYS if key in value), None):
        language = known_language(string([value.get(key) for key in _LANGUAGE_KEYS]) or "")
        return {own or language: text for own, text in wordings(value[key]).items()}
    if all(map(known_language, value)):
        return wordings([{"lang": language, "text": text} for language, text in value.items()])
    raise Unreadable(DAMAGED, "the text is an object or a list of objects, not a string.")
