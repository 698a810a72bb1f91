"""Progress bars on a terminal, and plain lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from twinlex.progress import Advance, duration

SECONDS_BETWEEN_LOG_LINES = 15

_bars = Progress(
    TextColumn("{task.description}", markup=False),
    BarColumn(),
    TextColumn("{task.fields[status]}", markup=False),
    TimeRemainingColumn(),
    console=Console(stderr=True),
    transient=True,
    redirect_stdout=False,
    disable=not sys.stderr.isatty(),
)


@contextmanager
def bar(title: str, total: float | None, unit: str) -> Iterator[Advance]:
    task = _bars.add_task(title, total=total, status="")
    started = logged = time.perf_counter()
    done, latest = 0.0, ""

    def status() -> list[str]:
        speed = done / (time.perf_counter() - started)
        rate = f"{speed:,.0f} {unit}/s" if unit and speed >= 1 else ""
        return [part for part in (rate, latest) if part]

    def advance(amount: float = 1, detail: str = "") -> None:
        nonlocal done, latest, logged
        done, latest = done + amount, detail or latest
        _bars.update(task, completed=done, status=", ".join(status()))
        if _bars.disable and time.perf_counter() - logged > SECONDS_BETWEEN_LOG_LINES:
            logged = time.perf_counter()
            left = (
                [f"{done / total:.0%}", f"{duration((logged - started) * (total / done - 1))} left"]
                if total and done
                else []
            )
            print(f"{title}:", ", ".join(left + status()), file=sys.stderr)

    _bars.start()
    try:
        yield advance
        if (seconds := time.perf_counter() - started) >= 0.5 or latest:
            print(f"{title}:", ", ".join([f"{seconds:.1f} s", *status()]), file=sys.stderr)
    finally:
        _bars.remove_task(task)
        if not _bars.tasks and not _bars.disable:
            _bars.stop()
