"""Glossaries, written so that they read back the same."""

import msgspec

from twinlex.glossary.pairs import Glossary
from twinlex.storage import StrPath, atomic_file
from twinlex.storage.spreadsheets import write_table


def write_glossary(glossary: Glossary, path: StrPath) -> None:
    """TSV, CSV, XLSX or JSON Lines, as the name of `path` says."""
    if not str(path).lower().endswith(".jsonl"):
        write_table([glossary.languages, *glossary.pairs], path)
        return
    with atomic_file(path) as file:
        file.writelines(msgspec.json.encode(record) + b"\n" for record in records(glossary))


def records(glossary: Glossary) -> list[dict[str, str]]:
    return [dict(zip(glossary.languages, pair, strict=True)) for pair in glossary.pairs]
