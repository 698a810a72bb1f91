"""Records from JSON, JSON Lines and the rows of tables, and which of their keys holds what."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec

from twinlex.sources.archives import seekable
from twinlex.sources.faults import DAMAGED, TOO_LARGE, Unreadable, as_damage
from twinlex.sources.streams import HEAD, Stream, decode, line_blocks, read_text

Records = Iterator[tuple[int | None, Any]]
"""Each with its line, where it has one. An Unreadable stands for a record that could not be parsed."""

NO_TEXT = "without a text column"
_COLUMNS = {
    "text": "text fulltext volltext content contents inhalt body bodytext articletext artikeltext pagecontent "
    "abstract zusammenfassung summary description beschreibung",
    "title": "title titel headline überschrift heading subject betreff",
    "url": "url link uri href webadresse",
    "date": "date datum published publishedat publisheddate datepublished publicationdate pubdate veröffentlicht "
    "erscheinungsdatum created createdat timestamp year jahr",
    "language": "language lang sprache languagecode locale",
    "id": "id docid documentid identifier",
}


def json_records(stream: Stream, suffix: str) -> Records:
    head = stream.peek(HEAD).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    one_a_line = re.match(rb"\{[^\n]*\}\s*\n\s*\{", head) if suffix == ".json" else not re.match(rb"\[|\{\s*\n", head)
    if one_a_line:
        blocks = (block.removesuffix(b"\n").split(b"\n") for block in line_blocks(stream))
        for number, line in enumerate(itertools.chain.from_iterable(blocks), 1):
            if line and not line.isspace():
                yield number, _parsed(line, number)
        return
    if isinstance(parsed := _parsed(read_text(stream).encode(), None), Unreadable):
        raise parsed
    yield from ((None, record) for record in _unwrapped(parsed))


def table_records(stream: Stream, text_column: str | None) -> Records:
    from twinlex.sources.tables import ROWS_ABOVE_HEADER, read_sheets

    seen: list[str] = []
    found = False
    for rows in map(iter, read_sheets(stream)):
        top = list(itertools.islice(rows, ROWS_ABOVE_HEADER))
        fields = [find_fields(tuple(row.cells), text_column) for row in top]
        if not (headers := [at for at, named in enumerate(fields) if "text" in named]):
            seen = seen or max((row.cells for row in top[:5]), key=len, default=[])
            continue
        found, at = True, max(headers, key=lambda at: len(fields[at]))
        header = top[at].cells
        for line, cells, *_ in itertools.chain(top[at + 1 :], rows):
            if len(cells) > top[at].width:
                advice = "Put text that holds the delimiter in quotation marks."
                yield line, Unreadable(DAMAGED, f"{len(cells)} cells, but the header has {len(header)}. {advice}", line)
            elif cells != header:
                yield line, dict(itertools.zip_longest(header, cells[: len(header)]))
    if seen and not found:
        raise no_text(seen, text_column, None)


def parquet_records(stream: Stream, text_column: str | None) -> Records:
    from arro3.io import read_parquet

    with seekable(stream) as file, as_damage("Parquet file"):
        for batch in read_parquet(file):
            fields = find_fields(tuple(batch.schema.names), text_column)
            if "text" not in fields:
                raise no_text(batch.schema.names, text_column, None)
            for values in zip(*(batch.column(name).to_pylist() for name in fields.values()), strict=True):
                yield None, dict(zip(fields.values(), values, strict=True))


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


def _unwrapped(parsed: Any) -> list[Any]:
    """The records of a list, of {"articles": [...]}, of {"id": {...}, ...}, or the one record."""
    if not isinstance(parsed, dict):
        return parsed if isinstance(parsed, list) else [parsed]
    if not isinstance(parsed.get(find_fields(tuple(parsed), None).get("text")), str):
        lists = [value for value in parsed.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
        if lists:
            return max(lists, key=len)
        if parsed and all(isinstance(value, dict) for value in parsed.values()):
            return [{"id": key} | value for key, value in parsed.items()]
    return [parsed]


@lru_cache(maxsize=64)
def find_fields(keys: tuple[str, ...], text_column: str | None) -> dict[str, str]:
    """The key that holds the text, the title and so on."""
    plain = {_plain(key): key for key in reversed(keys) if len(key) < 200}
    columns = {role: names.split() for role, names in _COLUMNS.items()}
    if text_column:
        columns["text"] = [_plain(text_column)]
    fields = {role: next((plain[name] for name in names if name in plain), None) for role, names in columns.items()}
    return {role: key for role, key in fields.items() if key is not None}


def _plain(key: str) -> str:
    return re.sub(r"[\W_]+", "", key.lower())


def no_text(keys: Iterable[str], text_column: str | None, line: int | None) -> Unreadable:
    found = ", ".join(key[:30] for key in itertools.islice(keys, 12)) or "none"
    advice = "" if text_column else " Rename the one that holds it, or name it with --text-column."
    return Unreadable(NO_TEXT, f'no column or key is called "{text_column or "text"}" (found: {found}).{advice}', line)
