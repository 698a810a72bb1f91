"""The text of a PDF's page, put right by where its characters stand.

PDFium gives text in the order in which it was drawn, which is nearly always the order of reading. Asking for positions
is slow, so a few lines are probed, and only a page that looks wrong is measured in full.
"""

import bisect
import ctypes
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from math import inf
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from twinlex.sources.typography import PRIVATE_USE, REFERENCE_NUMBERS, from_symbol_font, is_citation, is_symbol_font

GUTTER = 0.75
"""The narrowest gap between columns, in heights of a line."""
PROSE_CHARACTERS, PROSE_WORDS = 18, 3
"""A column's lines have at least so many. A table's cells mostly have fewer."""
COLUMN_LINES = 3
PROBED_LINES = 3
LONGEST_LINE = 200
"""PDFium runs lines together where those of two columns overlap in height."""
NUMBERING_STEP = 5
COUNTED_LINES = 8
"""So many lines that are numbered one by one are no list."""

Range = tuple[int, int]

_FIRST_NUMBER = re.compile(r"(\d{1,4})(?:\s|$)")
_LAST_NUMBER = re.compile(r"(?:.*\s(?<!\. \. ))?(\d{1,4})$")
_SPACES = re.compile(r" +")
_TOKEN = re.compile(r"[^\s\0]+")
_DIGIT_AFTER_WORD = re.compile(r"[1-9](?:(?<=[a-zäöüß]{3}.)|(?<=[a-z][.,;:)].))")


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    height: float


class Span(NamedTuple):
    """Words on one line, with no wide gap between them."""

    left: float
    right: float
    text: str
    first: Box

    @property
    def is_prose(self) -> bool:
        return len(self.text) >= PROSE_CHARACTERS and self.text.count(" ") >= PROSE_WORDS - 1


class Page:
    """Characters are only ever replaced, one for one, so that each keeps its index."""

    def __init__(self, textpage: Any) -> None:
        self._textpage = textpage  # Its handle is freed with it.
        self._handle, self._rectangle = textpage.raw, raw.FS_RECTF()
        self._text: str = textpage.get_text_range()
        if len(self._text) != (count := textpage.count_chars()):  # As on pages with formulas.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self._text = "".join(chr(code) if code <= sys.maxunicode else " " for code in codes)

    def text(self) -> str:
        # A letter of a formula may have come as the two halves of UTF-16.
        return self._in_order().encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")

    def _in_order(self) -> str:
        self._text = PRIVATE_USE.sub(self._symbol, self._text)
        lines = _lines(self._text)
        self._blank([*self._citations(), *self._line_numbers(lines, False), *self._line_numbers(lines, True)])
        if not self._is_interleaved(lines):
            return self._text
        return _by_columns([spans for line in lines for spans in self._rows(line)]) or self._text

    def _box(self, place: int) -> Box:
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._handle, place, box)
        return Box(box.left, box.right, box.bottom, box.top - box.bottom)

    def _blank(self, spans: list[Range]) -> None:
        if spans:
            characters = list(self._text)
            for start, end in spans:
                characters[start:end] = "\0" * (end - start)
            self._text = "".join(characters)

    def _symbol(self, private: re.Match[str]) -> str:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._handle, private.start(), name, len(name), None)
        return from_symbol_font(private[0]) if is_symbol_font(name.value.decode("latin-1")) else private[0]

    def _citations(self) -> Iterator[Range]:
        for digit in _DIGIT_AFTER_WORD.finditer(self._text):
            at = digit.start()
            word, number = self._box(at - 1), self._box(at)
            if number.bottom - word.bottom > word.height / 4 and number.height < word.height:
                numbers = REFERENCE_NUMBERS.match(self._text, at)
                if numbers and is_citation(self._text[max(0, at - 7) : at], numbers[0]):
                    yield numbers.span()

    def _line_numbers(self, lines: list[Range], on_the_right: bool) -> list[Range]:
        """Patents number every fifth line in a margin, and manuscripts every line."""
        text, pattern = self._text, _LAST_NUMBER if on_the_right else _FIRST_NUMBER
        edges = (text[end - 1] for _, end in lines) if on_the_right else (text[start] for start, _ in lines)
        rows = [row for row, edge in enumerate(edges) if edge.isdecimal()]
        found = {row: number for row in rows if (number := pattern.match(text, *lines[row]))}
        value = {row: int(number[1]) for row, number in found.items()}
        counted = [row for row in found if value.get(row + 1) == value[row] + 1 or value.get(row - 1) == value[row] - 1]
        alone = {row for row, number in found.items() if number.span(1) == lines[row]}
        if len(counted) >= COUNTED_LINES and (
            alone.issuperset(counted) or (len(counted) >= 0.7 * len(lines) and _is_running_text(lines))
        ):
            return [found[row].span(1) for row in counted]
        fifths = {number for number in value.values() if number % NUMBERING_STEP == 0}
        numbers = []
        for row in (row for row in found if value[row] in fifths):
            in_series = not fifths.isdisjoint((value[row] - NUMBERING_STEP, value[row] + NUMBERING_STEP))
            if in_series or (value[row] == NUMBERING_STEP and not on_the_right):
                near = [lines[at] for at in range(max(0, row - 4), min(len(lines), row + 5)) if at not in found]
                listed = in_series and row in alone and value.get(row - 1, 0) in {0, *fifths}
                if listed or self._is_beside(found[row].span(1), near, on_the_right):
                    numbers.append(found[row].span(1))
        return numbers

    def _is_beside(self, number: Range, lines: list[Range], on_the_right: bool) -> bool:
        """Whether it stands clear of these lines of prose."""
        if len(lines) < 2 or not _is_running_text(lines):
            return False
        if on_the_right:
            return all(self._box(end - 1).right < self._box(number[0]).left for _, end in lines)
        return all(self._box(number[1] - 1).right < self._box(start).left for start, _ in lines)

    def _is_interleaved(self, lines: list[Range]) -> bool:
        """Whether neighbouring lines hold prose of two columns, or the lines of two columns take turns."""
        if any(end - start > LONGEST_LINE for start, end in lines):
            return True
        long = [row for row, (start, end) in enumerate(lines[:-1]) if end - start > PROSE_CHARACTERS]
        running = [row for row in long if row and self._text[lines[row][0]].islower()]
        for row in running[len(running) // (2 * PROBED_LINES) :: max(1, -(-len(running) // PROBED_LINES))]:
            if self._has_gutter(lines[row]) and (self._has_gutter(lines[row - 1]) or self._has_gutter(lines[row + 1])):
                return True
            above, own, below = (self._box(start) for start, _ in lines[row - 1 : row + 2])
            if min(abs(own.left - above.left), abs(own.left - below.left)) > PROSE_CHARACTERS * own.height / 3:
                return True
        return False

    def _has_gutter(self, line: Range) -> bool:
        for space in _SPACES.finditer(self._text, line[0] + PROSE_CHARACTERS, line[1] - PROSE_CHARACTERS):
            before = self._box(space.start() - 1)
            if self._box(space.end()).left - before.right > GUTTER * before.height:
                return True
        return False

    def _rows(self, line: Range) -> list[list[Span]]:
        rows: list[list[Span]] = []
        for word in _TOKEN.finditer(self._text, *line):
            first, right = self._box(word.start()), self._box(word.end() - 1).right
            gap = first.left - rows[-1][-1].right if rows else -inf
            if gap < -first.height:
                rows.append([Span(first.left, right, word[0], first)])
            elif gap > GUTTER * first.height:
                rows[-1].append(Span(first.left, right, word[0], first))
            else:
                rows[-1][-1] = rows[-1][-1]._replace(right=right, text=f"{rows[-1][-1].text} {word[0]}")
        return rows


def _lines(text: str) -> list[Range]:
    """Without the spaces at their ends. U+FFFE and U+0002 stand for a hyphen and the end of the line."""
    lines, start = [], 0
    for piece in text.replace("\ufffe", "\v").replace("\x02", "\v").splitlines(keepends=True):
        if line := piece.strip():
            first = start + piece.index(line[0])
            lines.append((first, first + len(line) + (piece[-1] == "\v")))
        start += len(piece)
    return lines


def _is_running_text(lines: list[Range]) -> bool:
    return median(end - start for start, end in lines) >= 1.5 * PROSE_CHARACTERS


def _by_columns(lines: list[list[Span]]) -> str | None:
    """Each column from top to bottom, between the lines that run across. None for a page without columns."""
    if not (edges := _column_edges(lines)):
        return None
    ordered: list[str] = []
    columns: list[list[str]] = [[] for _ in range(len(edges) + 1)]
    prose = [row for row, spans in enumerate(lines) if any(_opens_column(span, edges) for span in spans)]
    for row, spans in enumerate(lines):
        # Running headers and footers stay at the ends, where they are looked for.
        footer = row > prose[-1] and lines[row - 1][0].first.bottom - spans[0].first.bottom > 2 * spans[0].first.height
        across = any(span.left < edge < span.right for span in spans if not span.text.isdecimal() for edge in edges)
        if row < prose[0] or across or (footer and row >= len(lines) - 2):
            ordered += [*chain(*columns), " ".join(span.text for span in spans)]
            columns = [[] for _ in columns]
            continue
        cells: dict[int, list[str]] = {}
        for at, span in enumerate(spans):
            between = 0 < at < len(spans) - 1 and _opens_column(spans[at + 1], edges)
            if not (between and span.text.isdecimal() and int(span.text) % NUMBERING_STEP == 0):
                cells.setdefault(bisect.bisect(edges, span.left), []).append(span.text)
        for column, texts in cells.items():
            columns[column].append(" ".join(texts))
    return "\n".join(chain(ordered, *columns))


def _column_edges(lines: list[list[Span]]) -> list[float]:
    """Just left of where many lines of prose begin, beside others that have ended."""
    prose = [(row, span) for row, spans in enumerate(lines) for span in spans if span.is_prose]
    starts = Counter(round(span.left) for _, span in prose)
    edges: list[float] = []
    for left in sorted(starts):
        edge = left - 2
        rows = [row for row, span in prose if abs(span.left - left) < 2]
        if len(rows) < COLUMN_LINES:
            continue
        near = [span for row, span in prose if rows[0] - 1 <= row <= rows[-1] + 1]
        beside = [span.text for span in near if span.right < edge and (not edges or span.left > edges[-1])]
        # In a table, each cell begins anew.
        running_on = sum(text[0].islower() or above[-1] in ",-\ufffe" for above, text in pairwise(beside))
        across = sum(span.left < edge < span.right for span in near)
        # Columns that were drawn one after the other are in order already.
        turns = sum(first.left > edge > second.right for first, second in pairwise(near))
        enough = max(COLUMN_LINES, len(rows) / 2)
        if min(len(beside), turns + 1) >= enough and running_on >= len(beside) / 4 and across < len(rows):
            edges.append(edge)
    return edges


def _opens_column(span: Span, edges: list[float]) -> bool:
    return any(0 <= span.left - edge < 4 for edge in edges)
