"""A text rewritten with other terms. Its sentences and documents keep their numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.first_pass import FirstPass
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

    tokens, sentences = Spool(np.uint32, None), Spool(np.int64, None)
    sentences.append([0])
    for _, offsets in blocks(text.tokens, text.sentences):
        ends = np.empty(len(offsets) - 1, np.int64)
        block = np.empty(sizes[text.tokens[offsets[0] : offsets[-1]]].sum(), np.uint32)
        _replace(text.tokens, offsets, bounds, targets, block, ends)
        sentences.append(ends + tokens.size)
        tokens.append(block)
    draft = FirstPass(terms, written, tokens.finish(), sentences.finish(), text.documents, Counter(text.discarded))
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
