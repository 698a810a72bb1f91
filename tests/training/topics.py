"""Generated text whose right vectors are known: each sentence keeps to the words of one topic."""

import numpy as np

from twinlex.arrays import unit
from twinlex.corpus.ingest import encode_texts
from twinlex.text import TextRules

RULES = TextRules(pretokenized=True)


def sentences(count, *, topics=8, words=12, length=8, seed=0, prefix="t"):
    random = np.random.default_rng(seed)
    chosen = zip(random.integers(topics, size=count), random.integers(words, size=(count, length)), strict=True)
    return [" ".join(f"{prefix}{topic}w{word}" for word in row) for topic, row in chosen]


def encoded(lines):
    return encode_texts(["\n".join(lines)], "de", RULES)


def topic(term):
    return term.split("w")[0]


def purity(labels, matrix):
    """The share of rows whose nearest neighbour has their label."""
    cosines = unit(matrix) @ unit(matrix).T
    np.fill_diagonal(cosines, -2)
    labels = np.array(labels)
    return float(np.mean(labels[cosines.argmax(axis=1)] == labels))


def topic_purity(vectors):
    return purity([topic(term) for term in vectors.vocabulary.terms], vectors.matrix)
