"""A table from strings to small values that opens at once, however large it is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import msgspec
import numpy as np
from xxhash import xxh3_64_intdigest

from twinlex.arrays import Ints
from twinlex.lexicon.tables import SortedHashes
from twinlex.storage import Folder, FolderWriter

_ARRAYS = ("hashes", "starts", "values")
_decode = msgspec.msgpack.Decoder().decode


@dataclass(frozen=True, eq=False, repr=False)
class Records:
    """Keys are kept as sorted hashes, and a value is decoded when it is asked for."""

    hashes: Ints
    starts: Ints
    values: Ints

    @classmethod
    def of(cls, table: Mapping[str, object]) -> Self:
        return cls._of_entries(
            sorted((xxh3_64_intdigest(key.encode()), msgspec.msgpack.encode(one)) for key, one in table.items())
        )

    @classmethod
    def _of_entries(cls, entries: list[tuple[int, bytes]]) -> Self:
        return cls(
            np.array([hashed for hashed, _ in entries], np.uint64),
            np.cumsum([0, *(len(value) for _, value in entries)], dtype=np.uint32),
            np.frombuffer(b"".join(value for _, value in entries), np.uint8),
        )

    def __len__(self) -> int:
        return len(self.hashes)

    def __iter__(self) -> Iterator[Any]:
        """The values."""
        return (_decode(value) for _, value in self._entries())

    def get(self, key: str) -> Any:
        hashes, starts, values = self._views
        place = hashes.place(xxh3_64_intdigest(key.encode("utf-8", "replace")))
        return None if place is None else _decode(values[starts[place] : starts[place + 1]])

    def joined(self, other: Self, combine: Callable[[Any, Any], object]) -> Self:
        """The keys of both. Where both have one, `combine` makes its value."""
        entries = dict(self._entries())
        for hashed, value in other._entries():
            both = hashed in entries
            entries[hashed] = (
                msgspec.msgpack.encode(combine(_decode(entries[hashed]), _decode(value))) if both else value
            )
        return self._of_entries(sorted(entries.items()))

    def _entries(self) -> Iterator[tuple[int, bytes]]:
        values = self.values.tobytes()
        return zip(
            self.hashes.tolist(), (values[start:end] for start, end in pairwise(self.starts.tolist())), strict=True
        )

    def write(self, folder: FolderWriter) -> None:
        for name in _ARRAYS:
            folder.array(name, getattr(self, name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(*map(folder.array, _ARRAYS))

    def __getstate__(self) -> dict[str, Ints]:
        return {name: getattr(self, name) for name in _ARRAYS}

    @cached_property
    def _views(self) -> tuple[SortedHashes, memoryview, memoryview]:
        return SortedHashes(self.hashes), self.starts.data, self.values.data
