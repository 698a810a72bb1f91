"""A text rewritten with other terms. Its sentences and documents keep their numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags
from twinlex.corpus.draft import Draft
from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.hashing import Hashes, Numbering, hash_run, slot_of
from twinlex.corpus.merge import merge
from twinlex.corpus.spool import Spool, blocks
from twinlex.native.jit import kernel

Rows = NDArray[np.uint32]
Offsets = NDArray[np.int64]


def recode(
    text: EncodedText, replacements: Mapping[str, Sequence[str]], labels: Mapping[str, str] | None = None
) -> EncodedText:
    """Each term in `replacements` becomes zero or more terms, such as its base form or its parts. Others stay.

    A term's label comes from `labels`, or else from the old vocabulary, or else it is the key.
    """
    vocabulary = text.vocabulary
    rows = dict(vocabulary.rows)
    replaced = {rows[term]: new for term, new in replacements.items() if term in rows}
    sizes = np.ones(len(vocabulary), np.int64)
    sizes[list(replaced)] = [len(new) for new in replaced.values()]
    is_replaced = np.zeros(len(vocabulary), bool)
    is_replaced[list(replaced)] = True
    targets = np.repeat(np.arange(len(vocabulary), dtype=np.uint32), sizes)
    new_terms = chain.from_iterable(replaced[row] for row in sorted(replaced))
    targets[np.repeat(is_replaced, sizes)] = [rows.setdefault(term, len(rows)) for term in new_terms]
    bounds = np.concatenate([[0], np.cumsum(sizes)])

    terms = list(rows)
    written = [*vocabulary.labels, *terms[len(vocabulary) :]]
    for term, label in (labels or {}).items():
        if term in rows:
            written[rows[term]] = label

    def rewrite(offsets: Offsets, ends: Offsets) -> Rows:
        block = np.empty(sizes[text.tokens[offsets[0] : offsets[-1]]].sum(), np.uint32)
        _replace(text.tokens, offsets, bounds, targets, block, ends)
        return block

    return _rewritten(text, terms, written, rewrite)


def join_phrases(text: EncodedText, phrases: Iterable[str], labels: Mapping[str, str] | None = None) -> EncodedText:
    """Each of the phrases, given as keys, becomes one term. From left to right, the longest that fits is taken.

    A phrase's label comes from `labels`, or else from those of its words.
    """
    vocabulary = text.vocabulary
    terms, written = list(vocabulary.terms), list(vocabulary.labels)
    runs = []
    for phrase in dict.fromkeys(phrases):
        words = phrase.split(" ")
        if len(words) > 1 and all(word in vocabulary.rows for word in words):
            runs.append([vocabulary.rows[word] for word in words])
            terms.append(phrase)
            written.append((labels or {}).get(phrase) or " ".join([written[row] for row in runs[-1]]))
    longest, closing = np.zeros(len(vocabulary), np.int32), np.zeros(len(vocabulary), bool)
    np.maximum.at(longest, [run[0] for run in runs], [len(run) for run in runs])
    closing[[run[-1] for run in runs]] = True
    known = Numbering()
    known.number(np.array([hash_run(np.array(run, np.uint32), 0, len(run)) for run in runs], np.uint64))

    def rewrite(offsets: Offsets, ends: Offsets) -> Rows:
        block = np.empty(offsets[-1] - offsets[0], np.uint32)
        _join(text.tokens, offsets, longest, closing, known.slots, block, ends)
        return block[: ends[-1]]

    return _rewritten(text, terms, written, rewrite)


def _rewritten(
    text: EncodedText, terms: list[str], labels: list[str], rewrite: Callable[[Offsets, Offsets], Rows]
) -> EncodedText:
    """`rewrite` takes the offsets of some sentences, fills in their new ends, and returns their new tokens."""
    tokens, sentences = Spool(np.uint32, None), Spool(np.int64, None)
    sentences.append([0])
    for _, offsets in blocks(text.tokens, text.sentences):
        ends = np.empty(len(offsets) - 1, np.int64)
        block = rewrite(offsets, ends)
        sentences.append(ends + tokens.size)
        tokens.append(block)
    draft = Draft(terms, labels, tokens.finish(), sentences.finish(), text.documents, Counter(text.discarded))
    return merge([draft], text.language, text.rules, None, deduplicate=False)


@kernel
def _replace(tokens: Rows, offsets: Offsets, bounds: Offsets, targets: Rows, block: Rows, ends: Offsets) -> None:
    size = 0
    for sentence in range(len(ends)):
        for token in tokens[offsets[sentence] : offsets[sentence + 1]]:
            for at in range(bounds[token], bounds[token + 1]):
                block[size] = targets[at]
                size += 1
        ends[sentence] = size


@kernel
def _join(
    tokens: Rows,
    offsets: Offsets,
    longest: NDArray[np.int32],
    closing: Flags,
    known: Hashes,
    block: Rows,
    ends: Offsets,
) -> None:
    """`longest` is the longest phrase that each row starts, and `closing` marks the rows that end one."""
    size = 0
    for sentence in range(len(ends)):
        at, end = offsets[sentence], offsets[sentence + 1]
        while at < end:
            block[size], step = tokens[at], 1
            for length in range(min(longest[tokens[at]], end - at), 1, -1):
                if closing[tokens[at + length - 1]]:
                    slot = slot_of(known, hash_run(tokens, at, length))
                    if known[slot, 0]:
                        block[size], step = len(longest) + np.int64(known[slot, 1]), length
                        break
            at += step
            size += 1
        ends[sentence] = size
