"""Whether a term is rising: more of its documents are recent than of the collection's, which grows too."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

RECENT_SHARE = 1 / 3
_FEWEST_RECENT = 3
_SIGNIFICANT = 1.645
"""Standard deviations: chance exceeds them once in twenty times."""


@dataclass(frozen=True, slots=True)
class Growth:
    since: int
    """The first recent year."""
    share: float
    """Of the collection's dated documents, the recent ones."""

    @classmethod
    def of(cls, years: Mapping[int, int]) -> Self | None:
        """The last years that hold about a third of the documents. None without two years to compare."""
        total = sum(years.values())
        choices = [
            cls(since, sum(count for year, count in years.items() if year >= since) / total)
            for since in sorted(years)[1:]
        ]
        return min(choices, key=lambda one: abs(one.share - RECENT_SHARE), default=None)

    def rise(self, years: Mapping[str, int]) -> float:
        """The logarithm of how many times more recent documents a term has than expected. 0 if chance explains it."""
        total, recent = sum(years.values()), sum(count for year, count in years.items() if int(year) >= self.since)
        expected = total * self.share
        rising = recent >= _FEWEST_RECENT and recent - expected >= _SIGNIFICANT * math.sqrt(expected * (1 - self.share))
        return math.log(recent / expected) if rising else 0
