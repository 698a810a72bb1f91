"""The stages on a Ray cluster."""

import logging
import socket
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from twinlex import progress
from twinlex.cluster.local import Item, Outcome, Runner
from twinlex.cluster.workers import Seat, Workers
from twinlex.corpus import Corpus, EncodedText
from twinlex.corpus.shards import ingest_shard, merge_shards, plan_shards
from twinlex.errors import InputError, TwinlexError
from twinlex.native.threads import map_threads
from twinlex.sources.files import SourceFile, list_files
from twinlex.storage import StrPath, claim
from twinlex.training import Word2Vec
from twinlex.vectors import Vectors

log = logging.getLogger("twinlex")

_SHARDS_A_CORE = 2


class RayRunner(Runner):
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        self._lent = threading.local()

    def ingest(self, sources: Any, out: StrPath | None = None, **settings: Any) -> Corpus:
        """With `out`, the sources must be files or folders. Without it there is no shared place for shards."""
        if out is None or not (files := list_files(sources)):
            return super().ingest(sources, out, **settings)
        shards = plan_shards(files, _SHARDS_A_CORE * sum(seat.cores for seat in self._seats))
        with claim(out, "corpus") as work, progress.task("Reading", len(shards), "shards") as advance:
            folders = [work / f"shard-{number}" for number in range(len(shards))]
            read = partial(_read_shard, settings | {"threads": 1})
            for _ in _results(read, zip(shards, folders, strict=True), cores=1):
                advance()
            return merge_shards(folders, out, threads=settings.get("threads"))

    def train(self, text: EncodedText, options: Word2Vec, **settings: Any) -> Vectors:
        seats = getattr(self._lent, "seats", self._seats)
        with _plain_errors():
            vectors = super().train(
                text, options, hire=lambda *training: closing(Workers(seats, *training)), **settings
            )
        vectors.training.update(workers=len(seats), threads=sum(seat.cores for seat in seats))
        return vectors

    def map(self, function: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        return _results(function, items, cores=min(seat.cores for seat in self._seats))

    def each(self, function: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
        if not 1 < len(items) <= len(self._seats):
            return super().each(function, items)

        def on_own_machines(number: int) -> Outcome:
            self._lent.seats = self._seats[number :: len(items)]
            return function(items[number])

        return map_threads(on_own_machines, range(len(items)), len(items))


@contextmanager
def connected(address: str) -> Iterator[RayRunner]:
    """A connection that the program made earlier is used, and left open."""
    ours = not ray.is_initialized()
    if ours:
        _connect(address)
    try:
        nodes = (node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU", 0) >= 1)
        if not (seats := [Seat(node["NodeID"], int(node["Resources"]["CPU"])) for node in nodes]):
            raise InputError(f"The cluster at {address} has no machine that offers cores.")
        log.info("Cluster: %d machines with %d cores.", len(seats), sum(seat.cores for seat in seats))
        yield RayRunner(seats)
    finally:
        if ours:
            ray.shutdown()


def _connect(address: str) -> None:
    host, _, port = address.rpartition(":")
    # Ray would start a cluster of its own for some addresses, and tries a dead one for minutes.
    if address != "auto" and not (host and port.isdecimal() and 0 < int(port) < 65536 and "/" not in host):
        raise InputError(
            f'A cluster\'s address is HOST:PORT, as `ray start --head` prints it, or "auto": not {address!r}.'
        )
    try:
        if address != "auto":
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address=address, logging_level=logging.ERROR)
    except (OSError, RuntimeError, UnicodeError, RayError) as error:
        raise InputError(
            f"Cannot join a Ray cluster at {address}: {error}. Run twinlex on a machine where `ray start` has run."
        ) from None


def _results(function: Callable[[Item], Outcome], items: Iterable[Item], cores: int) -> Iterator[Outcome]:
    """Ray runs a task again if its worker dies."""
    task = ray.remote(_call).options(num_cpus=cores, scheduling_strategy="SPREAD")
    pending = [task.remote(function, item) for item in items]
    try:
        while pending:
            with _plain_errors():
                outcome = ray.get(pending.pop(0))
            yield outcome
    finally:
        for left in pending if ray.is_initialized() else ():
            ray.cancel(left)


def _call(function: Callable[[Item], Outcome], item: Item) -> Outcome:
    return function(item)


def _read_shard(settings: dict[str, Any], shard: tuple[list[SourceFile], Path]) -> None:
    files, folder = shard
    for path in (folder.parent, *(file.path for file in files if file.size)):
        if not path.exists():
            raise InputError(
                f"The machine {socket.gethostname()} has no {path}. "
                "The sources and the output folder must lie on storage that all machines share, under the same path."
            )
    ingest_shard(files, folder, **settings)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Ray puts the worker's traceback into an error's message."""
    try:
        yield
    except RayTaskError as error:
        if isinstance(error.cause, TwinlexError | OSError | MemoryError):
            raise error.cause from None
        raise
    except RayError as error:
        raise TwinlexError(f"The cluster failed: {error}") from None
