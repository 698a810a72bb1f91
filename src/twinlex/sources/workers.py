"""Processes that parse files, so that all cores work and a file that crashes or stalls its parser harms nothing else.

`multiprocessing` would run the caller's script again in each process, and lose every job with one crash.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

from twinlex.sources import limits
from twinlex.sources.faults import DAMAGED, TOO_LARGE, Unreadable

Outcome = TypeVar("Outcome")

WINDOWS = sys.platform == "win32"
# There a crash has no signal. It ends with the status of the C library's abort, or with the code of an exception.
_ABORTED, _FIRST_EXCEPTION = 3, 0x80000000

_START = "import sys; sys.path[:] = sys.argv[1:]; from twinlex.sources.workers import serve; serve()"


class Workers:
    """Up to `count` processes, started as they are needed. Any thread may call."""

    def __init__(self, count: int = 1) -> None:
        self.count = count
        self._free = threading.Semaphore(count)
        self._idle: list[subprocess.Popen[bytes]] = []
        self._started: list[subprocess.Popen[bytes]] = []
        self._closed = False
        self._lock = threading.Lock()

    def call(self, function: Callable[..., Outcome], *arguments: object) -> Outcome:
        with self._free:
            process = self._take()
            assert process.stdin and process.stdout
            started = time.monotonic()
            try:
                with _watched(process):
                    pickle.dump((function, arguments, limits.WORKER_SECONDS), process.stdin, pickle.HIGHEST_PROTOCOL)
                    process.stdin.flush()
                    outcome: Outcome | Exception = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                raise _cause_of_death(process.wait(), time.monotonic() - started) from None
            self._idle.append(process)
        if isinstance(outcome, MemoryError):
            raise limits.too_large("needs more memory than", limits.WORKER_BYTES)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise Unreadable(DAMAGED, "reading was stopped.")
            if self._idle:
                return self._idle.pop()
            process = subprocess.Popen(
                [sys.executable, "-c", _START, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
            self._started.append(process)
            return process

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
        for process in self._started:
            process.kill()
            with suppress(OSError), process:
                pass


@contextmanager
def _watched(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """Windows lets no process limit its own processor time, so there the clock is watched."""
    timer = threading.Timer(limits.WORKER_SECONDS, process.kill)
    if WINDOWS:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _cause_of_death(status: int, seconds: float) -> Exception:
    too_slow = seconds >= limits.WORKER_SECONDS if WINDOWS else -status == signal.SIGXCPU
    crashed = (status == _ABORTED or status >= _FIRST_EXCEPTION) if WINDOWS else status < 0
    if too_slow:
        return Unreadable(TOO_LARGE, f"takes longer to read than the limit of {limits.WORKER_SECONDS} s.")
    if not crashed:
        return ChildProcessError(f"A process for reading files ended with status {status}. Check the installation.")
    if not WINDOWS and -status == signal.SIGKILL:  # Not the file's fault, so it must not be left out.
        return ChildProcessError("A process for reading files was killed. Is the machine out of memory?")
    memory = f"{limits.WORKER_BYTES // limits.MB:,} MB"
    return Unreadable(DAMAGED, f"crashed its parser: it is damaged, or needs more memory than the limit of {memory}.")


def serve() -> None:
    """Answer calls until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library that prints must not garble an answer.
    _limit("RLIMIT_CORE", 0)
    _limit("RLIMIT_DATA", limits.WORKER_BYTES)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, arguments, seconds = pickle.load(sys.stdin.buffer)
        _limit("RLIMIT_CPU", int(sum(os.times()[:2])) + 1 + seconds)
        try:
            outcome: Any = function(*arguments)
        except Exception as error:
            outcome = error
        except BaseException as panic:  # From a library written in Rust.
            outcome = Unreadable(DAMAGED, f"damaged ({panic}).")
        pickle.dump(outcome, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()


def _limit(name: str, value: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit is in force already.
            resource.setrlimit(getattr(resource, name), (value, resource.getrlimit(getattr(resource, name))[1]))
