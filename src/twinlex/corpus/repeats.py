"""Finding repeated sentences and documents, on disk, in a memory that does not grow with the text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags
from twinlex.corpus.first_pass import FirstPass
from twinlex.corpus.hashing import Hashes, Numbering, mix
from twinlex.corpus.spool import BLOCK_TOKENS, Spool, blocks, zeros_on_disk
from twinlex.native.jit import kernel

BUCKET_SIZE = 1 << 17


def first_occurrences(
    drafts: Sequence[FirstPass], terms: Sequence[NDArray[np.uint32]], folder: Path | None
) -> tuple[Flags, Flags]:
    """For the sentences and the documents of all drafts in turn, whether no earlier one has the same terms.

    `terms` numbers the term of each draft's rows.
    """
    sentence_hashes, document_hashes = Spool(np.uint64, folder), Spool(np.uint64, folder)
    for draft, term_of_row in zip(drafts, terms, strict=True):
        for _, offsets in blocks(draft.tokens, draft.sentences):
            hashes = np.empty(len(offsets) - 1, np.uint64)
            _hash_sentences(draft.tokens, offsets, term_of_row, hashes)
            sentence_hashes.append(hashes)
    sentences, start = sentence_hashes.finish(), 0
    for draft in drafts:
        for first in range(0, len(draft.documents) - 1, BLOCK_TOKENS):
            offsets = draft.documents[first : first + BLOCK_TOKENS + 1]
            hashes = np.empty(len(offsets) - 1, np.uint64)
            _hash_documents(sentences[start:], offsets, hashes)
            document_hashes.append(hashes)
        start += len(draft.sentences) - 1
    return _firsts(sentences, folder), _firsts(document_hashes.finish(), folder)


def _firsts(hashes: Hashes, folder: Path | None) -> Flags:
    """Deals the hashes into buckets on disk, keeping their order, and then looks at one bucket at a time."""
    bounds = np.zeros(len(hashes) // BUCKET_SIZE + 2, np.int64)
    dealt, places = zeros_on_disk(len(hashes), np.uint64, folder), zeros_on_disk(len(hashes), np.int64, folder)
    _deal(hashes, bounds, dealt, places)
    firsts: Flags = zeros_on_disk(len(hashes), np.bool_, folder)
    start = 0
    for end in bounds[:-1].tolist():
        seen = Numbering()
        for at in range(start, end, BLOCK_TOKENS):  # One sentence may fill a bucket by itself.
            firsts[places[at + seen.number(dealt[at : min(end, at + BLOCK_TOKENS)])[1]]] = True
        start = end
    return firsts


@kernel
def _hash_sentences(
    tokens: NDArray[np.uint32], offsets: NDArray[np.int64], terms: NDArray[np.uint32], hashes: Hashes
) -> None:
    for sentence in range(len(hashes)):
        state = np.uint64(offsets[sentence + 1] - offsets[sentence]) << np.uint64(32)
        for token in tokens[offsets[sentence] : offsets[sentence + 1]]:
            state = mix(state ^ np.uint64(terms[token]))
        hashes[sentence] = max(state, np.uint64(1))


@kernel
def _hash_documents(sentences: Hashes, offsets: NDArray[np.int64], hashes: Hashes) -> None:
    for document in range(len(hashes)):
        state = np.uint64(0)
        for sentence in sentences[offsets[document] : offsets[document + 1]]:
            state = mix(state + sentence)
        hashes[document] = max(state, np.uint64(1))


@kernel
def _deal(hashes: Hashes, bounds: NDArray[np.int64], dealt: Hashes, places: NDArray[np.int64]) -> None:
    """A counting sort by the high bits. It leaves the end of each bucket in `bounds`."""
    buckets, half = np.uint64(len(bounds) - 1), np.uint64(32)
    for value in hashes:
        bounds[((value >> half) * buckets >> half) + np.uint64(1)] += 1
    for bucket in range(1, len(bounds)):
        bounds[bucket] += bounds[bucket - 1]
    for place in range(len(hashes)):
        chosen = (hashes[place] >> half) * buckets >> half
        dealt[bounds[chosen]], places[bounds[chosen]] = hashes[place], place
        bounds[chosen] += 1
