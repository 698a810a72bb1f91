"""LaTeX as BibTeX files and abstracts hold it."""

import logging
import re
from functools import cache, lru_cache
from typing import Any

# Databases leave %, & and $ unescaped, at which a LaTeX parser would drop text. So it is shown only the commands.
_COMMAND = re.compile(
    r"\$(?:[^$\s]{1,100}|[\\_^{][^$]{0,200})\$(?!\d)"
    r"""|\\(?:[`'^"~=.]|[bcdHkruv](?![a-zA-Z])) ?(?:\{\\?\w?\}|\\[ij]\b ?|\w)"""
    r"|\\[a-zA-Z]+ ?|\\.|[{}]|(?<=\S)~(?=\S)|---?|``|''"
)


def latex_text(source: str) -> str:
    return _COMMAND.sub(lambda command: _shown(command[0]), source)


@lru_cache(maxsize=4096)
def _shown(command: str) -> str:
    if command in "{}":
        return ""
    try:
        text: str = _converter().latex_to_text(command)
    except Exception:  # It fails in many ways on a command that lacks its arguments.
        return ""
    text = re.sub("[_^]", "", text) if command[0] == "$" else text
    return "" if "%s" in text else text.replace("\N{NO-BREAK SPACE}", " ")


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    return LatexNodes2Text()
