"""The second stage of ingestion: drafts lose their repeats and become one text with one sorted vocabulary."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Ints
from twinlex.corpus.encoded import EncodedText
from twinlex.corpus.first_pass import FirstPass
from twinlex.corpus.repeats import first_occurrences
from twinlex.corpus.spool import Spool, blocks
from twinlex.native.jit import kernel
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

Rows = NDArray[np.uint32]


@dataclass(frozen=True)
class _Share:
    """A draft, with what is kept of it. None keeps everything."""

    draft: FirstPass
    sentences: Flags | None = None
    documents: Flags | None = None

    def blocks(self) -> Iterator[tuple[int, NDArray[np.int64], Flags]]:
        for first, offsets in blocks(self.draft.tokens, self.draft.sentences):
            size = len(offsets) - 1
            yield first, offsets, np.ones(size, bool) if self.sentences is None else self.sentences[first:][:size]


def merge(
    drafts: Sequence[FirstPass], language: str, rules: TextRules, folder: Path | None, *, deduplicate: bool
) -> EncodedText:
    """The arrays are files in `folder`, or else nameless. How the text was divided makes no difference."""
    terms, term_numbers = _numbered([draft.terms for draft in drafts])
    shares = _without_repeats(drafts, term_numbers, folder) if deduplicate else [_Share(draft) for draft in drafts]
    uses = np.concatenate([_count_uses(share) for share in shares])
    term_of_row = np.concatenate(term_numbers)
    counts = _summed(term_of_row, uses[:, 0], len(terms))
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    keys = [terms[number] for number in order.tolist()]
    labels = keys if rules.pretokenized else _labels(drafts, term_of_row, uses, order)
    final_row = np.zeros(len(terms), np.uint32)
    final_row[order] = np.arange(len(order))

    tokens, sentences, documents = _write(shares, [final_row[numbers] for numbers in term_numbers], folder)
    discarded = sum((draft.discarded for draft in drafts), Counter[str]())
    discarded["repeated_sentences"] += sum(len(draft.sentences) - 1 for draft in drafts) - (len(sentences) - 1)
    discarded["repeated_documents"] += sum(len(draft.documents) - 1 for draft in drafts) - (len(documents) - 1)
    vocabulary = Vocabulary(keys, counts[order], labels)
    return EncodedText(language, vocabulary, tokens, sentences, documents, rules, dict(+discarded))


def _numbered(lists: Sequence[Sequence[str]]) -> tuple[list[str], list[Rows]]:
    """The distinct strings in order of appearance, and each list as positions among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    positions = [np.fromiter(map(numbers.__getitem__, strings), np.uint32, len(strings)) for strings in lists]
    return list(numbers), positions


def _summed(groups: Ints, values: Ints, size: int) -> NDArray[np.int64]:
    sums = np.zeros(size, np.int64)
    np.add.at(sums, groups, values)
    return sums


def _without_repeats(drafts: Sequence[FirstPass], terms: Sequence[Rows], folder: Path | None) -> list[_Share]:
    sentences, documents = first_occurrences(drafts, terms, folder)
    sentence_shares = np.split(sentences, np.cumsum([len(draft.sentences) - 1 for draft in drafts[:-1]], dtype=int))
    document_shares = np.split(documents, np.cumsum([len(draft.documents) - 1 for draft in drafts[:-1]], dtype=int))
    return list(map(_Share, drafts, sentence_shares, document_shares))


def _count_uses(share: _Share) -> NDArray[np.int64]:
    """For each row, how often it is used in all, and how often to start a sentence."""
    uses = np.zeros((len(share.draft.terms), 2), np.int64)
    for _, offsets, kept in share.blocks():
        _count(share.draft.tokens, offsets, kept, uses)
    return uses


def _labels(drafts: Sequence[FirstPass], term_of_row: Rows, uses: NDArray[np.int64], wanted: Ints) -> list[str]:
    """Each wanted term's commonest spelling away from the starts of sentences, where every word has a capital."""
    written, term_of_spelling = drafts[0].spellings, term_of_row
    total, inside = uses[:, 0], uses[:, 0] - uses[:, 1]
    if len(drafts) > 1:
        written, numbers = _numbered([draft.spellings for draft in drafts])
        spelling_of_row = np.concatenate(numbers)
        total, inside = (_summed(spelling_of_row, values, len(written)) for values in (total, inside))
        term_of_spelling = np.empty(len(written), np.uint32)
        term_of_spelling[spelling_of_row] = term_of_row
    ranked = np.lexsort((-total, -inside, term_of_spelling))
    best = ranked[np.searchsorted(term_of_spelling[ranked], wanted.astype(np.uint32))]
    return [written[spelling] for spelling in best.tolist()]


def _write(
    shares: Sequence[_Share], rows: Sequence[Rows], folder: Path | None
) -> tuple[Rows, NDArray[np.int64], NDArray[np.int64]]:
    tokens = Spool(np.uint32, folder, "tokens")
    sentences, documents = Spool(np.int64, folder, "sentences"), Spool(np.int64, folder, "documents")
    sentences.append([0])
    for share, final_row in zip(shares, rows, strict=True):
        starts, done = share.draft.documents[:-1], 0
        for first, offsets, kept in share.blocks():
            until = int(np.searchsorted(starts, first + len(kept)))
            chosen = starts[done:until] if share.documents is None else starts[done:until][share.documents[done:until]]
            kept_before: Ints = np.cumsum(kept) - kept
            documents.append(kept_before[chosen - first] + (sentences.size - 1))
            done = until
            block = np.empty(offsets[-1] - offsets[0], np.uint32)
            sentences.append(np.cumsum(np.diff(offsets)[kept]) + tokens.size)
            tokens.append(block[: _renumber(share.draft.tokens, offsets, kept, final_row, block)])
        wordless = len(starts) - done if share.documents is None else np.count_nonzero(share.documents[done:])
        documents.append(np.full(int(wordless), sentences.size - 1))
    documents.append([sentences.size - 1])
    return tokens.finish(), sentences.finish(), documents.finish()


@kernel
def _count(tokens: Rows, offsets: NDArray[np.int64], kept: Flags, uses: NDArray[np.int64]) -> None:
    for sentence in range(len(kept)):
        if kept[sentence] and offsets[sentence] < offsets[sentence + 1]:
            uses[tokens[offsets[sentence]], 1] += 1
            for token in tokens[offsets[sentence] : offsets[sentence + 1]]:
                uses[token, 0] += 1


@kernel
def _renumber(tokens: Rows, offsets: NDArray[np.int64], kept: Flags, rows: Rows, block: Rows) -> int:
    size = 0
    for sentence in range(len(kept)):
        if kept[sentence]:
            for token in tokens[offsets[sentence] : offsets[sentence + 1]]:
                block[np.uint64(size)] = rows[token]
                size += 1
    return size
