"""The one neighbour search, which mapping, look-ups and evaluation share."""

from twinlex.neighbors.search import Neighbors, hubness, nearest, nearest_both
from twinlex.neighbors.searcher import Searcher

__all__ = ["Neighbors", "Searcher", "hubness", "nearest", "nearest_both"]
