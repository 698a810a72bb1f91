"""A file, or the members of an archive, each with its format. No member is ever written to a path that it names."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TypeVar

from twinlex.sources import limits
from twinlex.sources.faults import TOO_LARGE, Skip, Unreadable, as_damage
from twinlex.sources.files import is_system_path
from twinlex.sources.streams import Allowance, Stream, decompressed, format_suffix, nested_too_deeply

Outcome = TypeVar("Outcome")
Member = tuple[str, Callable[[], IO[bytes]]]


@dataclass(frozen=True)
class ArchiveMember:
    name: str
    stream: Stream
    suffix: str
    in_archive: bool

    @property
    def path(self) -> Path | None:
        """Where it lies on disk as it is, if it does."""
        return Path(self.stream.name) if self.stream.seekable() else None


def visit(
    name: str, stream: Stream, allowance: Allowance, read: Callable[[ArchiveMember], Iterator[Outcome]], depth: int = 0
) -> Iterator[Outcome | Skip]:
    """What `read` makes of the file, or of each member. A faulty member is skipped; a faulty archive raises."""
    stream = decompressed(stream, allowance)
    head, suffix = stream.peek(512), format_suffix(name)
    if head[257:262] == b"ustar":
        members = _tar_members(stream)
    elif suffix == ".zip" or (not suffix and head.startswith(b"PK\x03\x04")):
        members = _spooled_zip_members(stream, allowance)
    else:
        yield from read(ArchiveMember(name, stream, ".pdf" if head.startswith(b"%PDF-") else suffix, depth > 0))
        return
    if depth == limits.ARCHIVE_DEPTH:
        raise nested_too_deeply()
    for count, (inner, open_member) in enumerate(members, 1):
        if count > limits.ARCHIVE_MEMBERS:
            raise Unreadable(TOO_LARGE, f"has more members than the limit of {limits.ARCHIVE_MEMBERS:,}.")
        if is_system_path(inner):
            continue
        try:
            yield from visit(f"{name}/{inner}", allowance.metered(open_member()), allowance, read, depth + 1)
        except Unreadable as fault:
            if fault.reason == TOO_LARGE:
                raise
            yield Skip(f"{name}/{inner}", fault)


@contextmanager
def seekable(stream: Stream) -> Iterator[IO[bytes]]:
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def zip_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    import zipfile

    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise Unreadable("encrypted", "encrypted. Unpack it with its password first.")
        with as_damage("zip archive"):
            return archive.open(member)

    with as_damage("zip archive"):
        archive = zipfile.ZipFile(file)
    members = sorted((member for member in archive.infolist() if not member.is_dir()), key=lambda m: m.filename)
    allowance.check(sum(member.file_size for member in members))
    return ((member.filename, partial(open_member, member)) for member in members)


def _spooled_zip_members(stream: Stream, allowance: Allowance) -> Iterator[Member]:
    with seekable(stream) as file:
        yield from zip_members(file, allowance)


def _tar_members(stream: Stream) -> Iterator[Member]:
    import tarfile

    with as_damage("tar archive"), tarfile.open(fileobj=stream, mode="r|", errors="backslashreplace") as archive:
        for member in archive:
            if member.isfile():
                yield member.name.removeprefix("./"), lambda m=member: archive.extractfile(m) or io.BytesIO()  # type: ignore[misc]
