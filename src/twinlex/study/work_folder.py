"""The folder in which a comparison keeps what it has finished, and how long that took."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from twinlex.storage import claim, write_folder

KIND = "comparison"


@dataclass(frozen=True)
class WorkFolder:
    path: Path
    scratch: Path
    """For checkpoints. It goes when the comparison ends well."""

    @classmethod
    @contextmanager
    def claimed(cls, path: Path) -> Iterator[Self]:
        with claim(path, KIND) as scratch:
            with write_folder(path, KIND):
                pass  # The manifest alone marks the folder as ours.
            yield cls(path, scratch)


@dataclass
class Stopwatch:
    _started: tuple[float, float] = field(default_factory=lambda: (time.perf_counter(), time.process_time()))

    def read(self, local: bool = True) -> dict[str, float | None]:
        """The processor time of other machines is not known."""
        wall, processor = time.perf_counter() - self._started[0], time.process_time() - self._started[1]
        return {"seconds": round(wall, 2), "processor_seconds": round(processor, 2) if local else None}
