"""Language codes."""

import re

from twinlex.errors import InputError

_NAMES = {"de": "German", "en": "English"}


def language_code(text: str) -> str:
    """The ISO 639-1 code in "de", "DE" or "de-CH"."""
    if match := re.fullmatch(r"([a-z]{2})(?:[-_][a-z0-9]+)*", text.strip().lower()):
        return match[1]
    raise InputError(f"{text!r} is not a language code. Use two letters, such as de or en.")


def language_name(code: str) -> str:
    return _NAMES.get(code, code)
