"""Carrying files into an index without writing them again."""

import os
import shutil
from pathlib import Path

from twinlex.model import Model
from twinlex.storage import StrPath, folder_kind, open_folder
from twinlex.storage.folders import MANIFEST


def link(source: StrPath, target: StrPath) -> None:
    try:
        os.link(source, target)
    except OSError:  # FAT and some network drives have no hard links.
        shutil.copyfile(source, target)


def link_folder(source: Path, target: Path) -> None:
    shutil.copytree(source, target, copy_function=link, ignore=shutil.ignore_patterns("*lock"), dirs_exist_ok=True)


def copy_model(model: Model, target: Path) -> None:
    """As links to its files if it is still where it was loaded from. They outlive a rebuild or a move."""
    if model.path and folder_kind(model.path) == "model":
        stored = open_folder(model.path, "model")
        if stored.meta.get("fingerprint") == model.fingerprint:
            link_folder(stored.path, target / stored.path.name)
            shutil.copyfile(model.path / MANIFEST, target / MANIFEST)
            return
    model.save(target)
