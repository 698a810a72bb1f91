"""Finished pieces of long work, kept so that the next run need not repeat them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import xxhash

from twinlex.errors import InputError
from twinlex.storage.files import atomic_file
from twinlex.storage.folders import folder_kind, open_folder


@dataclass(frozen=True)
class Step:
    """A piece of work. Its record holds a digest of its inputs, and is void once they change."""

    folder: Path
    digest: str

    @classmethod
    def of(cls, folder: Path, *inputs: object) -> Self:
        """`inputs` must have a `repr` that says all about them."""
        return cls(folder, xxhash.xxh3_64_hexdigest(repr((version("twinlex"), inputs)).encode()))

    @property
    def record(self) -> dict[str, Any] | None:
        """What `finish` was told, if the inputs are the same and the step's folder, if any, is as it was left."""
        with suppress(OSError, ValueError, KeyError, TypeError, InputError):
            stored: dict[str, Any] = json.loads(self._file.read_bytes())
            if stored["inputs"] == self.digest and stored["output"] == self.output():
                return dict(stored["record"])
        return None

    def output(self) -> str | None:
        kind = folder_kind(self.folder)
        return kind and open_folder(self.folder, kind).fingerprint

    def finish(self, record: dict[str, Any]) -> None:
        with atomic_file(self._file) as file:
            file.write(json.dumps({"inputs": self.digest, "output": self.output(), "record": record}).encode())

    @property
    def _file(self) -> Path:
        return self.folder.with_name(f"{self.folder.name}.json")
