"""Records from JSON, JSON Lines and the rows of tables."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from twinlex.extras import require
from twinlex.sources.archives import seekable
from twinlex.sources.faults import DAMAGED, TOO_LARGE, Unreadable, as_damage
from twinlex.sources.fields import Fields, find_fields, no_text
from twinlex.sources.frames import frame_rows
from twinlex.sources.streams import Stream, decode, first_bytes, line_blocks, read_text

Records = Iterator[tuple[int | None, Any]]
"""Each with its line, where it has one. An Unreadable stands for a record that could not be parsed."""

WRAPPER_DEPTH = 5
"""So deep may an interface's answer nest its records."""


def json_records(stream: Stream, suffix: str, text_column: str | None = None) -> Records:
    head = first_bytes(stream)
    one_a_line = re.match(rb"\{[^\n]*\}\s*\n\s*\{", head) if suffix == ".json" else not re.match(rb"\[|\{\s*\n", head)
    if one_a_line:
        blocks = (block.removesuffix(b"\n").split(b"\n") for block in line_blocks(stream))
        for number, line in enumerate(itertools.chain.from_iterable(blocks), 1):
            if line and not line.isspace():
                parsed = _parsed(line, number)
                for record in _records_in(parsed, text_column) or [parsed]:
                    yield number, record
        return
    if isinstance(parsed := _parsed(read_text(stream).encode(), None), Unreadable):
        raise parsed
    yield from ((None, record) for record in _records_in(parsed, text_column) or _unknown_records(parsed))


def table_records(stream: Stream, text_column: str | None) -> Records:
    from twinlex.sources.tables import ROWS_ABOVE_HEADER, read_sheets

    seen: list[str] = []
    found = False
    for rows in map(iter, read_sheets(stream)):
        top = list(itertools.islice(rows, ROWS_ABOVE_HEADER))
        fields = [find_fields(tuple(row.cells), text_column) for row in top]
        if not (headers := [at for at, named in enumerate(fields) if named.readable]):
            seen = seen or max((row.cells for row in top[:5]), key=len, default=[])
            continue
        found, at = True, max(headers, key=lambda at: len(fields[at].keys))
        header = top[at].cells
        for line, cells, *_ in itertools.chain(top[at + 1 :], rows):
            placed = len(header) if len(cells) <= top[at].width else _cells_in_place(cells, header, fields[at])
            if not placed:
                advice = "Put text that holds the delimiter in quotation marks."
                yield line, Unreadable(DAMAGED, f"{len(cells)} cells, but the header has {len(header)}. {advice}", line)
            elif cells != header:
                yield line, dict(itertools.zip_longest(header, cells[:placed]))
    if seen and not found:
        raise no_text(seen, text_column, None)


def parquet_records(stream: Stream, text_column: str | None) -> Records:
    require("arro3", extra="parquet", purpose="Reading Parquet")
    from arro3.io import read_parquet

    with seekable(stream) as file, as_damage("Parquet file"):
        for batch in read_parquet(file):
            fields = find_fields(tuple(batch.schema.names), text_column)
            if not fields.readable:
                raise no_text(batch.schema.names, text_column, None)
            keys = list(dict.fromkeys(itertools.chain((column.key for column in fields.body), *fields.keys.values())))
            for values in zip(*(batch.column(key).to_pylist() for key in keys), strict=True):
                yield None, dict(zip(keys, values, strict=True))


def frame_records(frame: object) -> Records:
    rows = frame_rows(frame)
    header = next(rows)
    return ((None, dict(zip(header, row, strict=True))) for row in rows)


def _cells_in_place(cells: list[str], header: list[str], fields: Fields) -> int:
    """How many cells of a row that is too long stand under their headers for sure.

    Scopus heads one "Funding Text 1", and gives a row as many as it needs.
    """
    if not fields.catalogued or not fields.body:
        return 0
    text = max(header.index(column.key) for column in fields.body)
    repeated = [at for at, name in enumerate(header) if at > text and re.search(r" \d+$", name)]
    whole = text + 1 < len(header) and cells[text].endswith(".") and cells[text].count(" ") > 10
    return repeated[0] if repeated else (text + 1) * whole


def _parsed(data: bytes, line: int | None) -> Any:
    try:
        return msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    try:  # Python's own parser also takes the NaN that pandas writes, halves of emoji, and raw tabs.
        return json.loads(decode(data).lstrip("\N{BYTE ORDER MARK}"), strict=False, object_hook=_without_surrogates)
    except json.JSONDecodeError as error:
        return Unreadable(DAMAGED, f"not valid JSON at column {error.colno} ({error.msg}).", line or error.lineno)
    except (RecursionError, ValueError):
        return Unreadable(TOO_LARGE, "JSON past the limit of about 1,000 levels or 4,300 digits.", line)


def _without_surrogates(record: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for key, value in record.items()
    }


def _records_in(value: Any, text_column: str | None, depth: int = 0) -> list[Any]:
    """The record itself, or those of {"message": {"items": [...]}} or of {"id": {...}, ...}."""
    if type(value) not in (dict, list) or depth > WRAPPER_DEPTH:
        return []
    if isinstance(value, list):
        found = [_records_in(item, text_column, depth + 1) for item in value]
        return [one for item, inner in zip(value, found, strict=True) for one in inner or [item]] if any(found) else []
    fields = find_fields(tuple(value), text_column)
    if fields.readable and (len(fields.keys) > 1 or not isinstance(value[fields.body[0].key], list)):
        return [value]
    inner = {key: _records_in(item, text_column, depth + 1) for key, item in value.items()}
    if not fields.readable and inner and all(records == [value[key]] for key, records in inner.items()):
        return [{"id": key} | record for key, record in value.items()]
    return max(inner.values(), key=len, default=[]) or [value] * fields.readable


def _unknown_records(value: Any) -> list[Any]:
    """Where no key is known, as in {"pairs": [{"de": ..., "en": ...}]}."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    members = list(value.values())
    if lists := [member for member in members if isinstance(member, list) and member and isinstance(member[0], dict)]:
        return max(lists, key=len)
    if members and all(isinstance(member, dict) for member in members):
        return [{"id": key} | member for key, member in value.items()]
    return [value]
