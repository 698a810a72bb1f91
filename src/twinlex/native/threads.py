"""Plain threads for kernels that release the GIL. They need no threading layer and survive a fork."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from twinlex.errors import InputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Spread(Protocol):
    def __call__(self, work: Callable[[Item], Outcome], items: Sequence[Item], /) -> Iterator[Outcome]:
        """`work` on every item, in order, on threads or on a cluster. All of them must survive pickling."""


def thread_count(requested: int | None = None) -> int:
    """The number asked for, or every core that this process may use."""
    if requested is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if requested < 1:
        raise InputError(f"threads must be at least 1, not {requested}.")
    return requested


def map_threads(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int | None = None) -> list[Outcome]:
    return list(in_threads(work, items, threads))


def in_threads(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int | None = None) -> Iterator[Outcome]:
    """`work` on every item, in order. An error or an interrupt cancels the items that have not started."""
    with ThreadPoolExecutor(thread_count(threads)) as pool:
        yield from pool.map(work, items)
