"""The stages on a Ray cluster."""

import logging
import socket
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from twinlex import progress
from twinlex.cluster.local import Item, Outcome, Runner
from twinlex.corpus import Corpus, EncodedText
from twinlex.corpus.shards import ingest_shard, merge_shards, plan_shards
from twinlex.errors import InputError, TwinlexError
from twinlex.native.threads import map_threads
from twinlex.neighbors.blas import one_blas_thread
from twinlex.sources.files import SourceFile, list_files
from twinlex.storage import StrPath, claim
from twinlex.training import Word2Vec
from twinlex.vectors import Vectors

log = logging.getLogger("twinlex")

_SHARDS_A_CORE = 2


class RayRunner(Runner):
    """Each task is one that this machine would do just the same, so the results are equal."""

    def __init__(self, cores: Sequence[int]) -> None:
        self._cores = cores
        """Of each machine."""

    def ingest(self, sources: Any, out: StrPath | None = None, **settings: Any) -> Corpus:
        """With `out`, the sources must be files or folders. Without it there is no shared place for shards."""
        if out is None or not (files := list_files(sources)):
            return super().ingest(sources, out, **settings)
        with claim(out, "corpus") as work:
            shards = plan_shards(files, _SHARDS_A_CORE * sum(self._cores), work)
            folders = [work / f"shard-{number}" for number in range(len(shards))]
            read = partial(_read_shard, settings | {"threads": 1})
            with progress.task("Reading", len(shards), "shards") as advance:
                for _ in _results(read, zip(shards, folders, strict=True), cores=1):
                    advance()
            return merge_shards(folders, out, threads=settings.get("threads"))

    def train(
        self, text: EncodedText, options: Word2Vec, *, checkpoint: Path | None = None, **settings: Any
    ) -> Vectors:
        """Whole, on one machine. Merging the weights of several costs more time than it saves, and accuracy too."""
        cores = min(options.threads or min(self._cores), *self._cores)
        task = partial(_train, replace(options, threads=cores), checkpoint and checkpoint.absolute(), settings)
        with progress.task(f"Training {text.language} on the cluster"):
            (vectors,) = _results(task, [text], cores)
        return deepcopy(vectors)  # Its arrays lie in Ray's memory, which goes with the connection.

    def map(self, function: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        return _results(function, items, min(self._cores))

    def spread(self, function: Callable[[Item], Outcome], items: Sequence[Item], threads: int) -> Iterator[Outcome]:
        """In a few runs of items for each core, since each task unpacks all that the `function` holds."""
        size = max(1, len(items) // (_SHARDS_A_CORE * sum(self._cores)))
        runs = [items[start : start + size] for start in range(0, len(items), size)]
        for outcomes in _results(partial(_each, function), runs, cores=1, name=_name(function)):
            yield from deepcopy(outcomes)

    def each(self, function: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
        calls = [partial(copy_context().run, function, item) for item in items]  # With the caller's progress display.
        return map_threads(lambda call: call(), calls, len(calls) or 1)


@contextmanager
def connected(address: str) -> Iterator[RayRunner]:
    """A connection that the program made earlier is used, and left open."""
    ours = not ray.is_initialized()
    if ours:
        _connect(address)
    try:
        nodes = (node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU", 0) >= 1)
        if not (cores := [int(node["Resources"]["CPU"]) for node in nodes]):
            raise InputError(f"The cluster at {address} has no machine that offers cores.")
        log.info("Cluster: %d machines with %d cores.", len(cores), sum(cores))
        yield RayRunner(cores)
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


def _results(
    function: Callable[[Item], Outcome], items: Iterable[Item], cores: int, name: str | None = None
) -> Iterator[Outcome]:
    """Ray runs a task again if its worker dies. The function travels to each machine once."""
    task = ray.remote(_call).options(name=name or _name(function), num_cpus=cores, scheduling_strategy="SPREAD")
    stored = ray.put(function)
    pending = [task.remote(stored, item) for item in items]
    try:
        while pending:
            with _plain_errors():
                outcome = ray.get(pending.pop(0))
            yield outcome
    finally:
        for left in pending if ray.is_initialized() else ():
            ray.cancel(left)


def _name(function: object) -> str | None:
    """For Ray's lists of tasks and processes."""
    return getattr(getattr(function, "func", function), "__name__", None)


def _each(function: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    with one_blas_thread():  # As on one machine, or sums would round differently.
        return list(map(function, items))


def _call(function: Callable[[Item], Outcome], item: Item) -> Outcome:
    return function(item)


def _train(options: Word2Vec, checkpoint: Path | None, settings: dict[str, Any], text: EncodedText) -> Vectors:
    """A task that is run again resumes from its checkpoint, if that lies on storage that this machine sees."""
    shared = checkpoint is not None and checkpoint.parent.is_dir()
    return Runner().train(text, options, checkpoint=checkpoint if shared else None, **settings)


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
