"""From lines as they were set on a page back to paragraphs."""

import re

from twinlex.sources.hyphens import WORD, Hyphens

_ITEM = re.compile(r"[•▪◦‣●■*–—-]\s|[•▪◦‣●■\uf000-\uf0ff]|\d+(?:\.\d+)+\.?\s*[A-ZÄÖÜ]|\d{1,2}[.)]\s+[A-ZÄÖÜ]")
_INNER_SENTENCE_END = re.compile(r"[^\W\d_][.!?,] +\w")
_ABBREVIATION = re.compile(r"\b(?:\w|bzw|ca|etc|ggf|usw|vgl|Abb|Fig|Nr)\.$")
_NARROWEST = 30


def unwrap(lines: list[str]) -> str:
    """Join lines that were broken for want of room, and words that were hyphenated there."""
    return unwrap_pages([lines])[0]


def unwrap_pages(pages: list[list[str]]) -> list[str]:
    """A paragraph stays whole, on the page where it begins."""
    lines = [line for page in pages for line in page]
    numbers = [number for number, page in enumerate(pages) for _ in page]
    widths = sorted(map(len, lines))
    full = max(_NARROWEST, 0.7 * widths[len(widths) * 4 // 5]) if lines else 0
    hyphens = Hyphens(lines)
    texts: list[list[str]] = [[] for _ in pages]
    pieces: list[str] = []
    for number, line, following in zip(numbers, lines, [*lines[1:], ""], strict=False):
        if not line:
            continue
        if not pieces or pieces[-1].endswith("\n"):
            pieces = texts[number]
        if line.endswith(("-", "\N{SOFT HYPHEN}")) and line[-2:-1].strip("- ") and following[:1].isalnum():
            pieces.append(line[:-1] + hyphens.joint(line, following))
        else:
            pieces.append(line + (" " if _runs_on(line, following, full) else "\n"))
    return ["".join(text).replace("\N{SOFT HYPHEN}", "").strip() for text in texts]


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
    heading, opening = WORD.findall(title.lower()), text[: 2 * len(title) + 100].lower()
    there = (
        all(word in opening for word in heading) and f" {' '.join(heading)} " in f" {' '.join(WORD.findall(opening))} "
    )
    return text if there else f"{title}\n{text}".rstrip()


def _runs_on(line: str, following: str, full: float) -> bool:
    if not following or _ITEM.match(following):
        return False
    if line[-1] in ".!?:{}" and not _ABBREVIATION.search(line[-6:]):
        return False
    return len(line) >= (_NARROWEST if following[0].islower() and line[-1] != ";" else full)
