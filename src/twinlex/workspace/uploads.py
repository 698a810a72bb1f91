"""The files that a user handed in, kept in one folder under the names that they came with."""

import filecmp
import itertools
import os
import re
import tempfile
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from twinlex.errors import InputError, LimitError
from twinlex.sources.files import SourceFile, is_system_path
from twinlex.sources.limits import MB
from twinlex.storage.files import explaining_full_disk

MAX_FILE_BYTES = 500 * MB
MAX_TOTAL_BYTES = 5000 * MB
MAX_FILES = 2000
MAX_NAME_BYTES = 240

_DRAFT = ".receiving-"
_NOT_ON_WINDOWS = re.compile(r'[:*?"<>|]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)
_SUFFIXES = re.compile(r"(\.\w{1,8})?(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)


@dataclass
class Upload:
    file: IO[bytes]
    name: str
    """Final once the upload is complete."""


class Uploads:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.Lock()

    def files(self) -> list[SourceFile]:
        """By name. Their documents are named after that alone, so that no id shows where the folder lies."""
        with self._lock:
            return self._files()

    @contextmanager
    def receiving(self, name: str) -> Iterator[Upload]:
        """What is written to the upload's file is kept if the block ends without an error.

        It replaces nothing: a database gives all its exports one name, so the second becomes "scopus (2).csv".
        """
        name = _storable(name)
        with explaining_full_disk(self.folder):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(prefix=_DRAFT, dir=self.folder)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    upload = Upload(file, name)
                    yield upload
                    file.flush()
                    os.fsync(file.fileno())
                with self._lock:
                    upload.name = self._keep(Path(draft), name)
            finally:
                Path(draft).unlink(missing_ok=True)

    def remove(self, name: str | None) -> None:
        """One file, or with None all of them."""
        with self._lock:
            doomed = [file for file in self._files() if name in (None, file.name)]
            if name is not None and not doomed:
                raise InputError(f"No file of the name {name!r} was handed in.")
            for file in doomed:
                file.path.unlink()

    def sweep(self) -> None:
        """Delete what a killed server was receiving."""
        for draft in self.folder.glob(f"{_DRAFT}*"):
            draft.unlink(missing_ok=True)

    def _files(self) -> list[SourceFile]:
        paths = sorted(path for path in self.folder.glob("*") if not path.name.startswith(_DRAFT))
        statuses = ((path, path.stat()) for path in paths if not is_system_path(path.name))
        return [SourceFile(path, None, one.st_size, path.name, one.st_mtime_ns, named=False) for path, one in statuses]

    def _keep(self, draft: Path, name: str) -> str:
        others, size = self._files(), draft.stat().st_size
        if same := next((one for one in others if one.size == size and filecmp.cmp(one.path, draft, False)), None):
            return same.name
        if len(others) >= MAX_FILES:
            raise LimitError(f"A workspace holds {MAX_FILES:,} files at most. Pack many files into one zip file.")
        if size + sum(one.size for one in others) > MAX_TOTAL_BYTES:
            raise LimitError(f"A workspace holds {MAX_TOTAL_BYTES // MB:,} MB of files at most.")
        numbered = (_SUFFIXES.sub(rf" ({number})\g<0>", name, count=1) for number in itertools.count(2))
        free = next(one for one in itertools.chain([name], numbered) if not (self.folder / one).exists())
        draft.replace(self.folder / free)
        return free


def _storable(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if re.search(r"[/\\]", name) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError("A file's name cannot hold a folder or control characters.")
    if not name or name.startswith(".") or is_system_path(name):
        raise InputError(f"{name!r} is the name of a hidden or temporary file.")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise LimitError(f"A file's name may have {MAX_NAME_BYTES} bytes at most.")
    return _NOT_ON_WINDOWS.sub("_", name)
