"""UTF-8 text cut at white space, with a number for each distinct chunk."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from twinlex.corpus.hashing import Hashes, Numbering, mix
from twinlex.native.jit import kernel
from twinlex.native.memory import eight_bytes

Bytes = NDArray[np.uint8]

LINE_END, DOCUMENT_END = 0, 1
"""The numbers of a line end and of the byte 0. Chunks follow them."""


class Chunks:
    """Chunks are told apart by 64-bit hashes: among two million, the odds of any mix-up are one in ten million."""

    def __init__(self) -> None:
        self._numbering = Numbering()
        self._numbering.number(np.array([LINE_END + 1, DOCUMENT_END + 1], np.uint64))

    def __len__(self) -> int:
        return self._numbering.size

    def cut(self, text: bytes) -> tuple[NDArray[np.uint32], Bytes]:
        """The numbers of the chunks and ends in `text`, and the new chunks in order, one a line."""
        padded = np.frombuffer(text + b" " * 8, np.uint8)
        hashes, starts = np.empty(len(text), np.uint64), np.empty(len(text), np.int64)
        numbers, firsts = self._numbering.number(hashes[: _scan(padded, hashes, starts)])
        lines = np.empty(len(padded), np.uint8)
        return numbers, lines[: _copy_chunks(padded, starts[firsts], lines)]


def split_lines(lines: Bytes) -> list[str]:
    return lines.tobytes().decode().split("\n")[:-1]


@kernel
def _scan(text: Bytes, hashes: Hashes, starts: NDArray[np.int64]) -> int:
    """Hash every chunk, eight bytes at a step. `text` ends with eight spaces."""
    count = at = 0
    while at < len(text) - 8:
        byte = text[np.uint64(at)]
        if byte <= 32:
            if byte == 0 or 10 <= byte <= 13:
                hashes[count] = (DOCUMENT_END if byte == 0 else LINE_END) + 1
                count += 1
            at += 1
            continue
        starts[np.uint64(count)] = at
        state = np.uint64(0)
        while True:
            eight = eight_bytes(text, at)
            # The lowest bit that this leaves marks the first byte below 33.
            blanks = (eight - np.uint64(0x2121212121212121)) & ~eight & np.uint64(0x8080808080808080)
            if blanks:
                break
            state = mix(state ^ eight)
            at += 8
        bits = np.uint64(trailing_zeros(blanks)) - np.uint64(7)
        hashes[np.uint64(count)] = max(mix(state ^ (eight & ((np.uint64(1) << bits) - np.uint64(1)))), np.uint64(3))
        count += 1
        at += int(np.int64(bits >> np.uint64(3)))
        at += text[np.uint64(at)] == 32
    return count


@kernel
def _copy_chunks(text: Bytes, starts: NDArray[np.int64], lines: Bytes) -> int:
    size = 0
    for start in starts:
        at = start
        while text[at] > 32:
            lines[size] = text[at]
            size += 1
            at += 1
        lines[size] = 10
        size += 1
    return size
