"""word2vec with negative sampling, with or without subwords, from scratch or from earlier vectors."""

from pathlib import Path

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.corpus.encoded import EncodedText
from twinlex.errors import InputError
from twinlex.training.fitting import fit
from twinlex.training.layout import Weights, new_weights
from twinlex.training.options import Word2Vec
from twinlex.training.pieces import Pieces, ngram_pieces
from twinlex.training.plans import Schedule, cut_spans, frequent_vocabulary, make_plan
from twinlex.vectors import Vectors, Vocabulary
from twinlex.vectors.subwords import Keys, Subwords, find_keys


def train_vectors(
    text: EncodedText, options: Word2Vec, *, start: Vectors | None = None, checkpoint: Path | None = None
) -> Vectors:
    """Vectors for the terms of `text` that reach the minimum count, and for all terms of `start`.

    The folder `checkpoint` holds the state while training runs, so that the same call resumes after a kill.
    """
    if start is None:
        vocabulary, rows = frequent_vocabulary(text, options.min_count)
    else:
        _check_start(start, text, options)
        vocabulary, rows = _grown(start.vocabulary, text, options.min_count)
    size, dim, pieces, keys = len(vocabulary), options.dim, None, None
    if options.subwords:
        pieces, keys = ngram_pieces(vocabulary.terms, start.subwords.keys if start and start.subwords else None)
    weights = new_weights(size + (0 if keys is None else len(keys)), size, 0, options)
    if start is not None:
        _restore(weights, start, vocabulary, pieces, keys)
    counts = np.bincount(rows[rows >= 0], text.vocabulary.counts[rows >= 0], size).astype(np.int64)
    plan = make_plan(text, options, rows, counts, pieces)
    losses = fit(plan, weights, Schedule(cut_spans(text.sentences), options), text.language, checkpoint)

    matrix = _unpadded(weights.inputs if pieces is None else pieces.means(weights.inputs), dim)
    subwords = None if keys is None else Subwords(keys, _unpadded(weights.inputs[size:], dim))
    context = _unpadded(weights.outputs, dim)
    return Vectors(text.language, vocabulary, matrix, text.rules, context, options.record(losses), subwords)


def _check_start(start: Vectors, text: EncodedText, options: Word2Vec) -> None:
    problems = {
        "they have no output weights, which only twinlex's own folders keep": start.context is None,
        f"they have {start.dim} dimensions, not {options.dim}": start.dim != options.dim,
        f"their language is {start.language}, not {text.language}": start.language != text.language,
        "their text was cut into terms by other rules": start.rules != text.rules,
        "they have subwords, so the options must too": start.subwords is not None and not options.subwords,
    }
    for problem, found in problems.items():
        if found:
            raise InputError(f"Training cannot continue from these vectors: {problem}.")


def _grown(old: Vocabulary, text: EncodedText, min_count: int) -> tuple[Vocabulary, Ints]:
    """The old terms and the text's frequent ones, by their joint counts, and the row of each of the text's terms."""
    new = text.vocabulary
    places = np.fromiter((old.rows.get(term, -1) for term in new.terms), np.int64, len(new))
    added = np.flatnonzero((places < 0) & (new.counts >= min_count))
    places[added] = len(old) + np.arange(len(added))
    if not (places >= 0).any():
        raise InputError(f"No word of the text is known or occurs {min_count} times. Add text, or lower that minimum.")
    counts = np.append(old.counts, np.zeros(len(added), np.int64))
    counts[places[places >= 0]] += new.counts[places >= 0]
    more, order = new.take(added), np.argsort(-counts, kind="stable")
    joined = Vocabulary([*old.terms, *more.terms], counts, [*old.labels, *more.labels])
    return joined.take(order), np.append(np.argsort(order), -1)[places]


def _restore(weights: Weights, start: Vectors, terms: Vocabulary, pieces: Pieces | None, keys: Keys | None) -> None:
    rows = np.array([terms.rows[term] for term in start.vocabulary.terms])
    inputs = weights.inputs[:, : start.dim]
    inputs[rows], weights.outputs[rows, : start.dim] = start.matrix, start.context
    if keys is not None and start.subwords is not None:
        inputs[len(terms) + find_keys(keys, start.subwords.keys)] = start.subwords.matrix
    if pieces is not None:  # A term's own row is not stored: it is what its pieces leave of its vector.
        missing = start.matrix - pieces.means(weights.inputs)[rows, : start.dim]
        inputs[rows] += missing * (np.diff(pieces.starts)[rows, None] + 1)


def _unpadded(rows: Floats, dim: int) -> Floats:
    """The first `dim` columns, moved together in place: a copy would double the memory of the largest tables."""
    packed = rows.reshape(-1)[: len(rows) * dim].reshape(len(rows), dim)
    for first in range(0, len(rows) if dim < rows.shape[1] else 0, 128):
        packed[first : first + 128] = rows[first : first + 128, :dim]
    return packed
