"""One folder for a user's own documents, and for the model and the index that are built from them."""

import logging
import os
import shutil
import threading
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs
import xxhash

from twinlex.errors import InputError
from twinlex.model import STARTER, model_path
from twinlex.search import Index
from twinlex.sources.files import SourceFile, fingerprint
from twinlex.storage import StrPath, atomic_file, open_folder
from twinlex.storage.folders import MANIFEST
from twinlex.workspace.build import Build, BusyError
from twinlex.workspace.edition import Edition
from twinlex.workspace.messages import Order, Progress, Report
from twinlex.workspace.uploads import Upload, Uploads

log = logging.getLogger(__name__)

_RECORD = "workspace.json"


@dataclass(frozen=True)
class File:
    name: str
    size: int


@dataclass(frozen=True)
class Status:
    state: Literal["empty", "waiting", "building", "failed", "ready"]
    """Waiting: the files have changed since the last build."""
    files: list[File]
    progress: Progress | None
    seconds: float | None
    """Of a build that is running."""
    report: Report | None
    """Of the last build."""


class _Record(msgspec.Struct):
    """What outlives the server."""

    unfinished: bool = False
    files: str = ""
    base: str = ""
    """Fingerprints of what the last build was given."""
    report: Report | None = None


class Workspace:
    """It builds on its `base`, and changes none of that. The decisions stay the base's, whatever is built."""

    def __init__(self, model: StrPath | None = None, index: StrPath | None = None, folder: StrPath | None = None):
        """Without `folder`, each model and index have their own in the user's data folder."""
        self.base = Edition.open(model, index)
        self._model = model_path(model).resolve() if model else None
        self.folder = Path(folder).resolve() if folder else self._personal_folder()
        self._uploads = Uploads(self.folder / "files")
        self._index = self.folder / "index"
        if not (self.folder / _RECORD).exists() and (self.folder.is_file() or any(self.folder.glob("*"))):
            raise InputError(f"{self.folder} is no workspace. Name a new or empty folder.")
        self._build: Build | None = None
        self._changing, self._opening = threading.RLock(), threading.Lock()
        self._opened: tuple[object, Edition] = None, self.base

    @property
    def revision(self) -> object:
        """Differs whenever `edition` does. It is cheap enough to ask before every answer."""
        try:
            status = (self._index / MANIFEST).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    @property
    def edition(self) -> Edition:
        """The last one that was built, or else the base."""
        with self._opening:
            if (revision := self.revision) != self._opened[0]:
                self._opened = revision, self._built() if revision else self.base
            return self._opened[1]

    def status(self) -> Status:
        build = self._build if self._build and self._build.running else None
        files, record = self._uploads.files(), self._record
        listed = [File(file.name, file.size) for file in files]
        if build:
            return Status("building", listed, build.progress, round(build.seconds, 1), None)
        if not files or not record.report or record.files != fingerprint(files):
            return Status("waiting" if files else "empty", listed, None, None, None)
        return Status("failed" if record.report.problem else "ready", listed, None, None, record.report)

    def receiving(self, name: str) -> AbstractContextManager[Upload]:
        """As `Uploads.receiving`. The folder appears with the first file, and is for its owner alone."""
        with self._changing:
            if not (self.folder / _RECORD).exists():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._store(self._record)
        return self._uploads.receiving(name)

    def resume(self) -> None:
        """Build again if the server was stopped during a build, or if the base has changed since the last."""
        self._uploads.sweep()
        outdated = self.revision and self._record.base != self._base_fingerprint()
        if self._uploads.files() and (self._record.unfinished or outdated):
            with suppress(BusyError):
                self.start()

    def start(self) -> None:
        """Build from the files as they are now. A build that is running gives way."""
        with self._changing:
            self.close()
            if not (files := self._uploads.files()):
                raise InputError("There are no files to build from.")
            self._store(msgspec.structs.replace(self._record, unfinished=True))
            order = Order(files, self._model, self._base_index, self._index)
            base = self._base_fingerprint()
            self._build = Build(order, self.folder / "scratch", lambda report: self._finished(files, base, report))

    def cancel(self) -> None:
        """The last edition goes on answering."""
        with self._changing:
            self.close()
            if self._record.unfinished:
                self._store(msgspec.structs.replace(self._record, unfinished=False))

    def remove(self, name: str | None) -> None:
        """One file, or with None all. What was built from it goes with the next build, or with the last file."""
        with self._changing:
            self._uploads.remove(name)
            self.cancel()
            if not self._uploads.files():
                self._drop_index()

    def close(self) -> None:
        """A build that this ends begins again with `resume`."""
        with self._changing:
            if self._build:
                self._build.stop()

    def _finished(self, files: list[SourceFile], base: str, report: Report) -> None:
        if report.problem == "no_documents":
            self._drop_index()
        self._store(_Record(False, fingerprint(files), self._record.base if report.problem else base, report))

    def _drop_index(self) -> None:
        (self._index / MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(self._index, ignore_errors=True)

    def _built(self) -> Edition:
        try:
            index = Index.open(self._index)
        except InputError as error:
            log.warning("%s Until the page builds it again, your own documents are left out.", error)
            self._store(_Record())
            return self.base
        index.follow(self.base.model)
        return Edition(self.base.name, index.model, index)

    @property
    def _base_index(self) -> Path | None:
        return None if self.base.index is None else self.base.index.path.resolve()

    def _base_fingerprint(self) -> str:
        indexed = open_folder(self._base_index, "index").fingerprint if self._base_index else ""
        return self.base.model.fingerprint + indexed

    def _personal_folder(self) -> Path:
        given = [os.fsencode(path) for path in (self._model, self._base_index) if path and path != STARTER.resolve()]
        name = xxhash.xxh3_64_hexdigest(b"\0".join(given)) if given else "starter"
        return platformdirs.user_data_path("twinlex", appauthor=False) / "workspaces" / name

    @property
    def _record(self) -> _Record:
        """Read anew each time, as another server may have the same folder."""
        try:
            return msgspec.json.decode((self.folder / _RECORD).read_bytes(), type=_Record)
        except (msgspec.DecodeError, FileNotFoundError):
            return _Record()

    def _store(self, record: _Record) -> None:
        with atomic_file(self.folder / _RECORD) as file:
            file.write(msgspec.json.encode(record))
