"""From a text and options to the tables and the schedule that the loop follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Ints
from twinlex.corpus.encoded import EncodedText
from twinlex.errors import InputError
from twinlex.training.layout import AROUND, CENTRE, LONGEST_SPAN, NOWHERE, TILE, Plan, padded, read_only
from twinlex.training.options import Options
from twinlex.training.pieces import Pieces
from twinlex.training.sampler import fill_aliases
from twinlex.vectors import Vocabulary

BATCH_TOKENS = 65_536


class _Shape(NamedTuple):
    inputs: int
    outputs: int
    noise_factor: int
    """Noise words drawn for each `negative`. A word that makes many predictions needs more of them."""
    noise_life: int
    """Tiles that a noise word serves. Fetching its row costs more than using it."""


_SHAPES = {
    "cbow": _Shape(AROUND, CENTRE, 1, 2),
    "skipgram": _Shape(CENTRE, AROUND, 6, 4),
    "dm": _Shape(AROUND, CENTRE, 1, 2),
    "dbow": _Shape(NOWHERE, CENTRE, 1, 1),
}


def frequent_terms(text: EncodedText, min_count: int) -> int:
    """How many terms occur often enough to be trained. They are the first of the vocabulary."""
    counts = text.vocabulary.counts
    if not len(text.tokens):
        raise InputError(f"The {text.language} text has no words to train on.")
    if counts[0] < min_count:
        raise InputError(
            f"No {text.language} word occurs {min_count} times (the most frequent, {text.vocabulary.labels[0]!r}, "
            f"occurs {counts[0]}). Add text, or lower the minimum count."
        )
    return int(np.count_nonzero(counts >= min_count))


def frequent_vocabulary(text: EncodedText, min_count: int) -> tuple[Vocabulary, Ints]:
    """The terms to train, and the row of each of the text's terms, or -1."""
    size, rows = frequent_terms(text, min_count), np.arange(len(text.vocabulary))
    return text.vocabulary.head(size), np.where(rows < size, rows, -1)


def keep_chances(counts: Ints, options: Options) -> NDArray[np.float64]:
    """word2vec's rule for thinning out frequent words."""
    threshold = (options.sample or 1) * counts.sum() / np.maximum(counts, 1)
    return np.asarray(np.minimum(np.sqrt(threshold) + threshold, 1))


def make_plan(text: EncodedText, options: Options, rows: Ints, counts: Ints, pieces: Pieces | None = None) -> Plan:
    """`rows` has the row of each term of the text, or -1 for a term that is left out. `counts` go by row."""
    chances = keep_chances(counts, options)
    shape = _SHAPES[options.algorithm]
    drawn = max(1, (options.negative * shape.noise_factor + TILE // 2) // TILE) * TILE
    pieces = pieces or Pieces.of([])
    return Plan(
        tokens=read_only(text.tokens, np.uint32),
        sentences=read_only(text.sentences, np.int64),
        rows=read_only(rows, np.int32),
        keep=read_only(np.append(chances, 0)[rows] * 2.0**31, np.uint32),
        kept_shares=read_only(chances * counts / max(len(text.tokens), 1), np.float64),
        aliases=read_only(alias_table(counts.astype(np.float64) ** 0.75), np.int32),
        piece_starts=read_only(pieces.starts, np.int64),
        pieces=read_only(pieces.ids, np.int32),
        inputs=shape.inputs,
        outputs=shape.outputs,
        window=options.window,
        drawn=drawn,
        fresh=max(drawn // shape.noise_life, 1),
        noise_weight=options.negative / drawn,
        width=padded(options.dim),
        frozen=False,
    )


def alias_table(weights: NDArray[np.float64]) -> Ints:
    aliases = np.zeros((len(weights), 2), np.int32)
    fill_aliases(weights / weights.mean(), aliases, np.argsort(weights, kind="stable"))
    return aliases


def cut_spans(sentences: Ints, documents: Ints | None = None) -> Ints:
    """Rows of (start, stop, document or -1) that cover every token, and end with a sentence where one ends nearby.

    `documents` holds token positions.
    """
    total, step = int(sentences[-1]), LONGEST_SPAN // 2
    grid = np.arange(0, total, step)
    following = sentences[np.searchsorted(sentences, grid)]
    cuts = np.sort(
        np.append(np.where(following - grid < step, following, grid), total if documents is None else documents)
    )
    cuts = cuts[np.diff(cuts, prepend=-1) > 0]
    owners = np.full(len(cuts) - 1, -1) if documents is None else np.searchsorted(documents, cuts[:-1], "right") - 1
    return np.column_stack([cuts[:-1], cuts[1:], owners]).astype(np.int64)


def rate_fall(options: Options, tokens: int) -> float:
    """How much the learning rate drops with each token."""
    return max(options.first_rate - options.final_rate, 0) / (tokens * options.epochs)


class TrainingBatch(NamedTuple):
    """What a thread does in one call of the loop."""

    spans: Ints
    rate: float
    fall: float
    seed: int

    @property
    def tokens(self) -> int:
        return int((self.spans[:, 1] - self.spans[:, 0]).sum())


@dataclass(frozen=True, eq=False)
class Schedule:
    """Every epoch takes the spans in a new order, so that the text's last subject is not always learned last."""

    spans: Ints
    options: Options

    def batches(self, epoch: int) -> Iterator[TrainingBatch]:
        options = self.options
        random = np.random.default_rng([options.seed, epoch])
        spans = self.spans[random.permutation(len(self.spans))]
        before = np.concatenate([[0], np.cumsum(spans[:, 1] - spans[:, 0])])
        total = int(before[-1])
        fall = rate_fall(options, total)
        firsts = np.unique(before[:-1] // BATCH_TOKENS, return_index=True)[1]
        for first, chosen in zip(firsts, np.split(spans, firsts[1:]), strict=True):
            rate = options.first_rate - fall * (epoch * total + int(before[first]))
            yield TrainingBatch(chosen, rate, fall, int(random.integers(2**63)))
