"""The folder format of corpora, vectors, models and indexes.

A folder holds the manifest `twinlex.json` and one `data-*` folder of arrays and JSON. A writer fills a new data folder
and then replaces the manifest, so that the old contents stay whole until the new ones are.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import msgspec
import numpy as np
import xxhash
from numpy.typing import NDArray

from twinlex.errors import InputError
from twinlex.storage.erasing import erase
from twinlex.storage.files import atomic_file, explaining_full_disk

StrPath = str | os.PathLike[str]

FORMAT_VERSION = 2
MANIFEST = "twinlex.json"
_LOCK = ".twinlex-lock"
_WORK = ".twinlex-work"
_REMEDY = "Restore it from a copy, or make it again into the same folder, which keeps any decisions stored there."
_DATA = re.compile(r"data-[0-9a-f]{12}")
_KIND = re.compile(rb'"kind": "(corpus|vectors|model|index)"')


class _DamagedManifestError(InputError):
    pass


@dataclass(frozen=True)
class FolderWriter:
    """Collects the contents of a folder. Every file put under `path` becomes part of it."""

    path: Path
    meta: dict[str, Any] = field(default_factory=dict)

    def array(self, name: str, values: NDArray[Any]) -> None:
        with (self.path / f"{name}.npy").open("wb") as file:
            # Given a real file, NumPy writes past Python and loses the reason of a failure.
            np.save(SimpleNamespace(write=file.write), values, allow_pickle=False)

    def json(self, name: str, value: object) -> None:
        (self.path / f"{name}.json").write_bytes(msgspec.json.encode(value))

    def part(self, name: str) -> "FolderWriter":
        """A subfolder with its own `meta`, for an object that stores itself."""
        (self.path / name).mkdir()
        return FolderWriter(self.path / name, self.meta.setdefault("parts", {}).setdefault(name, {}))


@dataclass(frozen=True)
class Folder:
    """A stored folder. Each file is checked against the manifest when it is asked for."""

    path: Path
    meta: dict[str, Any]
    fingerprint: str
    format: int
    """The version of the format that it was written in, by which a reader migrates older contents."""
    _root: Path
    _checksums: dict[Path, str]

    def file(self, name: str) -> Path:
        path = self.path / name
        if not path.is_file() or _checksum(path) != self._checksums.get(path):
            raise InputError(
                f"{self._root} is damaged: {path.relative_to(self._root)} is missing, truncated or altered. " + _REMEDY
            )
        return path

    def array(self, name: str) -> NDArray[Any]:
        """A read-only, memory-mapped array."""
        path = self.file(f"{name}.npy")
        try:
            return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
        except ValueError:
            raise InputError(f"{self._root} is damaged: {path.name} is not a plain array.") from None

    def json(self, name: str) -> Any:
        return msgspec.json.decode(self.file(f"{name}.json").read_bytes())

    def verify(self) -> int:
        """Check every file, and return the size of all in bytes."""
        return sum(self.file(str(path.relative_to(self.path))).stat().st_size for path in self._checksums)

    def has(self, name: str) -> bool:
        """Whether an array, a JSON file or a part of this name was stored."""
        stored = (self.path / f"{name}{suffix}" in self._checksums for suffix in (".npy", ".json"))
        return name in self.meta.get("parts", {}) or any(stored)

    def part(self, name: str) -> "Folder":
        return replace(self, path=self.path / name, meta=self.meta["parts"][name])


def folder_kind(path: StrPath) -> str | None:
    """What twinlex stored at `path` ("model", "corpus", ...), or None for any other path."""
    return str(_read_manifest(Path(path))["kind"]) if (Path(path) / MANIFEST).is_file() else None


def is_unfinished(path: StrPath) -> bool:
    """Whether a run left checkpoints there."""
    return (Path(path) / _WORK).is_dir()


def open_folder(path: StrPath, kind: str) -> Folder:
    root = Path(path)
    if not root.exists():
        raise InputError(f"There is no {kind} at {root}.")
    if not (root / MANIFEST).is_file():
        if is_unfinished(root):
            raise InputError(f"{root} is unfinished. Run the command that makes it again, and it will resume.")
        raise InputError(f"{root} is not a twinlex {kind}: it has no {MANIFEST}.")
    manifest = _read_manifest(root)
    if manifest["kind"] != kind:
        raise InputError(f"{root} holds a twinlex {manifest['kind']}, but a {kind} is needed here.")
    data = root / manifest["data"]
    checksums = {data / name: checksum for name, checksum in manifest["files"].items()}
    return Folder(data, manifest["meta"], manifest["fingerprint"], manifest["format"], root, checksums)


@contextmanager
def claim(path: StrPath, kind: str) -> Iterator[Path]:
    """Reserve `path` for this thread before long work starts, and yield a folder for scratch files and checkpoints.

    That folder outlives a kill, an interrupt or a full disk, and is removed when the outermost claim ends well.
    """
    import filelock

    root = Path(path).resolve()
    _refuse_foreign(Path(path), kind)
    existed = root.exists()
    root.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(root / _LOCK, is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"Another twinlex run is writing to {path}. Wait for it, or choose another place.") from None
    outermost = lock.lock_counter == 1
    work = root / _WORK
    resumable, resumed = False, work.is_dir()
    try:
        with explaining_full_disk(path):
            work.mkdir(exist_ok=True)
            yield work
    except BaseException as error:
        # After bad input the folder would only keep the documents' text, unless an earlier run's work is in it.
        resumable = resumed or not isinstance(error, InputError)
        raise
    finally:
        if outermost:
            with suppress(OSError):
                work.rmdir() if resumable else erase(work)
            if [entry.name for entry in root.iterdir()] == [_LOCK]:
                with suppress(OSError):
                    (root / _LOCK).unlink()
                    if not existed:
                        root.rmdir()
        lock.release()


@contextmanager
def write_folder(path: StrPath, kind: str) -> Iterator[FolderWriter]:
    """Fill a folder that replaces the one at `path` when the block ends without an error."""
    with claim(path, kind):
        root = Path(path)
        writer = FolderWriter(root / f"data-{os.urandom(6).hex()}")
        writer.path.mkdir()
        try:
            yield writer
            _publish(root, kind, writer)
        finally:
            _remove_unused_data(root, writer.path)


def _publish(root: Path, kind: str, writer: FolderWriter) -> None:
    old = _sound_manifest(root) or {"files": {}}
    files = {}
    for file in sorted(entry for entry in writer.path.rglob("*") if entry.is_file()):
        name = file.relative_to(writer.path).as_posix()
        # A file that is linked from the old contents keeps its checksum, and with it the evidence of any damage.
        if name in old["files"] and (before := root / old["data"] / name).exists() and before.samefile(file):
            files[name] = old["files"][name]
            continue
        with file.open("rb+") as written:
            os.fsync(written.fileno())
        files[name] = _checksum(file)
    manifest = {"format": FORMAT_VERSION, "kind": kind, "data": writer.path.name, "meta": writer.meta, "files": files}
    manifest["fingerprint"] = _fingerprint(json.loads(json.dumps(manifest)))
    with atomic_file(root / MANIFEST) as out:
        out.write(json.dumps(manifest, ensure_ascii=False, allow_nan=False, indent=1).encode() + b"\n")


def _remove_unused_data(root: Path, newest: Path) -> None:
    manifest = _sound_manifest(root)
    damaged = not manifest and (root / MANIFEST).exists()  # A restored manifest will need the old data.
    for entry in [newest] if damaged else _data_folders(root):
        if not manifest or entry.name != manifest["data"]:
            shutil.rmtree(entry, ignore_errors=True)


def _data_folders(root: Path) -> list[Path]:
    return [entry for entry in root.iterdir() if _DATA.fullmatch(entry.name)]


def _refuse_foreign(root: Path, kind: str) -> None:
    if not root.exists():
        return
    if not root.is_dir():
        raise InputError(f"{root} is a file. Name a new folder for the {kind}.")
    try:
        found = folder_kind(root)
    except _DamagedManifestError:
        legible = _KIND.search((root / MANIFEST).read_bytes())
        found = legible[1].decode() if legible else None
    if found not in (None, kind):
        raise InputError(f"{root} holds a twinlex {found}, which a {kind} must not replace. Choose another place.")
    marked = any((root / mark).exists() for mark in (_LOCK, _WORK)) or _data_folders(root)
    if found is None and not marked and any(root.iterdir()):
        raise InputError(f"{root} holds files that twinlex did not write. Name a new or empty folder for the {kind}.")


def _sound_manifest(root: Path) -> dict[str, Any] | None:
    with suppress(FileNotFoundError, _DamagedManifestError):
        return _read_manifest(root)
    return None


def _read_manifest(root: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((root / MANIFEST).read_bytes())
        newer = manifest["format"] > FORMAT_VERSION
        sound = newer or (_DATA.fullmatch(manifest["data"]) and manifest["fingerprint"] == _fingerprint(manifest))
    except (ValueError, KeyError, TypeError, RecursionError):
        sound = False
    if not sound:
        raise _DamagedManifestError(f"{root} is damaged: {MANIFEST} is truncated or altered. {_REMEDY}")
    if newer:
        raise InputError(
            f"{root} has format {manifest['format']}, and this twinlex reads up to {FORMAT_VERSION}. Upgrade twinlex."
        )
    return manifest


def _fingerprint(manifest: dict[str, Any]) -> str:
    """Equal for equal contents, wherever and whenever they were written."""
    contents = [manifest["kind"], manifest["meta"], manifest["files"]]
    return xxhash.xxh3_64_hexdigest(json.dumps(contents, sort_keys=True).encode())


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()
