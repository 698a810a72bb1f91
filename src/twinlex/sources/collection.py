"""The file that `collect` adds to, and its memory of pages that gave nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import filelock
import msgspec

from twinlex.errors import InputError
from twinlex.sources.document import Document


class Notes:
    """Addresses in a hidden file beside the collection."""

    def __init__(self, collection: Path, kind: str, forget: bool = False) -> None:
        self._path = collection.with_name(f".{collection.name}.{kind}")
        if forget:
            self._path.unlink(missing_ok=True)
        listed = self._path.read_text(encoding="utf-8").split() if self._path.exists() else []
        self.earlier = {url: place for place, url in enumerate(listed)}
        """Those of earlier runs, with the order in which they were last noted."""

    def add(self, url: str) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            print(url, file=file)


class Collection:
    """Each article is written as it arrives, so that an interrupted run loses nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.known = _collected_before(path) if path.exists() else set()
        self.passed_over = Notes(path, "skipped", forget=not path.exists())
        """Pages that held no article."""
        self.failed = Notes(path, "failed")
        """Pages that could not be had. They are tried again, after all others."""

    def add(self, documents: list[Document]) -> None:
        records = [{key: value for key, value in asdict(document).items() if value} for document in documents]
        with self._path.open("ab") as file:
            file.write(msgspec.json.Encoder().encode_lines(records))


@contextmanager
def open_collection(path: Path) -> Iterator[Collection]:
    if path.suffix.lower() != ".jsonl" or path.is_dir():
        raise InputError(f"Cannot collect into {path}. Name a file that ends in .jsonl.")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock")).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"Another twinlex run is writing to {path}. Wait for it, or choose another file.") from None
    with lock:
        yield Collection(path)


def _collected_before(path: Path) -> set[str]:
    known = set()
    with path.open("rb+") as file:
        line = b"\n"
        for number, line in enumerate(file, 1):
            try:
                record = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
                known |= {str(record.get(key)).partition("#")[0] for key in ("id", "url")}
            except (msgspec.DecodeError, UnicodeError, RecursionError, AttributeError):
                if line.endswith(b"\n") or not b'{"text":"'.startswith(line[:9]):
                    raise InputError(
                        f"{path}, line {number}: not a JSON record. Mend it, or name another file."
                    ) from None
                file.truncate(file.tell() - len(line))  # A killed run left half a record.
                return known
        if not line.endswith(b"\n"):
            file.write(b"\n")
    return known
