"""Files as bytes and as text, whether compressed or not."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

BLOCK = 1 << 22


def open_bytes(path: Path) -> BinaryIO:
    if path.suffix == ".gz":
        from isal import igzip

        return cast(BinaryIO, igzip.open(path))
    return path.open("rb")


def line_blocks(stream: BinaryIO, size: int = BLOCK) -> Iterator[bytes]:
    while block := stream.read(size):
        yield block + stream.readline()


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig")
