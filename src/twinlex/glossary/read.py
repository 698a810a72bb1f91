"""Glossaries as people keep them."""

import os
from pathlib import Path
from typing import Any

from twinlex.glossary.pairs import Glossary
from twinlex.sources.tables import read_rows


def read_glossary(source: Any, languages: tuple[str, str] | None = None) -> Glossary:
    if isinstance(source, Glossary):
        found = source
    elif isinstance(source, str | os.PathLike):
        rows = read_rows(Path(__file__).with_name("builtin.tsv") if source == "builtin" else source)
        found = Glossary((rows[0][0], rows[0][1]), tuple(dict.fromkeys((row[0], row[1]) for row in rows[1:])))
    elif (items := list(source)) and isinstance(items[0], tuple | list):
        found = Glossary(languages or ("de", "en"), tuple((left, right) for left, right in items))
    else:
        found = sum((read_glossary(item, languages) for item in items), Glossary(languages or ("de", "en")))
    return found.oriented(*languages) if languages else found
