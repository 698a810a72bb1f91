"""The rows of vector files. Fields are split at the ASCII space only, and rows at the line feed only."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from twinlex.arrays import Floats
from twinlex.sources.faults import DAMAGED, EMPTY, Unreadable
from twinlex.sources.streams import Stream

Rows = tuple[list[bytes], Floats]

MAX_WIDTH = 20_000
MAX_TERM_BYTES = 10_000
KERNEL_FROM_NUMBERS = 8_000_000
_BLOCK = 1 << 20


def guess_width(block: bytes) -> int:
    """Of a file without a header. Most rows agree, whatever one term with a space or one short row may say."""
    lines = [line for line in block.split(b"\n", 100)[:100] if line.strip()]
    if not lines:
        raise Unreadable(EMPTY, "the file is empty.")
    widths = Counter(
        len(list(itertools.takewhile(_is_number, line.rsplit(None, MAX_WIDTH + 1)[:0:-1]))) for line in lines
    )
    return max(widths, key=lambda width: (widths[width], width))


def text_rows(blocks: Iterable[bytes], width: int, line: int, limit: int | None, expected: int) -> Iterator[Rows]:
    """`line` is the number of the first line, and `expected` about how many rows there are."""
    left = limit or np.iinfo(np.int64).max
    parsed: Iterator[tuple[bytes, Rows | None]] = zip(blocks, itertools.repeat(None))
    if min(left, expected) * width >= KERNEL_FROM_NUMBERS:
        from twinlex.vectors.files_kernel import parsed_ahead

        parsed = parsed_ahead(blocks, width)
    for block, rows in parsed:
        if rows and len(rows[0]) <= left:
            line, left = line + len(rows[0]), left - len(rows[0])
            yield rows
        else:
            lines = block.split(b"\n")
            filled = [(at, row) for at, text in enumerate(lines, line) if (row := text.rstrip(b" \t\r"))][:left]
            line, left = line + len(lines) - 1, left - len(filled)
            if filled:
                yield _plain_rows([row for _, row in filled], width) or _careful_rows(filled, width)
        if not left:
            return


def binary_rows(stream: Stream, width: int, limit: int | None) -> Iterator[Rows]:
    """With or without a line feed after each vector."""
    row = re.compile(rb"\n?([^ \n]{0,%d}) (.{%d})" % (MAX_TERM_BYTES, 4 * width), re.DOTALL)
    data, count = b"", 0
    while count != limit and (more := stream.read(_BLOCK)):
        data, at, terms, vectors = data + more, 0, [], []
        while count != limit and (match := row.match(data, at)):
            terms.append(match[1])
            vectors.append(match[2])
            at, count = match.end(), count + 1
        matrix = np.frombuffer(b"".join(vectors), "<f4").astype(np.float32, copy=False).reshape(-1, width)
        for bad in np.flatnonzero(np.abs(matrix[:-1]).max(axis=1) > 1e15):
            if re.search("[\x00-\x1f\ufffd]", terms[bad + 1].decode(errors="replace")):  # Letters were read as numbers.
                place = f"row {count - len(terms) + bad + 1:,} ({_shown(terms[bad])})"
                raise Unreadable(DAMAGED, f"{place} is damaged, or its term holds a space. Save the vectors as text.")
        if not (finite := np.isfinite(matrix).all(axis=1)).all():
            bad = finite.argmin()
            raise Unreadable(DAMAGED, f"row {count - len(terms) + bad + 1:,} ({_shown(terms[bad])}) is not finite.")
        if terms:
            yield terms, matrix
        if len(data := data[at:]) > MAX_TERM_BYTES + 4 * width + 2:
            break
    if count != limit and data.strip():
        term, _, rest = data.lstrip(b"\n").partition(b" ")
        cut_short = len(rest) < 4 * width and len(term) <= MAX_TERM_BYTES
        found = f"{len(rest):,} bytes" if cut_short else "no term before them"
        raise Unreadable(
            DAMAGED,
            f"row {count + 1:,} ({_shown(term)}): expected {width} numbers in {4 * width:,} bytes, found {found}.",
        )


def _plain_rows(rows: list[bytes], width: int) -> Rows | None:
    """The usual case at NumPy's speed, or None if any row is unusual."""
    terms, _, numbers = zip(*(row.partition(b" ") for row in rows), strict=True)
    with suppress(ValueError), np.errstate(over="ignore"):
        if all(numbers) and max(map(len, rows)) <= _longest_row(width):
            matrix = np.loadtxt(numbers, np.float32, comments=None, delimiter=" ", ndmin=2)
            if matrix.shape == (len(rows), width) and np.isfinite(matrix).all():
                return list(terms), matrix
    return None


def _careful_rows(rows: list[tuple[int, bytes]], width: int) -> Rows:
    """The last `width` fields are the numbers, and the rest is the term: "heat exchanger", "DIN 933"."""
    terms, vectors = [], []
    for line, row in rows:
        if len(row) > _longest_row(width):
            raise Unreadable(DAMAGED, f"expected a term and {width} numbers, found {len(row):,} bytes.", line)
        term, *fields = row.rsplit(None, width)
        numbers = [float(field) for field in itertools.takewhile(_is_number, reversed(fields))][::-1]
        surplus = itertools.takewhile(_is_number, term.split(b" ")[:0:-1])
        if (found := len(numbers) + sum(b"." in field and len(field) > 4 for field in surplus)) != width:
            other = f" after {_shown(fields[-found - 1])}" if found < len(fields) else ""
            raise Unreadable(
                DAMAGED, f"expected {width} numbers for {_shown(row.split(None, 1)[0])}, found {found}{other}.", line
            )
        with np.errstate(over="ignore"):
            vectors.append(np.array(numbers, np.float32))
        if not np.isfinite(vectors[-1]).all():
            raise Unreadable(DAMAGED, f"the vector of {_shown(term)} is not finite.", line)
        terms.append(term)
    if len(terms) > 1 and all(b" " in term and _is_number(term.rpartition(b" ")[2]) for term in terms):
        raise Unreadable(DAMAGED, f"expected {width} numbers in each row, found more.", rows[0][0])
    return terms, np.stack(vectors)


def _longest_row(width: int) -> int:
    return MAX_TERM_BYTES + 100 * width


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _shown(term: bytes) -> str:
    return repr(term[:60].decode(errors="replace"))
