"""Carrying files into an index without writing them again."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from twinlex.model import Model
from twinlex.storage import StrPath, folder_kind, open_folder
from twinlex.storage.folders import MANIFEST


def link(source: StrPath, target: StrPath) -> None:
    """A hard link, or else a copy: FAT and some network drives have none, and a read-only file cannot be flushed."""
    if os.access(source, os.W_OK):
        with suppress(OSError):
            return os.link(source, target)
    shutil.copyfile(source, target)
    return None


def link_folder(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for entry in source.iterdir():
        if entry.is_dir():
            link_folder(entry, target / entry.name)
        elif not entry.name.endswith("lock"):
            link(entry, target / entry.name)


def copy_model(model: Model, target: Path) -> None:
    """As links to its files if it is still where it was loaded from. They outlive a rebuild or a move."""
    if model.path and folder_kind(model.path) == "model":
        stored = open_folder(model.path, "model")
        if stored.meta.get("fingerprint") == model.fingerprint:
            link_folder(stored.path, target / stored.path.name)
            shutil.copyfile(model.path / MANIFEST, target / MANIFEST)
            return
    model.with_decisions(None).save(target)
