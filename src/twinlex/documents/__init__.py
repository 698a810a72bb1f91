"""Documents in two languages, found by a query in either."""

from twinlex.documents.hits import Example, Hit, Hits, Match
from twinlex.documents.library import Index, index

__all__ = ["Example", "Hit", "Hits", "Index", "Match", "index"]
