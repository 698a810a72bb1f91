"""Rows of large text files, parsed on all cores. For small ones, loading numba takes longer than it saves."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints
from twinlex.native.jit import bare_kernel, part
from twinlex.native.threads import thread_count

Rows = tuple[list[bytes], Floats]
Bytes = NDArray[np.uint8]

_SPACE, _LINE_FEED, _RETURN, _PLUS, _MINUS, _POINT, _ZERO, _E = b" \n\r+-.0e"
_POWERS = 10.0 ** np.arange(-80, 39)
_LARGEST = float(np.finfo(np.float32).max)


def parsed_ahead(blocks: Iterable[bytes], width: int) -> Iterator[tuple[bytes, Rows | None]]:
    """Each block with its rows, or with None if any line of it is more than a word and `width` plain numbers."""
    threads = min(8, thread_count())  # One thread reads, and cannot feed more.
    pending: deque[Future[tuple[bytes, Rows | None]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for block in blocks:
            pending.append(pool.submit(_parsed, block, width))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _parsed(block: bytes, width: int) -> tuple[bytes, Rows | None]:
    if not block.endswith(b"\n"):  # The kernel relies on it to end every scan.
        return block, None
    room = len(block) // (2 * width) + 1
    matrix, spans = np.empty((room, width), np.float32), np.empty((room, 2), np.int64)
    count = _parse_rows(np.frombuffer(block, np.uint8), matrix, spans)
    return block, None if count < 0 else ([block[start:end] for start, end in spans[:count].tolist()], matrix[:count])


@bare_kernel
def _parse_rows(data: Bytes, matrix: Floats, spans: Ints) -> int:
    at = row = 0
    while at < len(data):
        spans[row, 0] = at
        while data[at] != _SPACE and data[at] != _LINE_FEED:
            at += 1
        spans[row, 1] = at
        for column in range(matrix.shape[1]):
            if data[at] != _SPACE:
                return -1
            value, at = _number(data, at + 1)
            if at < 0:
                return -1
            matrix[row, column] = value
        while data[at] == _SPACE or data[at] == _RETURN:
            at += 1
        if data[at] != _LINE_FEED:
            return -1
        at, row = at + 1, row + 1
    return row


@part
def _number(data: Bytes, at: int) -> tuple[float, int]:
    """Its value and where it ends, or -1 for that."""
    negative = data[at] == _MINUS
    start = at + negative
    digits, at = _digits(data, start, 0.0)
    exponent, length = 0.0, at - start
    if data[at] == _POINT:
        start = at + 1
        digits, at = _digits(data, start, digits)
        exponent, length = start - at, length + at - start
    if data[at] | 32 == _E:
        sign = data[at + 1]
        start = at + 1 + ((sign == _MINUS) | (sign == _PLUS))
        power, at = _digits(data, start, 0.0)
        exponent += -power if sign == _MINUS else power
        length *= at > start
    if not (0 < length <= 40 and -80 <= exponent <= 38):
        return 0.0, -1
    value = digits * _POWERS[int(exponent) + 80]
    return value * (1 - 2 * negative), at if value <= _LARGEST else -1


@part
def _digits(data: Bytes, at: int, value: float) -> tuple[float, int]:
    while np.uint8(data[np.uint64(at)] - _ZERO) < 10:
        value = value * 10 + float(data[np.uint64(at)] - _ZERO)
        at += 1
    return value, at
