"""The one neighbour search, which mapping, look-ups and evaluation share."""

from twinlex.neighbors.search import Neighbors, hubness, nearest, nearest_both

__all__ = ["Neighbors", "hubness", "nearest", "nearest_both"]
