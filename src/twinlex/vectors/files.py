"""Vector files of other tools: word2vec's text and binary formats, fastText's .vec and GloVe."""

import codecs
import itertools
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.lang.codes import language_code
from twinlex.sources.archives import seekable, zip_members
from twinlex.sources.detect import identify
from twinlex.sources.faults import DAMAGED, EMPTY, OTHER_FORMAT, TOO_LARGE, Unreadable
from twinlex.sources.files import is_system_path
from twinlex.sources.streams import HEAD, Allowance, Stream, decode, format_suffix, line_blocks, opened
from twinlex.storage import StrPath, atomic_file
from twinlex.vectors.files_rows import MAX_WIDTH, Rows, binary_rows, guess_width, text_rows
from twinlex.vectors.vectors import Vectors
from twinlex.vectors.vocabulary import Vocabulary

log = logging.getLogger("twinlex")

MAX_ROWS = 100_000_000
MAX_NUMBERS = 16_000_000_000
UNKNOWN_LANGUAGE = "und"

BadTerms = Literal["replace", "skip", "error"]

_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(?:\n|\Z)")
_MODEL_FILES = {
    rb"\xba\x16\x4f\x2f": "a fastText model. Use the .vec file that comes with it.",
    rb"\x80[\x02-\x05]": "a pickle, which twinlex never loads. In gensim, write it with wv.save_word2vec_format().",
}

_POWERS_OF_TEN = 10.0 ** np.arange(61)


def load_vectors(
    path: StrPath,
    language: str | None = None,
    *,
    limit: int | None = None,
    header: bool | None = None,
    lenient: bool = False,
    bad_terms: BadTerms = "replace",
) -> Vectors:
    """A twinlex folder, or a vector file, whose format and compression are told by its contents.

    `limit` keeps the first so many rows. `header` says whether a first line of two integers is a header, and `lenient`
    trusts the rows where it counts them wrongly. `bad_terms` says what becomes of terms that are not valid UTF-8.
    """
    if limit is not None and limit < 1:
        raise InputError(f"limit must be at least 1, not {limit}.")
    language = language and language_code(language)
    if Path(path).is_dir():
        return _from_folder(path, language, limit)
    with _contents(path) as stream:
        claimed, blocks = _blocks(stream, header, Path(path), limit)
        raw, matrix = _gathered(blocks)
        if claimed is not None and not lenient and len(raw) != min(claimed, limit or claimed):
            raise Unreadable(
                DAMAGED,
                f"the header says {claimed:,} rows, but the file has {len(raw):,}. "
                "If nothing is missing, correct the header (in Python, pass lenient=True).",
            )
        rows = _distinct(_decoded(raw, bad_terms, path), path)
        if not rows:
            raise Unreadable(EMPTY, "the file is empty: it holds no vectors.")
    terms = list(rows)
    language = language or _language_of(terms)
    return Vectors(language, Vocabulary.of(terms), matrix if len(rows) == len(raw) else matrix[list(rows.values())])


def write_word2vec(terms: Sequence[str], matrix: Floats, path: StrPath, binary: bool | None = None) -> None:
    """Binary if the name ends in .bin. Spaces in terms become underscores, under which look-ups still find them."""
    binary = format_suffix(path) == ".bin" if binary is None else binary
    tokens: dict[bytes, str] = {}
    for term in terms:
        if not term or "\n" in term:
            raise InputError(f"The term {term!r} cannot be written in word2vec's format.")
        if (token := term.replace(" ", "_").encode()) in tokens:
            raise InputError(f"{tokens[token]!r} and {term!r} would be the same term in word2vec's format.")
        tokens[token] = term
    numbers = np.ascontiguousarray(matrix, "<f4")
    if not np.isfinite(numbers).all():
        raise InputError("The vectors hold values that are not finite, and were not written.")
    with atomic_file(path) as out:
        out.write(b"%d %d\n" % numbers.shape)
        for token, row in zip(tokens, (row.data for row in numbers) if binary else rows_as_text(numbers), strict=True):
            out.write(b"%b %b\n" % (token, row))


def rows_as_text(matrix: Floats, separator: bytes = b" ") -> Iterator[bytes]:
    """Each number to nine digits, which read back as the same float32."""
    for start in range(0, len(matrix), 128):
        block = matrix[start : start + 128].astype(np.float64)
        scale = _POWERS_OF_TEN[np.clip(8 - np.floor(np.log10(np.abs(block) + 1e-50)), 0, 60).astype(np.intp)]
        for row in (np.rint(block * scale) / scale).tolist():
            yield msgspec.json.encode(row)[1:-1].replace(b",", separator)


def _from_folder(path: StrPath, language: str | None, limit: int | None) -> Vectors:
    vectors = Vectors.open(path)
    if language not in (None, vectors.language):
        raise InputError(f"{path} holds vectors of the language {vectors.language}, not {language}.")
    if limit is None or limit >= len(vectors):
        return vectors
    return replace(vectors, vocabulary=vectors.vocabulary.head(limit), matrix=vectors.matrix[:limit], context=None)


@contextmanager
def _contents(path: StrPath) -> Iterator[Stream]:
    with opened(path) as stream:
        if not stream.peek(4).startswith(b"PK\x03\x04"):
            yield stream
            return
        allowance = Allowance(Path(path).stat().st_size)
        with seekable(stream) as archive:
            members = [member for member in zip_members(archive, allowance) if not is_system_path(member[0])]
            if len(members) != 1:
                raise Unreadable(OTHER_FORMAT, f"an archive of {len(members)} files. Unpack the one that you want.")
            yield allowance.metered(members[0][1]())


def _blocks(stream: Stream, header: bool | None, path: Path, limit: int | None) -> tuple[int | None, Iterator[Rows]]:
    """The number of rows that the header claims, and the rows."""
    head = stream.peek(HEAD)
    for magic, advice in _MODEL_FILES.items():
        if re.match(magic, head):
            raise Unreadable(OTHER_FORMAT, advice)
    if (match := _HEADER.match(head)) and header is not False and _is_binary(head[match.end() :], format_suffix(path)):
        count, width = _checked(int(match[1]), int(match[2]))
        stream.read(match.end())
        return count, binary_rows(stream, width, limit)
    blocks = line_blocks(stream)
    first = next(blocks, b"")
    match = None if header is False else _HEADER.match(first)
    if header and not match:
        raise Unreadable(DAMAGED, "expected a header of two integers, the number of rows and their width.", 1)
    start = match.end() if match else 0
    count, width = _checked(int(match[1]), int(match[2])) if match else _checked(0, guess_width(first))
    lines = itertools.chain([first[start:]], blocks)
    expected = count if match else path.stat().st_size // (8 * width)
    return count if match else None, text_rows(lines, width, first.count(b"\n", 0, start) + 1, limit, expected)


def _is_binary(body: bytes, suffix: str) -> bool:
    lines = [line for line in body.split(b"\n")[:20] if line.strip()]
    if 2 * sum(re.search(rb".[ \t][-+.,\deE]*\d[ \t\r]*$", line[-60:]) is not None for line in lines) > len(lines):
        return False
    return (
        suffix == ".bin" or re.search(rb"[\x00-\x08\x0e-\x1f]", body) is not None or not _is_utf8(body[:1000], cut=True)
    )


def _checked(count: int, width: int) -> tuple[int, int]:
    if count > MAX_ROWS or width > MAX_WIDTH or count * width > MAX_NUMBERS:
        limits = f"{MAX_ROWS:,} rows, {MAX_WIDTH:,} numbers a row and {MAX_NUMBERS:,} in all"
        raise Unreadable(TOO_LARGE, f"{count:,} rows of {width:,} numbers are past the limits of {limits}.", 1)
    if width == 0:
        raise Unreadable(DAMAGED, "expected a term and its numbers, separated by spaces.", 1)
    return count, width


def _gathered(blocks: Iterator[Rows]) -> tuple[list[bytes], Floats]:
    """Memory grows with the rows that are there, never by what a header claims."""
    terms: list[bytes] = []
    numbers, width = bytearray(), 1
    for block, matrix in blocks:
        terms += block
        numbers += matrix.data
        width = matrix.shape[1]
    return terms, np.frombuffer(numbers, np.float32).reshape(-1, width)


def _decoded(raw: list[bytes], bad_terms: BadTerms, name: object) -> list[str | None]:
    """Each term, or None where it is to be skipped."""
    joined = b"\n".join(raw)
    if _is_utf8(joined):
        return list(joined.decode().split("\n")[: len(raw)])
    bad = [row for row, term in enumerate(raw) if not _is_utf8(term)]
    fault = (
        f"row {bad[0] + 1:,} ({raw[bad[0]].decode(errors='replace')!r}) is not valid UTF-8. Rows like it: {len(bad):,}"
    )
    if bad_terms == "error":
        raise Unreadable(DAMAGED, f"{fault}.")
    if bad_terms == "skip":
        log.warning("%s: %s, all skipped.", name, fault)
        return [term.decode() if _is_utf8(term) else None for term in raw]
    # word2vec cuts long terms in the middle of a character. Faults elsewhere point to an older encoding.
    text = joined.decode(errors="replace") if all(_is_utf8(raw[row], cut=True) for row in bad) else decode(joined)
    if "\N{REPLACEMENT CHARACTER}" in text:
        log.warning("%s: %s, all kept with a replacement character.", name, fault)
    return list(text.split("\n"))


def _is_utf8(data: bytes, cut: bool = False) -> bool:
    try:
        codecs.utf_8_decode(data, "strict", not cut)
    except UnicodeDecodeError:
        return False
    return True


def _distinct(terms: list[str | None], name: object) -> dict[str, int]:
    rows: dict[str, int] = {}
    repeats = [term for row, term in enumerate(terms) if term is not None and rows.setdefault(term, row) != row]
    if repeats:
        log.warning(
            "%s: rows that repeat a term, such as %r: %d. The first of each is kept.", name, repeats[0], len(repeats)
        )
    return rows


def _language_of(terms: list[str]) -> str:
    verdict = identify(" ".join(terms[:2000]))
    return verdict.language if verdict.sure and verdict.language else UNKNOWN_LANGUAGE
