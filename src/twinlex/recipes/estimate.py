"""What a run will need, told before it starts. A run that cannot fit is refused."""

import logging
import shutil
import tempfile
import timeit
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from twinlex.corpus import EncodedText
from twinlex.corpus.phrases import MOST_PHRASES
from twinlex.errors import LimitError
from twinlex.lang import language
from twinlex.native.threads import thread_count
from twinlex.progress import duration
from twinlex.sources.files import SourceFile
from twinlex.training.options import Word2Vec

log = logging.getLogger("twinlex")

WORTH_TELLING_SECONDS = 20

# Measured with benchmarks/scale.py.
_READ_BYTES_PER_SECOND = 55e6
_DISK_PER_BYTE_READ = 1.4
_SECONDS_PER_WORD = {"cbow": 0.23e-6, "skipgram": 0.47e-6}  # On one thread, with 300 dimensions and 5 negatives.
_BASE_MEMORY = 250e6
_ALIGNMENT_COPIES = 1.3
_SUBWORD_ROWS_PER_TERM = 4

# Of the default recipes, fitted to benchmarks/build.py and benchmarks/scale.py on two cores with AVX2.
_BASES_PER_WORD, _PHRASES_PER_FREQUENT_WORD = 0.76, {True: 0.12, False: 1.4}
_SECONDS_TO_ANALYSE, _SECONDS_TO_PASS, _SECONDS_TO_ASSOCIATE, _WORDS_ASSOCIATED = 40e-6, 0.17e-6, 0.5e-6, 30e6
_SECONDS_TO_RANK, _SECONDS_PER_DIMENSION, _THREAD_EFFICIENCY = 90e-6, 0.3e-6, 0.85
_BYTES_PER_THREAD, _BYTES_PER_TERM, _BYTES_PER_DIMENSION, _BYTES_TO_ASSOCIATE = 40e6, 1300, 3.2, 25
_DISK_PER_WORD, _DISK_PER_NUMBER = 10, 10
_PROBE, _SECONDS_TO_PROBE = 10_000, 2e-3

# Bytes of text for each byte of a file. Others, such as PDF, are mostly not text, and count as none.
_TEXT_PER_BYTE = {".txt": 1, ".jsonl": 0.8, ".md": 1, ".gz": 2.5, ".zst": 2.5, ".bz2": 3, ".xz": 3}


@dataclass(frozen=True)
class Estimate:
    seconds: float
    memory: float = 0
    """Bytes, beyond those in use. The corpus is not among them: it is read from disk as needed."""
    disk: float = 0

    def __str__(self) -> str:
        needs = [f"{_size(size)} of {what}" for size, what in ((self.memory, "memory"), (self.disk, "disk")) if size]
        return " and ".join([f"about {duration(self.seconds)}", *needs])


def check_reading(files: Sequence[SourceFile], out: Path | None = None) -> Estimate:
    """Before the files are ingested into `out`, or into the system's temporary folder."""
    size = sum(file.size * _TEXT_PER_BYTE.get(file.path.suffix.lower(), 0) for file in files)
    estimate = Estimate(size / _READ_BYTES_PER_SECOND, disk=size * _DISK_PER_BYTE_READ)
    _check_disk(estimate.disk, "Encoding this text", out)
    return _told("Reading", estimate)


def check_training(texts: Sequence[EncodedText], trainings: Sequence[Word2Vec], *, aligned: bool = True) -> Estimate:
    """Before each text is trained in each of these ways, one after another, and the results are `aligned`."""
    seconds = sum(len(text.tokens) for text in texts) * sum(map(_seconds_per_word, trainings))
    estimate = Estimate(seconds, _memory(texts, trainings, aligned))
    if estimate.memory > (free := free_memory()):
        counts = (10, 20, 50, 100, 200, 500, 1000)
        fitting = next((count for count in counts if _memory(texts, trainings, aligned, count) <= 0.9 * free), None)
        advice = "fewer dimensions (train --dim)"
        if fitting:
            advice = f"only words that occur {fitting} times or more (train --min-count {fitting}), or {advice}"
        raise LimitError(
            f"This needs about {_size(estimate.memory)} of memory, and {_size(free)} is free. "
            f"Close other programs or raise the container's limit; or use {advice}."
        )
    return _told("Training", estimate)


def check_ranking(
    texts: Sequence[EncodedText], min_count: int, dim: int, rounds: Sequence[int], threads: int
) -> Estimate:
    """Before a default recipe learns from the texts. `rounds` is as in its `Recipe`."""
    alone = spread = terms = associated = 0.0
    for text in texts:
        words, frequent = len(text.tokens), int(np.count_nonzero(text.vocabulary.counts >= min_count))
        phrases = frequent * _PHRASES_PER_FREQUENT_WORD[language(text.language).closes_compounds]
        terms += (own := frequent * _BASES_PER_WORD + min(phrases, MOST_PHRASES))
        analysed = int(np.count_nonzero(text.vocabulary.counts >= min_count // 3))
        alone += _SECONDS_TO_ANALYSE * (analysed + own) + _SECONDS_TO_PASS * words
        associated += min(words, _WORDS_ASSOCIATED)
        spread += (own + sum(min(own, size) for size in rounds)) * (_SECONDS_TO_RANK + _SECONDS_PER_DIMENSION * dim)
    threads = min(threads, thread_count())
    seconds = alone + _SECONDS_TO_ASSOCIATE * associated + spread / threads**_THREAD_EFFICIENCY
    memory = _BASE_MEMORY + threads * _BYTES_PER_THREAD + terms * (_BYTES_PER_TERM + dim * _BYTES_PER_DIMENSION)
    memory += _BYTES_TO_ASSOCIATE * associated
    if memory > (free := free_memory()):
        raise LimitError(
            f"This needs about {_size(memory)} of memory, and {_size(free)} is free. "
            "Close other programs, raise the container's limit, or use less text. --recipe fast needs the least."
        )
    disk = _DISK_PER_WORD * sum(len(text.tokens) for text in texts) + _DISK_PER_NUMBER * terms * dim
    _check_disk(disk, "Learning from this text", None)
    return _told("Learning", Estimate(seconds * _slowness(), memory))


def _slowness() -> float:
    """How long this machine takes over a little Python, beside the one that the rates are from."""
    seconds = min(timeit.repeat(lambda: {str(number)[::-1]: number for number in range(_PROBE)}, number=1, repeat=7))
    return seconds / _SECONDS_TO_PROBE


def _check_disk(needed: float, job: str, out: Path | None) -> None:
    """At `out`, or in the system's temporary folder."""
    place = Path(tempfile.gettempdir() if out is None else out).resolve()
    place = next(folder for folder in (place, *place.parents) if folder.exists())
    if (free := shutil.disk_usage(place).free) < needed:
        setting = "set TMPDIR to" if out is None else "write to"
        raise LimitError(
            f"{job} needs about {_size(needed)} of disk, and {place} has {_size(free)} free. "
            f"Make room, or {setting} a folder on a larger disk."
        )


def free_memory(root: Path = Path("/")) -> int:
    """The bytes that this process can still take, from the machine and within its control groups' limits."""
    import psutil

    return min([int(psutil.virtual_memory().available), *_room_in_control_groups(root)])


def _room_in_control_groups(root: Path) -> Iterator[int]:
    """Linux only. A limit on any group above ours binds too. Cached files give way, so they do not count as used."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controllers, name = line.split(":", 2)
        if controllers == "":
            mount, limit, used = "sys/fs/cgroup", "memory.max", "anon"
        elif "memory" in controllers.split(","):
            mount, limit, used = "sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"
        else:
            continue
        for group in (Path(name.lstrip("/")), *Path(name.lstrip("/")).parents):
            # A container sees its own group as the top, and a group with no limit says "max".
            with suppress(OSError, ValueError, KeyError):
                folder = root / mount / group
                usage = dict(entry.split() for entry in (folder / "memory.stat").read_text().splitlines())
                yield max(0, int((folder / limit).read_text()) - int(usage[used]))


def _seconds_per_word(options: Word2Vec) -> float:
    work = options.epochs * (options.dim + 50) / 350 * (options.negative + 5) / 10 * (3 if options.subwords else 1)
    return _SECONDS_PER_WORD[options.algorithm] * work / min(thread_count(options.threads), thread_count())


def _memory(texts: Sequence[EncodedText], trainings: Sequence[Word2Vec], aligned: bool, min_count: int = 1) -> float:
    """Input and output weights of every training stay, and the alignment's copies lie beside them."""
    total = _BASE_MEMORY
    for text, options in product(texts, trainings):
        terms = int(np.count_nonzero(text.vocabulary.counts >= max(min_count, options.min_count)))
        tables = 2 + _SUBWORD_ROWS_PER_TERM * options.subwords + _ALIGNMENT_COPIES * aligned
        total += tables * terms * options.dim * 4
    return total


def _told(stage: str, estimate: Estimate) -> Estimate:
    if estimate.seconds >= WORTH_TELLING_SECONDS:
        log.info("%s will take %s.", stage, estimate)
    return estimate


def _size(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
