"""Progress of long work. The library is silent; a face such as the command line installs a display.

A display holds for the thread or asyncio task that installed it, so that each build in a server has its own. An error
that its `advance` raises ends the work, which is how a build is cancelled.

Notes and warnings go through `logging`, under the name "twinlex".
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Protocol


class Advance(Protocol):
    def __call__(self, amount: float = 1, detail: str = "") -> None:
        """Count `amount` more units as done. `detail` stands beside the bar: "epoch 3, loss 1.92"."""


Display = Callable[[str, float | None, str], AbstractContextManager[Advance]]
_display: ContextVar[Display] = ContextVar("display", default=lambda *_: nullcontext(lambda amount=1, detail="": None))


def task(title: str, total: float | None = None, unit: str = "") -> AbstractContextManager[Advance]:
    """Open a bar: `with task("Training de", words, "words") as advance: ...`. Any thread may advance it."""
    return _display.get()(title, total, unit)


@contextmanager
def shown_on(display: Display) -> Iterator[None]:
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)


def duration(seconds: float) -> str:
    for name, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{seconds / length:.0f} {name}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
