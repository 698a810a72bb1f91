"""From lines as they were set on a page back to paragraphs."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

_WORD = re.compile(r"\w+(?:-\w+)*")
_LAST_LETTERS = re.compile(r"[^\W\d_]*$")
_ITEM = re.compile(r"[•▪◦‣●■*–—-]\s|[•▪◦‣●■\uf000-\uf0ff]|\d+(?:\.\d+)+\.?\s*[A-ZÄÖÜ]|\d{1,2}[.)]\s+[A-ZÄÖÜ]")
_CONJUNCTION = re.compile(r"(?:und|oder|bzw|sowie|bis|als|noch|and|or)\b")
_INNER_SENTENCE_END = re.compile(r"[^\W\d_][.!?,] +\w")
_ABBREVIATION = re.compile(r"\b(?:\w|bzw|ca|etc|ggf|usw|vgl|Abb|Fig|Nr)\.$")
_NARROWEST = 30


def unwrap(lines: list[str]) -> str:
    """Join lines that were broken for want of room, and words that were hyphenated there."""
    widths = sorted(map(len, lines))
    full = max(_NARROWEST, 0.7 * widths[len(widths) * 4 // 5]) if lines else 0

    @cache
    def spellings() -> Counter[str]:
        return Counter(_WORD.findall("\n".join(lines).lower()))

    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if not line:
            continue
        if line.endswith(("-", "\N{SOFT HYPHEN}")) and line[-2:-1].strip("- ") and following[:1].isalnum():
            pieces.append(line[:-1] + _hyphen(line, following, spellings))
        else:
            pieces.append(line + (" " if _runs_on(line, following, full) else "\n"))
    return "".join(pieces).replace("\N{SOFT HYPHEN}", "").strip()


def plain_paragraphs(text: str) -> str:
    lines = [line.strip() for line in text.replace("\N{NO-BREAK SPACE}", " ").splitlines()]
    return unwrap(lines) if _is_wrapped(text) else "\n".join(filter(None, lines))


def _is_wrapped(text: str) -> bool:
    """Whether prose was broken at a fixed width, as against holding a paragraph, sentence or term a line."""
    sample = text[:20_000]
    lines = [line for line in map(str.strip, sample.split("\n")) if line]
    width = sorted(map(len, lines))[len(lines) * 19 // 20] if len(lines) > 1 else 0
    broken = sum(len(line) >= 0.75 * width and line[-1] not in ".!?:" for line in lines)
    punctuated = len(_INNER_SENTENCE_END.findall(sample)) >= len(lines) / 10 and "." in sample
    return _NARROWEST <= width <= 120 and broken >= len(lines) / 3 and punctuated


def with_title(text: str, title: str | None) -> str:
    """The text with its title once: as a first line, unless it opens with it already."""
    if not title or (text.startswith(title) and not text[len(title) : len(title) + 1].isalnum()):
        return text
    heading, opening = (" ".join(_WORD.findall(part.lower())) for part in (title, text[: 2 * len(title) + 100]))
    return text if f" {heading} " in f" {opening} " else f"{title}\n{text}".rstrip()


def _runs_on(line: str, following: str, full: float) -> bool:
    if not following or _ITEM.match(following):
        return False
    if line[-1] in ".!?:{}" and not _ABBREVIATION.search(line[-6:]):
        return False
    return len(line) >= (_NARROWEST if following[0].islower() and line[-1] != ";" else full)


def _hyphen(line: str, following: str, spellings: Callable[[], Counter[str]]) -> str:
    """What stands for a hyphen at the end of a line: "Wälz|lager", "CNC-|Maschine", "Ein- |und Ausgang"."""
    if line[-1] != "-":
        return ""
    left = _LAST_LETTERS.findall(line[-60:-1])[0]
    right = next(iter(_WORD.findall(following[:60])), "").partition("-")[0]
    solid, hyphenated = (spellings()[f"{left}{joint}{right}".lower()] for joint in ("", "-"))
    if not solid and _CONJUNCTION.match(following):
        return "- "
    if solid != hyphenated and left:
        return "" if solid > hyphenated else "-"
    return "" if len(left) > 1 and left[-1].islower() and right[:1].islower() else "-"
