"""word2vec with negative sampling."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from twinlex.arrays import Floats
from twinlex.corpus.encoded import EncodedText
from twinlex.native.threads import thread_count
from twinlex.training.fitting import Weights, fit, random_rows
from twinlex.training.layout import table
from twinlex.training.options import Word2Vec
from twinlex.training.pieces import Pieces
from twinlex.training.plans import Schedule, cut_spans, frequent_terms, make_plan
from twinlex.vectors import Vectors


def train_vectors(
    text: EncodedText,
    options: Word2Vec,
    *,
    pieces: Pieces | None = None,
    start: Vectors | None = None,
    checkpoint: Path | None = None,
) -> Vectors:
    size, dim = frequent_terms(text, options.min_count), options.dim
    rows = np.arange(len(text.vocabulary))
    rows[size:] = -1
    pieces = pieces and pieces.renumbered(rows, size)
    input_count = max(size, int(pieces.ids.max(initial=0)) + 1) if pieces else size
    weights = Weights(random_rows(input_count, dim, [options.seed]), table(size, dim), table(0, dim))
    plan = make_plan(text, options, rows, pieces)
    losses = fit(plan, weights, Schedule(cut_spans(text.sentences), options), text.language)
    matrix = _composed(weights.inputs, pieces) if pieces else weights.inputs
    training = asdict(options) | {"threads": thread_count(options.threads), "losses": losses}
    matrix, context = (np.ascontiguousarray(rows[:, :dim]) for rows in (matrix, weights.outputs))
    return Vectors(text.language, text.vocabulary.head(size), matrix, text.rules, context, training)


def _composed(inputs: Floats, pieces: Pieces) -> Floats:
    from scipy.sparse import csr_array

    size = len(pieces.starts) - 1
    members = csr_array((np.ones(len(pieces.ids), np.float32), pieces.ids, pieces.starts), (size, len(inputs)))
    totals: Floats = members @ inputs
    totals += inputs[:size]
    totals /= np.diff(pieces.starts)[:, None] + 1
    return totals
