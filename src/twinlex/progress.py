"""Progress of long work. The library is silent; a face such as the command line installs a display.

Notes and warnings go through `logging`, under the name "twinlex".
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol


class Advance(Protocol):
    def __call__(self, amount: float = 1, detail: str = "") -> None:
        """Count `amount` more units as done. `detail` stands beside the bar: "epoch 3, loss 1.92"."""


Display = Callable[[str, float | None, str], AbstractContextManager[Advance]]
_displays: list[Display] = [lambda title, total, unit: nullcontext(lambda amount=1, detail="": None)]


def task(title: str, total: float | None = None, unit: str = "") -> AbstractContextManager[Advance]:
    """Open a bar: `with task("Training de", words, "words") as advance: ...`. Any thread may advance it."""
    return _displays[-1](title, total, unit)


@contextmanager
def shown_on(display: Display) -> Iterator[None]:
    _displays.append(display)
    try:
        yield
    finally:
        _displays.remove(display)


def duration(seconds: float) -> str:
    for name, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{seconds / length:.0f} {name}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
