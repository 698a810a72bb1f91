"""From what a user names to a list of files."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import TypeAlias

import xxhash

from twinlex.errors import InputError, LimitError
from twinlex.lang.codes import language_code
from twinlex.sources import limits
from twinlex.sources.document import Document
from twinlex.sources.frames import Frame, frame_rows, is_frame


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    language: str | None
    size: int
    name: str
    """For messages and as the id of its documents: its path, from the working folder if it lies there."""
    modified: int = 0
    named: bool = True
    """The user named this very file, and not just a folder that holds it."""


@dataclass(frozen=True, slots=True)
class SourceTable:
    frame: object
    language: str | None


Sources: TypeAlias = (
    "str | os.PathLike[str] | Document | SourceFile | Frame | Mapping[str, Sources] | Iterable[Sources]"
)

_WITH_LANGUAGE = re.compile(r"([A-Za-z]{2}(?:[-_][A-Za-z]{2})?)=(.+)", re.DOTALL)
_OWN_FOLDER_MARKS = {"twinlex.json", ".twinlex-lock"}
_SYSTEM_NAME = re.compile(
    r"\.[^.].*|~\$.*|.*~|~.*\.tmp|#.*#|.*\.(lock|lck|lnk|swp|crdownload|part)|thumbs\.db|desktop\.ini|icon\r"
    r"|__macosx|__pycache__|node_modules|\$recycle\.bin|system volume information|@eadir",
    re.IGNORECASE,
)


def list_files(sources: Sources) -> list[SourceFile]:
    """Every file of the sources, in a fixed order, without opening any."""
    return [item for item in expand(sources) if isinstance(item, SourceFile)]


def fingerprint(sources: Sources) -> str:
    """Changes when any input does. It uses up an iterator of documents."""
    digest = xxhash.xxh3_64()
    for item in expand(sources):
        if isinstance(item, SourceFile):
            state: tuple[object, ...] = (item.name, item.language, item.size, item.modified)
        elif isinstance(item, SourceTable):
            state = (item.language, *frame_rows(item.frame))
        else:
            state = astuple(item)
        digest.update(ascii(state).encode())
    return digest.hexdigest()


def expand(sources: Sources, language: str | None = None) -> Iterator[SourceFile | SourceTable | Document]:
    if isinstance(sources, SourceFile | Document):
        yield replace(sources, language=language) if language else sources
    elif isinstance(sources, str) and (match := _WITH_LANGUAGE.fullmatch(sources)) and not os.path.lexists(sources):
        # Only bash expands the tilde after an equals sign.
        yield from _files(Path(os.path.expanduser(match[2])), language_code(match[1]))  # noqa: PTH111  Path's raises.
    elif isinstance(sources, str | os.PathLike):
        yield from _files(Path(sources), language)
    elif is_frame(sources):
        yield SourceTable(sources, language)
    elif isinstance(sources, Mapping):
        for code, paths in sources.items():
            yield from expand(paths, language_code(code))
    elif isinstance(sources, Iterable):
        for source in sources:
            yield from expand(source, language)
    else:
        raise InputError(
            f"A source is a file, a folder, a Document or a table of pandas or polars, not {type(sources).__name__}."
        )


def is_system_path(path: str) -> bool:
    """Hidden, lock and backup files, and what operating systems leave in folders."""
    return any(map(_SYSTEM_NAME.fullmatch, path.split("/")))


def _files(path: Path, language: str | None) -> Iterator[SourceFile]:
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises on a long name.
        hint = " `twinlex collect` fetches web pages." if path.parts[:1] in (("http:",), ("https:",)) else ""
        raise InputError(f"There is no file or folder {str(path)[:500]}.{hint}")
    whole = Path(os.path.abspath(path))  # noqa: PTH100  Links keep their own names.
    name = whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole
    if not path.is_dir():
        yield _describe(path, name, language, named=True)
        return
    depth = len(path.parts)
    for file in _walk(path, 1, set()):
        yield _describe(file, name.joinpath(*file.parts[depth:]), language, named=False)


def _walk(folder: Path, depth: int, visited: set[Path]) -> Iterator[Path]:
    if depth > limits.FOLDER_DEPTH:
        raise LimitError(f"{folder} is nested deeper than the limit of {limits.FOLDER_DEPTH} folders.")
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    try:
        entries = {entry.name for entry in folder.iterdir()}
    except OSError:
        yield folder  # Opening it fails too, and so it is named among the skipped.
        return
    if entries & _OWN_FOLDER_MARKS:  # A model or index, kept among the documents.
        return
    for name in sorted(name for name in entries if not is_system_path(name)):
        path = folder / name
        if os.path.isdir(path):  # noqa: PTH112  Path.is_dir raises on a folder that may not be searched.
            saved_page = re.sub(r"(_files|-Dateien)$", "", name)
            if saved_page == name or not {f"{saved_page}.html", f"{saved_page}.htm"} & entries:
                yield from _walk(path, depth + 1, visited)
        elif os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113  No pipes, but broken links.
            yield path


def _describe(path: Path, name: Path, language: str | None, *, named: bool) -> SourceFile:
    label = os.fsencode(name.as_posix()).decode(errors="backslashreplace")
    try:
        status = path.stat()
    except OSError:
        return SourceFile(path, language, 0, label, 0, named)
    return SourceFile(path.absolute(), language, status.st_size, label, status.st_mtime_ns, named)
