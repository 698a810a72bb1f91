"""word2vec, subwords and Doc2Vec, on one sampler, one update step and one loop."""

from twinlex.training.options import Doc2Vec, Word2Vec

__all__ = ["Doc2Vec", "Word2Vec"]
