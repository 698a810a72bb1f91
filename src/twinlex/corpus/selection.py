"""Telling a text's documents by their words, and leaving some out."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from twinlex.arrays import Flags
from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.first_pass import FirstPass
from twinlex.corpus.merge import merge
from twinlex.corpus.spool import Spool, blocks


def document_hashes(text: EncodedText) -> NDArray[np.uint64]:
    """The same for the same words, in whichever corpus they stand."""
    of_term = np.array([xxh3_64_intdigest(term.encode()) for term in text.vocabulary.terms], np.uint64)
    hashes = np.zeros(len(text.documents) - 1, np.uint64)
    for first, offsets in blocks(text.tokens, text.sentences):
        sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(of_term[text.tokens[offsets[0] : offsets[-1]]])])
        owners = np.searchsorted(text.documents, first + np.arange(len(offsets) - 1), side="right") - 1
        np.add.at(hashes, owners, np.diff(sums[offsets - offsets[0]]))
    return hashes


def only(text: EncodedText, kept: Flags) -> EncodedText:
    """With a flag for each document."""
    sizes = np.diff(text.documents)
    chosen = np.repeat(kept, sizes)
    tokens, sentences = Spool(np.uint32, None), Spool(np.int64, None)
    sentences.append([0])
    for first, offsets in blocks(text.tokens, text.sentences):
        flags, lengths = chosen[first : first + len(offsets) - 1], np.diff(offsets)
        sentences.append(np.cumsum(lengths[flags]) + tokens.size)
        tokens.append(text.tokens[offsets[0] : offsets[-1]][np.repeat(flags, lengths)])
    documents = np.concatenate([[0], np.cumsum(sizes[kept])])
    words = text.vocabulary
    draft = FirstPass(
        words.terms, words.labels, tokens.finish(), sentences.finish(), documents, Counter(text.discarded)
    )
    return merge([draft], text.language, text.rules, None, deduplicate=False)
