"""Exact t-SNE for a neighbourhood of words. It is done in less time than scikit-learn or openTSNE take to import."""

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats

Doubles = NDArray[np.float64]

STEPS = 400
EXAGGERATED_STEPS = 100


def tsne(vectors: Floats, perplexity: float | None = None) -> Doubles:
    """Two coordinates for each unit vector. It starts from the principal components, so nothing is random."""
    size = len(vectors)
    if size < 3:
        return np.array([[0.0, 0.0], [1.0, 0.0]])[:size]
    rows = np.asarray(vectors, np.float64)
    affinities = _affinities(1 - rows @ rows.T, perplexity or float(np.clip((size - 1) / 3, 1.5, 15)))
    centred = rows - rows.mean(axis=0)
    variances, components = np.linalg.eigh(centred @ centred.T)
    places = components[:, :-3:-1] * np.sqrt(np.abs(variances[:-3:-1]))
    places *= 1e-4 / max(places[:, 0].std(), 1e-12)
    velocity, gains = np.zeros_like(places), np.ones_like(places)
    for step in range(STEPS):
        exaggeration, momentum = (4.0, 0.5) if step < EXAGGERATED_STEPS else (1.0, 0.8)
        gradient = _gradient(places, affinities * exaggeration)
        gains = np.maximum(np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8), 0.01)
        velocity = momentum * velocity - size / exaggeration * gains * gradient
        places += velocity
    return np.asarray(places - places.mean(axis=0))


def _affinities(distances: Doubles, perplexity: float) -> Doubles:
    """Joint probabilities, with each row's Gaussian as wide as the perplexity asks, found by bisection."""
    size = len(distances)
    others = ~np.eye(size, dtype=bool)
    gaps = distances[others].reshape(size, size - 1)
    gaps -= gaps.min(axis=1, keepdims=True)
    log_precision = np.zeros((size, 1))
    for stride in 8.0 / 2.0 ** np.arange(24):
        energies = gaps * np.exp(log_precision)
        weights = np.exp(-energies)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * energies).sum(axis=1, keepdims=True) / total
        log_precision += np.where(entropy > np.log(perplexity), stride, -stride)
    conditional = np.zeros((size, size))
    conditional[others] = (weights / total).ravel()
    return np.asarray((conditional + conditional.T) / (2 * size))


def _gradient(places: Doubles, affinities: Doubles) -> Doubles:
    """A quarter of the gradient of the Kullback-Leibler divergence, which is what the usual step size assumes."""
    squares = np.einsum("ij,ij->i", places, places)
    closeness = 1 / (1 + squares[:, None] + squares - 2 * places @ places.T)
    np.fill_diagonal(closeness, 0)
    forces = (affinities - closeness / closeness.sum()) * closeness
    return np.asarray(forces.sum(axis=1)[:, None] * places - forces @ places)
