"""Documents in two languages, found by a query in either."""

from twinlex.search.hits import Example, Hit, Hits, MarkedDocument, Match
from twinlex.search.index import Index, index

__all__ = ["Example", "Hit", "Hits", "Index", "MarkedDocument", "Match", "index"]
