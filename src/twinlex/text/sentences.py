"""Where sentences end: at every line end, and between two chunks that together give enough evidence."""

import re
from collections.abc import Iterator

from twinlex.text.words import CHUNK, prepare

NO, PERHAPS, SURELY = 0, 1, 2
ENOUGH = PERHAPS + SURELY

_ABBREVIATIONS = frozenset(
    """abb abk abs abschn allg anh anm approx art aufl bd bsp bspw bzgl bzw ca cf ch chap co corp dept dipl dr eq eqs
    etc evtl excl exkl fa ff fig figs gem ggf ggfs gl hr hrsg inc incl ing inkl insb jh jr kap lt ltd max min mind mio
    mr mrd mrs ms no nos nr pkt pos pp prof ref resp rev sec sek sog st std str tab tel usw vgl vol vs zb zzgl al
    jan feb apr aug sep sept oct okt nov dec dez""".split()
)
# With a capital, these stand at the start of a sentence and hardly anywhere else.
_OPENERS = frozenset(
    """Das Dabei Der Die Dies Diese Dieser Dieses Ein Eine Er Es Im In Mit Wenn Wir Bei Für
    The This These That There It If For We You When""".split()
)
LONGEST_LISTED = max(len(word.encode()) for word in _ABBREVIATIONS | _OPENERS)
_OPENING, _CLOSING = "([\"'„“‚‘«»*", ")]\"'“”‘’«»*"
_ORDINAL_OR_INITIAL = re.compile(r"\d{1,2}(?:\.\d{1,2})*|(?:.*[.\u2060])?[^\W\d]")


def closes(chunk: str) -> int:
    """How surely a sentence ends with this chunk."""
    core = chunk.rstrip(_CLOSING)
    if not core.endswith((".", "!", "?", "…")):
        return NO
    word = core[:-1].lstrip(_OPENING)
    doubtful = word.lower().rpartition("-")[2] in _ABBREVIATIONS or _ORDINAL_OR_INITIAL.fullmatch(word)
    return PERHAPS if doubtful and core[-1] == "." else SURELY


def opens(chunk: str) -> int:
    """How surely a sentence starts with this chunk."""
    core = chunk.lstrip(_OPENING)
    return SURELY if core in _OPENERS else PERHAPS if core[:1].isupper() else NO


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence of `text`."""
    prepared = prepare(text)
    for line in re.finditer(r"[^\n-\r]+", prepared):
        start, end, closing = None, 0, NO
        for chunk in CHUNK.finditer(prepared, *line.span()):
            if start is None:
                start = chunk.start()
            elif closing and closing + opens(chunk[0]) >= ENOUGH:
                yield start, end
                start = chunk.start()
            end, closing = chunk.end(), closes(chunk[0])
        if start is not None:
            yield start, end
