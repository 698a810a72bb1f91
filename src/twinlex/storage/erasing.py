"""Removing a scratch folder, which holds the words of the user's documents."""

import atexit
import gc
import logging
import shutil
from pathlib import Path

log = logging.getLogger("twinlex")

_BLOCK = 1 << 20


def erase(folder: Path) -> None:
    """Windows cannot delete a file that is still mapped. Such a one is overwritten, and goes when Python ends.

    No array that is mapped from the folder may be used afterwards.
    """
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        gc.collect()
        shutil.rmtree(folder, ignore_errors=True)
    for path in [path for path in folder.rglob("*") if path.is_file()]:
        try:
            _overwrite(path)
        except OSError as error:
            log.warning(f"{path} may hold words of your documents, and cannot be removed: {error.strerror}. Delete it.")
    if folder.exists():
        atexit.register(_remove_if_unchanged, folder, folder.stat().st_mtime_ns)


def _overwrite(path: Path) -> None:
    size = path.stat().st_size
    with path.open("rb+") as file:
        for start in range(0, size, _BLOCK):
            file.write(bytes(min(_BLOCK, size - start)))


def _remove_if_unchanged(folder: Path, modified: int) -> None:
    """Another run may have begun to work there."""
    if folder.exists() and folder.stat().st_mtime_ns == modified:
        gc.collect()
        shutil.rmtree(folder, ignore_errors=True)
