"""Tables of pandas and polars, told by their methods, so that neither library is needed."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol


class Frame(Protocol):
    @property
    def columns(self) -> Any: ...


def is_frame(value: object) -> bool:
    return any(hasattr(type(value), method) for method in ("itertuples", "collect_schema"))


def frame_rows(frame: Any) -> Iterator[Sequence[Any]]:
    """The header as strings, and then each row, with None for a missing value. A named index counts as a column."""
    if hasattr(type(frame), "itertuples"):
        if levels := [name for name in frame.index.names if name is not None and name not in frame.columns]:
            frame = frame.reset_index(levels)
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    else:
        frame = frame.lazy().fill_nan(None).collect()
        rows = frame.iter_rows()
    yield list(map(str, frame.columns))
    yield from rows
