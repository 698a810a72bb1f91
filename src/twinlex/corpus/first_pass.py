"""The first stage of ingestion: text becomes numbered spellings, in the order in which it was read."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twinlex.corpus.chunks import DOCUMENT_END, LINE_END, Bytes, Chunks, split_lines
from twinlex.corpus.encoded import ARRAYS, EncodedText
from twinlex.corpus.plain import read_chunks
from twinlex.corpus.spool import Spool
from twinlex.native.jit import kernel
from twinlex.native.memory import AHEAD, prefetch
from twinlex.storage import Folder, FolderWriter
from twinlex.text import TextRules
from twinlex.text.sentences import ENOUGH
from twinlex.text.words import ADDRESS, OVERLONG, key_of, prepare

BATCH_BYTES = 1 << 21
REMEMBERED_CHUNKS = 1 << 21
"""Past this many, the chunks are forgotten and learned again, so that a stream of addresses cannot fill the memory."""

_DISCARDS = {ADDRESS: "addresses", OVERLONG: "overlong_words"}
_FIRST_WORD = DOCUMENT_END + 1 + len(_DISCARDS)
# The columns of a chunk's reading. Its spellings are `words[start:end]`.
_START, _END, _OPENS, _CLOSES = range(4)


@dataclass(frozen=True, eq=False, repr=False)
class FirstPass:
    """Like an EncodedText, but with repeats, and with a row for each spelling of a term, in no order."""

    terms: Sequence[str]
    spellings: Sequence[str]
    tokens: NDArray[np.uint32]
    sentences: NDArray[np.int64]
    documents: NDArray[np.int64]
    discarded: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, text: EncodedText) -> Self:
        terms, labels = text.vocabulary.terms, text.vocabulary.labels
        return cls(terms, labels, text.tokens, text.sentences, text.documents, Counter(text.discarded))

    def write(self, folder: FolderWriter) -> None:
        """Everything but the arrays, which the Drafter has put there."""
        folder.meta["discarded"] = self.discarded
        folder.json("terms", self.terms)
        folder.json("spellings", self.spellings)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        tokens, sentences, documents = map(folder.array, ARRAYS)
        discarded = Counter(folder.meta["discarded"])
        return cls(folder.json("terms"), folder.json("spellings"), tokens, sentences, documents, discarded)


class Drafter:
    """Takes the text of one language, a batch at a time. With `keep`, the arrays are named files in `folder`."""

    def __init__(self, rules: TextRules, folder: Path | None, *, keep: bool = False) -> None:
        self._rules = rules
        self._tokens = Spool(np.uint32, folder, "tokens" if keep else None)
        self._sentences = Spool(np.int64, folder, "sentences" if keep else None)
        self._documents = Spool(np.int64, folder, "documents" if keep else None)
        self._sentences.append([0])
        self._documents.append([0])
        self._discarded = np.zeros(len(_DISCARDS), np.int64)
        self._unfinished = np.zeros(2, np.int64)
        # Spellings are numbered as chunks are. Those before _FIRST_WORD are ends and what is discarded.
        self._numbers = Chunks()
        self._numbers.cut(" ".join(_DISCARDS).encode())
        self._spellings: list[str] = []
        self._forget_chunks()

    def add_documents(self, texts: Sequence[str]) -> None:
        ready = texts if self._rules.pretokenized else map(prepare, texts)
        text = b"\0".join([*(text.replace("\0", " ").encode(errors="replace") for text in ready), b""])
        start = 0
        while start < len(text):  # One document may be far longer than a batch.
            end = text.find(b" ", start + 2 * BATCH_BYTES) + 1 or len(text)
            self._encode(text[start:end])
            start = end

    def _encode(self, text: bytes) -> None:
        if len(self._chunks) > REMEMBERED_CHUNKS and not self._rules.pretokenized:
            self._forget_chunks()
        chunks, new = self._chunks.cut(text)
        self._learn(new)
        readings, words = np.frombuffer(self._readings, np.int32).reshape(-1, 4), np.frombuffer(self._words, np.int32)
        # No character gives more words than twice its bytes, and no chunk ends more than one sentence.
        tokens, ends = np.empty(2 * len(text), np.uint32), np.empty((2, len(chunks)), np.int64)
        size, sentences, documents = _expand(chunks, readings, words, tokens, ends, self._discarded, self._unfinished)
        self._documents.append(ends[1, :documents] + (self._sentences.size - 1))
        self._sentences.append(ends[0, :sentences] + self._tokens.size)
        self._tokens.append(tokens[:size])

    def finish(self) -> FirstPass:
        terms = self._spellings if self._rules.pretokenized else list(map(key_of, self._spellings))
        discarded = Counter(dict(zip(_DISCARDS.values(), self._discarded.tolist(), strict=True)))
        tokens, sentences, documents = (spool.finish() for spool in (self._tokens, self._sentences, self._documents))
        return FirstPass(terms, self._spellings, tokens, sentences, documents, discarded)

    def _forget_chunks(self) -> None:
        self._chunks = Chunks()
        self._readings = array("i", bytes(4 * 4 * len(self._chunks)))
        self._words = array("i")

    def _learn(self, chunks: Bytes) -> None:
        """Have the text rules read chunks that are new."""
        readings = np.zeros((len(self._chunks) - len(self._readings) // 4, 4), np.int32)
        if self._rules.pretokenized:
            words = np.arange(len(self._spellings), len(self._spellings) + len(readings), dtype=np.int32)
            ends, new = np.arange(1, len(readings) + 1), chunks
        else:
            lines, readings[:, [_OPENS, _CLOSES]] = read_chunks(chunks)
            numbers, new = self._numbers.cut(lines)
            words = numbers[numbers != LINE_END].astype(np.int32) - _FIRST_WORD
            ends = np.flatnonzero(numbers == LINE_END) - np.arange(len(readings))
        readings[:, _END] = len(self._words) + ends
        readings[:, _START] = readings[:, _END] - np.diff(ends, prepend=0)
        self._readings.frombytes(readings.tobytes())
        self._words.frombytes(words.tobytes())
        self._spellings += split_lines(new)


@kernel
def _expand(
    chunks: NDArray[np.uint32],
    readings: NDArray[np.int32],
    words: NDArray[np.int32],
    tokens: NDArray[np.uint32],
    ends: NDArray[np.int64],
    discarded: NDArray[np.int64],
    unfinished: NDArray[np.int64],
) -> tuple[int, int, int]:
    """Fill `tokens`, the ends of sentences (`ends[0]`) and those of documents (`ends[1]`), and count all three.

    `unfinished` carries the last sentence from call to call: its length so far, and how surely it ends there.
    """
    size = sentences = documents = 0
    sentence_start, closing = -unfinished[0], unfinished[1]
    for place, chunk in enumerate(chunks):
        if place + 2 * AHEAD < len(chunks):
            prefetch(readings, chunks[place + 2 * AHEAD])
            prefetch(words, readings[chunks[place + AHEAD], _START])
        if (chunk <= DOCUMENT_END or closing + readings[chunk, _OPENS] >= ENOUGH) and size > sentence_start:
            ends[0, sentences] = sentence_start = size
            sentences += 1
        if chunk == DOCUMENT_END:
            ends[1, documents] = sentences
            documents += 1
        closing = readings[chunk, _CLOSES]
        for at in range(readings[chunk, _START], readings[chunk, _END]):
            word = words[np.uint64(at)]
            if word < 0:
                discarded[word + len(discarded)] += 1
            else:
                tokens[np.uint64(size)] = word
                size += 1
    unfinished[0], unfinished[1] = size - sentence_start, closing
    return size, sentences, documents
