"""From what a user names to a list of files."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TypeAlias

import xxhash

from twinlex.errors import InputError
from twinlex.languages import language_code
from twinlex.sources.document import Document


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    language: str | None
    size: int
    name: str
    """The start of its documents' ids: its path from the folder that the user named, that folder's name included."""
    named: bool = True
    """The user named this very file, so a fault in it is an error. One found in a folder is skipped."""


Sources: TypeAlias = "str | os.PathLike[str] | Document | SourceFile | Mapping[str, Sources] | Iterable[Sources]"

_WITH_LANGUAGE = re.compile(r"([A-Za-z]{2}(?:[-_][A-Za-z]{2})?)=(.+)", re.DOTALL)


def list_files(sources: Sources) -> list[SourceFile]:
    """Every file of the sources, in a fixed order, without opening any."""
    return [item for item in expand(sources) if isinstance(item, SourceFile)]


def fingerprint(sources: Sources) -> str:
    """Changes when any input does. It uses up an iterator of documents."""
    digest = xxhash.xxh3_64()
    for item in expand(sources):
        if isinstance(item, SourceFile):
            state: tuple[object, ...] = (item.name, item.language, item.size, item.path.stat().st_mtime_ns)
        else:
            state = astuple(item)
        digest.update(ascii(state).encode())
    return digest.hexdigest()


def expand(sources: Sources, language: str | None = None) -> Iterator[SourceFile | Document]:
    if isinstance(sources, SourceFile | Document):
        yield sources
    elif isinstance(sources, str) and (match := _WITH_LANGUAGE.fullmatch(sources)) and not Path(sources).exists():
        yield from _files(Path(match[2]), language_code(match[1]))
    elif isinstance(sources, str | os.PathLike):
        yield from _files(Path(sources), language)
    elif isinstance(sources, Mapping):
        for code, paths in sources.items():
            yield from expand(paths, language_code(code))
    else:
        for source in sources:
            yield from expand(source, language)


def _files(path: Path, language: str | None) -> Iterator[SourceFile]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if not path.is_dir():
        yield SourceFile(path, language, path.stat().st_size, path.name)
        return
    for file in sorted(path.rglob("*")):
        if file.is_file():
            yield SourceFile(file, language, file.stat().st_size, file.relative_to(path.parent).as_posix(), False)
