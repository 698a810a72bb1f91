"""Choosing one at a time, where each choice counts against those that are like it."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from twinlex.arrays import Floats


def varied(merits: Floats, cost: Callable[[int], float | None]) -> Iterator[int]:
    """Places, each the best by its merit less its cost at that moment. A cost of None rules one out.

    Costs may only rise as the caller takes its choices, so a place need be looked at only when it could be the best.
    Of equals, the earlier comes first.
    """
    order = (-merits).argsort(kind="stable")
    unseen = zip((-merits[order]).tolist(), order.tolist(), strict=True)
    queue, seen = [next(unseen)] if len(order) else [], set()
    while queue:
        _, place = heappop(queue)
        if place not in seen and (following := next(unseen, None)):
            seen.add(place)
            heappush(queue, following)
        if (added := cost(place)) is None:
            continue
        entry = added - merits.item(place), place
        if queue and entry > queue[0]:
            heappush(queue, entry)
        else:
            yield place
