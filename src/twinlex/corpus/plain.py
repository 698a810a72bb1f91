"""The text rules applied to many chunks. Most are plainly one word, and a compiled pass spares Python those."""

import numpy as np
from numpy.typing import NDArray

from twinlex.corpus.chunks import Bytes, split_lines
from twinlex.native.jit import kernel
from twinlex.text.sentences import LONGEST_LISTED, NO, SURELY, closes, opens
from twinlex.text.words import LONGEST_WORD, spelled

# For each Latin character, -1 unless the rules take it as it is, and else how surely it opens a sentence.
_LETTERS = np.array(
    [opens(sign) if sign.isalnum() and spelled(sign) == sign else -1 for sign in map(chr, range(0x180))], np.int8
)
_HYPHEN, _STOP, _COMMA, _NEWLINE = b"-.,\n"


def read_chunks(lines: Bytes) -> tuple[bytes, NDArray[np.uint8]]:
    """For chunks that stand one a line: `spelled` of each, likewise, and a row with `opens` and `closes` of each."""
    ends = np.flatnonzero(lines == _NEWLINE)
    word_ends, flags, rest = np.empty_like(ends), np.empty((len(ends), 2), np.uint8), np.empty_like(lines)
    others = split_lines(rest[: _sort_out(lines, ends, _LETTERS, word_ends, flags, rest)])
    for column, rule in enumerate((opens, closes)):
        flags[word_ends < 0, column] = np.frombuffer(bytes(map(rule, others)), np.uint8)
    answers = np.frombuffer("\n".join([*map(spelled, others), ""]).encode(), np.uint8)
    words = np.empty(len(lines) + len(answers), np.uint8)
    return words[: _interleave(lines, ends, word_ends, answers, words)].tobytes(), flags


@kernel
def _sort_out(
    lines: Bytes,
    ends: NDArray[np.intp],
    letters: NDArray[np.int8],
    word_ends: NDArray[np.intp],
    flags: Bytes,
    rest: Bytes,
) -> int:
    """Plain are runs of letters with hyphens between, then perhaps a comma or a full stop. Others go to `rest`."""
    size = start = 0
    for chunk, end in enumerate(ends):
        word_end = end - (lines[end - 1] == _STOP or lines[end - 1] == _COMMA)
        at = run_start = start
        while at < word_end:
            wide = lines[at] >= 0xC0
            code = (lines[at] - 0xC0) * 64 + (lines[at + 1] & 63) if wide else np.int64(lines[at])
            if code == _HYPHEN and at > run_start:
                run_start = at + 1
            elif code >= len(letters) or letters[code] < 0:
                break
            elif at == start:
                flags[chunk, 0] = letters[code]
            at += 1 + wide
        stopped = lines[end - 1] == _STOP
        unlisted = word_end - (run_start if stopped else start) > LONGEST_LISTED
        if at == word_end > run_start and unlisted and word_end - start <= LONGEST_WORD:
            word_ends[chunk], flags[chunk, 1] = word_end, SURELY if stopped else NO
        else:
            word_ends[chunk] = -1
            for byte in lines[start : end + 1]:
                rest[size] = byte
                size += 1
        start = end + 1
    return size


@kernel
def _interleave(lines: Bytes, ends: NDArray[np.intp], word_ends: NDArray[np.intp], answers: Bytes, words: Bytes) -> int:
    size = start = answered = 0
    for chunk, end in enumerate(ends):
        source, first, last = lines, start, word_ends[chunk]
        if last < 0:
            source, first, last = answers, answered, answered
            while answers[last] != _NEWLINE:
                last += 1
            answered = last + 1
        for byte in source[first:last]:
            words[size] = byte
            size += 1
        words[size] = _NEWLINE
        size, start = size + 1, end + 1
    return size
