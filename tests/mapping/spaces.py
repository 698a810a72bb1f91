"""Made-up languages whose true dictionary is known: d0 is e0, d1 is e1."""

import numpy as np

from twinlex.vectors import Vectors, Vocabulary


def named(language, matrix):
    terms = [f"{language[0]}{row}" for row in range(len(matrix))]
    return Vectors(language, Vocabulary.of(terms), np.asarray(matrix, np.float32))


def rotation(width, seed=0):
    return np.linalg.qr(np.random.default_rng(seed).standard_normal((width, width)))[0].astype(np.float32)


def twins(size=400, width=16, noise=0.1, seed=0):
    """Off-centre clusters, and the same with noise and turned."""
    random = np.random.default_rng(seed)
    centres = random.standard_normal((12, width))
    rows = centres[random.geometric(0.2, size) % 12] + 0.6 * random.standard_normal((size, width)) + 0.5
    return named("de", rows), named("en", (rows + noise * random.standard_normal(rows.shape)) @ rotation(width, seed))


def strangers(size=400, width=16):
    rows = np.random.default_rng(1).standard_normal((2, size, width))
    return named("de", rows[0]), named("en", rows[1])


def pairs(count):
    return [(f"d{row}", f"e{row}") for row in range(count)]


def accuracy(model, skip=0):
    """The share of terms, from row `skip` on, whose nearest term of the other language is their twin."""
    source, target = (space.matrix for space in model.spaces)
    return np.mean((source[skip:] @ target.T).argmax(axis=1) == np.arange(skip, len(source)))
