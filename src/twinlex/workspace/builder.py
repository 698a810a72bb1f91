"""The process that builds: it reads the files once, learns from them on top of the base, and indexes them.

The index holds the new model, so its one atomic write is the switch to both.
"""

import logging
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO

from twinlex import progress
from twinlex.errors import InputError, TrainingError, TwinlexError
from twinlex.recipes.build import build
from twinlex.search import index
from twinlex.search.snapshot import Snapshot
from twinlex.sources import Document
from twinlex.sources.read import Tally, read_documents
from twinlex.storage.files import DiskFullError, explaining_full_disk
from twinlex.workspace.edition import Edition
from twinlex.workspace.messages import Order, Progress, Report, Skipped, Stage

log = logging.getLogger("twinlex")

_SECONDS_BETWEEN_MESSAGES = 0.2
_NAMES_KEPT = 10
_NICENESS = 10


class _Channel(logging.Handler):
    """Tells the server of the progress, and collects the warnings."""

    def __init__(self, pipe: IO[bytes], report: Report) -> None:
        super().__init__(logging.WARNING)
        self._pipe, self._report, self._sending = pipe, report, threading.Lock()
        self._stage: Stage = "reading"
        self._step = 0

    def emit(self, record: logging.LogRecord) -> None:
        self._report.warnings.append(record.getMessage())

    def send(self, message: Progress | Report) -> None:
        with self._sending:
            pickle.dump(message, self._pipe)
            self._pipe.flush()

    def begin(self, stage: Stage) -> None:
        self._stage, self._step = stage, 0
        self.send(Progress(stage))

    @contextmanager
    def display(self, title: str, total: float | None, unit: str) -> Iterator[progress.Advance]:
        done = sent = 0.0

        def advance(amount: float = 1, detail: str = "") -> None:
            nonlocal done, sent
            done += amount
            if total and time.monotonic() - sent > _SECONDS_BETWEEN_MESSAGES:
                sent = time.monotonic()
                self.send(Progress(self._stage, self._step, min(done / total, 1)))

        self._step += 1
        self.send(Progress(self._stage, self._step))
        yield advance


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    if sys.platform != "win32":
        os.nice(_NICENESS)  # Look-ups go first.
    report = Report()
    channel = _Channel(os.fdopen(os.dup(1), "wb"), report)
    os.dup2(2, 1)  # A library that prints must not garble a message.
    order: Order = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    log.addHandler(channel)
    try:
        with progress.shown_on(channel.display), explaining_full_disk(order.out), tempfile.TemporaryFile() as spool:
            _carry_out(order, spool, channel, report)
    except (TwinlexError, OSError, MemoryError) as error:
        print(f"The build failed: {error!s}", file=sys.stderr)  # It may name paths, so the page is not told.
        report.problem = "disk_full" if isinstance(error, DiskFullError) else "crashed"
    channel.send(report)


def _carry_out(order: Order, spool: IO[bytes], channel: _Channel, report: Report) -> None:
    model, tally, count = Edition.open(order.model, order.index).model, Tally(), 0
    for document in read_documents(order.files, tally=tally):
        if document.language in model.languages:
            pickle.dump(document, spool)
            count += 1
    report.documents = dict(tally.documents)
    report.skipped = [Skipped(reason, len(names), names[:_NAMES_KEPT]) for reason, names in tally.skipped.items()]
    if not count:
        report.problem = "no_documents"
        return

    def documents() -> Iterator[Document]:
        spool.seek(0)
        with progress.task("Documents", count) as advance:
            for _ in range(count):
                yield pickle.load(spool)
                advance()

    channel.begin("learning")
    try:
        model, report.learned = build(documents(), base=model), True
    except (InputError, TrainingError) as error:
        print(f"Nothing was learned from the documents: {error}", file=sys.stderr)
    channel.begin("indexing")
    index(chain(_indexed_before(order), documents()), order.out, model, replace=True)


def _indexed_before(order: Order) -> Iterator[Document]:
    for subindex in Snapshot.open(order.index).subindexes.values() if order.index else ():
        yield from map(subindex.document, subindex.all_numbers())


def _end_with_the_server() -> None:
    os.read(0, 1)  # Returns when the pipe closes, however the server ends.
    os._exit(1)
