"""Arrays that grow on disk, and walks over them that keep little in memory."""

import mmap
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

BLOCK_TOKENS = 1 << 20


class Spool:
    """An array that is appended to and then memory-mapped.

    With a name it is `name.npy` in `folder`. Without, it is a nameless file that goes when the array does.
    """

    def __init__(self, dtype: DTypeLike, folder: Path | None, name: str | None = None) -> None:
        self.size = 0
        self._dtype = np.dtype(dtype)
        named = folder is not None and name is not None
        self._file = (Path(folder or "") / f"{name}.npy").open("w+b") if named else tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._write_header()

    def append(self, values: NDArray[Any] | list[int]) -> None:
        self._file.write(np.ascontiguousarray(values, self._dtype).data)
        self.size += len(values)

    def finish(self, *, writable: bool = False) -> NDArray[Any]:
        with self._file as file:
            file.seek(0)
            self._write_header()  # NumPy pads it, so that a longer shape fits.
            file.flush()
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ)
            return np.ndarray(self.size, self._dtype, mapped, file.tell())

    def _write_header(self) -> None:
        header = {"descr": self._dtype.str, "fortran_order": False, "shape": (self.size,)}
        np.lib.format.write_array_header_1_0(self._file, header)

    def __del__(self) -> None:
        with suppress(AttributeError, OSError):  # An error is already on its way.
            self._file.close()


def on_disk(array: NDArray[Any]) -> NDArray[Any]:
    """A read-only copy in a nameless file, whose memory the system can take back."""
    spool = Spool(array.dtype, None)
    spool.append(array.reshape(-1))
    return spool.finish().reshape(array.shape)


def zeros_on_disk(size: int, dtype: DTypeLike, folder: Path | None) -> NDArray[Any]:
    """Scratch space. It is written out first, because a full disk under a memory map kills the process."""
    spool = Spool(dtype, folder)
    block = np.zeros(min(size, BLOCK_TOKENS), dtype)
    while spool.size < size:
        spool.append(block[: size - spool.size])
    return spool.finish(writable=True)


def blocks(tokens: NDArray[np.uint32], sentences: NDArray[np.int64]) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Runs of whole sentences, about BLOCK_TOKENS long: the number of the first, and the offsets of all."""
    first = 0
    while first < len(sentences) - 1:
        last = max(first + 1, int(np.searchsorted(sentences, sentences[first] + BLOCK_TOKENS, "right")) - 1)
        yield first, sentences[first : last + 1]
        first = last
        if len(tokens) > 32 * BLOCK_TOKENS:
            release(tokens)
            release(sentences)


def release(array: NDArray[Any]) -> None:
    """Hand a mapped file's pages back to the system's cache, so that a long text never counts as our memory."""
    owner: Any = array
    while isinstance(owner, np.ndarray):
        owner = owner.base
    if isinstance(owner, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        owner.madvise(mmap.MADV_DONTNEED)
