"""A build in the background. In a process of its own it stops at once, and gives its memory back."""

import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import filelock

from twinlex.errors import InputError
from twinlex.workspace.messages import Order, Progress, Report

_START = "import sys; sys.path[:] = sys.argv[1:]; from twinlex.workspace.builder import main; main()"


class BusyError(InputError):
    """Another server has the same workspace, and is building."""


class Build:
    """Starts at once. Unless it is stopped, its own thread calls `finished` in the end."""

    def __init__(self, order: Order, scratch: Path, finished: Callable[[Report], None]) -> None:
        self._lock = filelock.FileLock(scratch.with_suffix(".lock"), thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise BusyError("Another server is building from these files. Wait for it.") from None
        self.progress = Progress()
        self._began, self._stopped = time.monotonic(), False
        scratch.mkdir(exist_ok=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": str(scratch)},  # The system's may be small, and others can look there.
        )
        self._thread = threading.Thread(target=self._follow, args=(order, scratch, finished), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def stop(self) -> None:
        self._stopped = True
        self._process.kill()
        self._thread.join()

    def _follow(self, order: Order, scratch: Path, finished: Callable[[Report], None]) -> None:
        process, report = self._process, Report(problem="crashed")
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            while isinstance(message := pickle.load(process.stdout), Progress):
                self.progress = message
            report = message
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            if not (self._stopped and report.problem):
                finished(report)
        finally:
            self._lock.release()
