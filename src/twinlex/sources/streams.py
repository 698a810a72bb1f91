"""Files as bytes and as text, whether compressed or not."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import IO, Any

from twinlex.errors import InputError
from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, OTHER_FORMAT, TOO_LARGE, Unreadable, as_damage, blamed_on

Stream = io.BufferedReader
HEAD = 1 << 16
"""So many bytes of a stream can be peeked at."""

_COMPRESSIONS = {
    re.compile(rb"\x1f\x8b\x08"): "isal.igzip",
    re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"): (
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    ),
    re.compile(rb"BZh[1-9]1AY&SY"): "bz2",
    re.compile(rb"\xfd7zXZ\x00"): "lzma",
}
_COMPRESSED_NAME = re.compile(r"(\.(gz|gzip|zst|zstd|bz2|xz))+$")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "koi8-r", "mac-roman", "cp850")
_UTF8_UMLAUT = re.compile(rb"[a-zA-Z]\xc3[\xa4\xb6\xbc\x9f][a-z]")


@dataclass
class Allowance:
    """What one file, with all that is nested in it, may unpack to."""

    packed: int
    spent: int = 0

    def check(self, size: int) -> None:
        limit = max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * self.packed)
        if self.spent + size > limit:
            raise limits.too_large(f"unpacks to over {limits.UNPACKED_RATIO} times its size, and so past", limit)

    def metered(self, packed: IO[bytes]) -> Stream:
        return io.BufferedReader(_Metered(packed, self), HEAD)


class _Metered(io.RawIOBase):
    def __init__(self, source: IO[bytes], allowance: Allowance) -> None:
        self._source, self._allowance = source, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_damage("archive"):
            data = self._source.read(len(buffer))
        self._allowance.check(len(data))
        self._allowance.spent += len(data)
        buffer[: len(data)] = data
        return len(data)


def open_file(path: Path) -> Stream:
    return io.BufferedReader(io.FileIO(path), HEAD)


def decompressed(stream: Stream, allowance: Allowance) -> Stream:
    """By its first bytes, since browsers unpack downloads and leave the name."""
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        head = stream.peek(16)
        module = next((module for magic, module in _COMPRESSIONS.items() if magic.match(head)), None)
        if module is None:
            return stream
        stream = allowance.metered(import_module(module).open(stream))
    raise nested_too_deeply()


def nested_too_deeply() -> Unreadable:
    return Unreadable(TOO_LARGE, f"nested deeper than the limit of {limits.ARCHIVE_DEPTH} archives.")


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[Stream]:
    """The contents of a file that the user named. Any fault found in the block becomes an error with that name."""
    try:
        file = open_file(Path(path))
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    with file, blamed_on(path):
        yield decompressed(file, Allowance(os.fstat(file.fileno()).st_size))


def format_suffix(name: object) -> str:
    """ ".jsonl" for "Corpus.JSONL.gz"."""
    return PurePosixPath(_COMPRESSED_NAME.sub("", str(name).lower())).suffix


def bare_name(name: str) -> str:
    """ "Corpus" for "data/Corpus.jsonl.gz"."""
    return PurePosixPath(_COMPRESSED_NAME.sub("", name)).stem


def read_whole(stream: Stream, limit: int) -> bytes:
    check_size(stream, limit)
    data = io.BytesIO()
    while block := stream.read(1 << 20):
        if data.write(block) and data.tell() > limit:
            raise limits.too_large("larger than", limit)
    return data.getvalue()


def check_size(stream: Stream, limit: int) -> None:
    if stream.seekable() and os.fstat(stream.fileno()).st_size > limit:
        raise limits.too_large("larger than", limit)


def read_text(stream: Stream) -> str:
    """All of a file that is parsed in one piece."""
    return decode(read_whole(stream, limits.MARKUP_BYTES))


def first_bytes(stream: Stream) -> bytes:
    """Without a byte order mark, leading space and the zero bytes of UTF-16, to tell a layout by."""
    return stream.peek(HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def opening(stream: Stream) -> str:
    """The ASCII characters of its start, in whichever encoding, to tell its format by."""
    return (
        stream.peek(HEAD)[:8000].replace(b"\0", b"").decode("ascii", "ignore").replace("\r\n", "\n").replace("\r", "\n")
    )


def line_blocks(stream: Stream, size: int = 1 << 20) -> Iterator[bytes]:
    """Whole lines, about `size` bytes at a time. UTF-16 becomes UTF-8, and bare returns become line feeds."""
    head = stream.peek(HEAD)
    chunks = map(_transcoder(head), iter(partial(stream.read, size), b""))
    bare_returns = b"\r" in head[:-2] and b"\n" not in head
    unfinished: list[bytes | memoryview] = []
    length = 0
    for number, chunk in enumerate(chunks):
        chunk = chunk if number else chunk.removeprefix(codecs.BOM_UTF8)
        chunk = chunk.replace(b"\r", b"\n") if bare_returns else chunk
        end = chunk.rfind(b"\n") + 1
        if length + (chunk.find(b"\n") if end else len(chunk)) > limits.LINE_BYTES:
            raise limits.too_large("has a line longer than", limits.LINE_BYTES)
        if end:
            block, unfinished, length = b"".join([*unfinished, memoryview(chunk)[:end]]), [], 0
            yield block
        unfinished.append(chunk[end:])
        length += len(chunk) - end
    if length:
        block, unfinished = b"".join(unfinished), []
        yield block


def decode(data: bytes, declared: str | None = None) -> str:
    """A `declared` code page is the only one that is considered."""
    return data.decode(_encoding(data, _CODE_PAGES if declared is None else _code_pages(declared)), "replace")


def _code_pages(declared: str) -> tuple[str, ...]:
    from chardet.registry import lookup_encoding

    name = lookup_encoding(declared)
    if name is None or name in _UNICODE:
        return _CODE_PAGES
    return ("cp1252" if name == "iso8859-1" else name,)  # As browsers have it.


def _transcoder(head: bytes) -> Callable[[bytes], bytes]:
    """In UTF-16 and UTF-32, which have zero bytes, a line's end cannot be found byte by byte."""
    if head.count(0) * 100 <= len(head) and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return lambda chunk: chunk
    decoder = codecs.getincrementaldecoder(_encoding(head, ()))("replace")
    return lambda chunk: decoder.decode(chunk).encode()


def _encoding(data: bytes, code_pages: tuple[str, ...]) -> str:
    import chardet

    candidates = _UNICODE + code_pages
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, no_match_encoding=None)
    if found["encoding"] is None:
        # Without code pages it is a file's start that is judged, whose zero bytes show another format.
        raise Unreadable(DAMAGED if code_pages else OTHER_FORMAT, "holds binary data where text should be.")
    if not found["encoding"].lower().startswith(("utf", "ascii")) and _UTF8_UMLAUT.search(data):
        # Any one encoding would garble a part of it.
        raise Unreadable(
            DAMAGED, "mixes UTF-8 with bytes that are not UTF-8. Open it in an editor and save it as UTF-8."
        )
    return found["encoding"]
