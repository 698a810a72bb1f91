"""Counts over a text, streamed: in how many documents each term stands, and which terms stand side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags
from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.hashing import Hashes, Numbering, hash_run
from twinlex.corpus.spool import blocks
from twinlex.native.jit import kernel

Counts = NDArray[np.int64]

SKETCH_SIZE = 1 << 24
_FULL = np.iinfo(np.uint16).max


@dataclass(frozen=True, eq=False)
class NGrams:
    """Runs of adjacent terms, most frequent first."""

    rows: NDArray[np.uint32]
    """A line of vocabulary rows for each."""
    counts: Counts
    documents: Counts
    """In how many documents each stands."""


def document_frequencies(text: EncodedText) -> Counts:
    """For each row of the vocabulary, the number of documents that hold it."""
    uses = np.zeros((len(text.vocabulary), 3), np.int64)
    for offsets, documents in _sentence_blocks(text):
        _count(text.tokens, offsets, documents, uses)
    return uses[:, 1].copy()


def count_ngrams(text: EncodedText, length: int, allowed: Flags, *, min_count: int = 5) -> NGrams:
    """Exact counts of the runs of `length` terms, within a sentence, that occur at least `min_count` times.

    `allowed` marks the rows that may take part. To bound the memory, the minimum count is at least one in every
    four million tokens.
    """
    min_count = max(min_count, 4 * int(text.sentences[-1] - text.sentences[0]) // SKETCH_SIZE)

    def runs() -> Iterator[tuple[Hashes, Counts, Counts, Counts]]:
        for offsets, documents in _sentence_blocks(text):
            hashes, places = (np.empty(offsets[-1] - offsets[0], kind) for kind in (np.uint64, np.int64))
            size = _find_runs(text.tokens, offsets, allowed, length, hashes, places)
            yield hashes[:size], places[:size], offsets, documents

    # A first pass counts by a few bits of the hash. That can only overestimate, and it rules out most runs.
    sketch = np.zeros(SKETCH_SIZE, np.uint16)
    for hashes, *_ in runs():
        _sketch(hashes, sketch)
    numbering, found, uses = Numbering(), [np.empty((0, length), np.uint32)], np.zeros((0, 3), np.int64)
    for hashes, places, offsets, documents in runs():
        size = _keep_frequent(hashes, places, sketch, min(min_count, _FULL))
        numbers, firsts = numbering.number(hashes[:size])
        found.append(text.tokens[places[firsts, None] + np.arange(length)])
        if numbering.size > len(uses):
            uses = np.pad(uses, ((0, numbering.size * 3 // 2 - len(uses)), (0, 0)))
        _count(numbers, np.searchsorted(places[:size], offsets), documents, uses)
    order = np.argsort(-uses[:, 0], kind="stable")[: np.count_nonzero(uses[:, 0] >= max(min_count, 1))]
    return NGrams(np.concatenate(found)[order], uses[order, 0], uses[order, 1])


def _sentence_blocks(text: EncodedText) -> Iterator[tuple[Counts, Counts]]:
    """The offsets of a block of sentences, and for each sentence its document, counted from 1."""
    for first, offsets in blocks(text.tokens, text.sentences):
        yield offsets, np.searchsorted(text.documents, np.arange(first, first + len(offsets) - 1), "right")


@kernel
def _count(items: NDArray[np.uint32], offsets: Counts, documents: Counts, uses: Counts) -> None:
    """Each item's line of `uses` holds its count, its number of documents, and the last of those."""
    for sentence, document in enumerate(documents):
        for item in items[offsets[sentence] : offsets[sentence + 1]]:
            uses[item, 0] += 1
            uses[item, 1] += uses[item, 2] != document
            uses[item, 2] = document


@kernel
def _find_runs(
    tokens: NDArray[np.uint32], offsets: Counts, allowed: Flags, length: int, hashes: Hashes, places: Counts
) -> int:
    size = 0
    for sentence in range(len(offsets) - 1):
        streak = 0
        for last in range(offsets[sentence], offsets[sentence + 1]):
            streak = streak + 1 if allowed[tokens[last]] else 0
            if streak >= length:
                first = last - length + 1
                hashes[size], places[size] = hash_run(tokens, first, length), first
                size += 1
    return size


@kernel
def _sketch(hashes: Hashes, sketch: NDArray[np.uint16]) -> None:
    for value in hashes:
        at = (value >> np.uint64(32)) & np.uint64(len(sketch) - 1)
        sketch[at] += sketch[at] < _FULL


@kernel
def _keep_frequent(hashes: Hashes, places: Counts, sketch: NDArray[np.uint16], min_count: int) -> int:
    size = 0
    for place, value in enumerate(hashes):
        hashes[size], places[size] = value, places[place]
        size += sketch[(value >> np.uint64(32)) & np.uint64(len(sketch) - 1)] >= min_count
    return size
