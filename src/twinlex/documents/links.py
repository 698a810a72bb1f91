"""Carrying files over into the next version of an index without writing them again."""

import os
import shutil
from pathlib import Path

from twinlex.storage import StrPath


def link(source: StrPath, target: StrPath) -> None:
    try:
        os.link(source, target)
    except OSError:  # FAT and some network drives have no hard links.
        shutil.copyfile(source, target)


def link_folder(source: Path, target: Path) -> None:
    shutil.copytree(source, target, copy_function=link, ignore=shutil.ignore_patterns("*lock"), dirs_exist_ok=True)
