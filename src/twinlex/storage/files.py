"""Single files that appear whole or not at all."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from twinlex.errors import InputError, TwinlexError

_DRAFT_SUFFIX = ".twinlex-tmp"
_SECONDS_TO_LOCK = 60


class DiskFullError(TwinlexError, OSError):
    """A disk or a quota had no room for a write."""


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that replaces `path` when the block ends without an error."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if target.exists() and not target.is_file():  # A device or pipe must be written to, never replaced.
        with target.open("wb") as stream:
            yield stream
        return
    if blocking := next((folder for folder in target.parents if folder.is_file()), None):
        raise InputError(f"Cannot write {path}: {blocking} is a file, not a folder.")
    with explaining_full_disk(path), ExitStack() as cleanup:
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(target.parent)
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}{_DRAFT_SUFFIX}")
        with draft.open("xb") as file:
            cleanup.callback(draft.unlink, missing_ok=True)
            with suppress(OSError):  # Where there are no locks, nobody removes drafts either.
                cleanup.enter_context(_locked(draft))
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


@contextmanager
def explaining_full_disk(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, DiskFullError) or error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise DiskFullError(
            f"The disk has no room for {path} ({error.strerror}). What was stored there before is unchanged. "
            "Free some space, or choose another place, and try again."
        ) from error


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of killed runs. A writer locks its draft before the first byte, and the lock ends with its process."""
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        with suppress(OSError):
            status = draft.stat()
            if status.st_size or time.time() - status.st_mtime > _SECONDS_TO_LOCK:
                with _locked(draft):
                    draft.unlink()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Raises OSError if another holds the lock. Windows needs none, as it deletes no file that is open."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with path.open("rb+") as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
