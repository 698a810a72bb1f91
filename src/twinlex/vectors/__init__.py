"""The terms of one language and their vectors."""

from twinlex.vectors.vectors import Vectors
from twinlex.vectors.vocabulary import Vocabulary

__all__ = ["Vectors", "Vocabulary"]
