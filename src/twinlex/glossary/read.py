"""Glossaries as people keep them."""

import logging
import math
import os
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add
from pathlib import Path
from typing import TypeAlias

from twinlex.errors import InputError
from twinlex.glossary.columns import Languages, by_language, by_names
from twinlex.glossary.entries import Entry
from twinlex.glossary.layouts import Table, read_tables, read_termbase
from twinlex.glossary.pairing import paired
from twinlex.glossary.pairs import Glossary
from twinlex.glossary.rows import table_entries
from twinlex.lang.codes import language_code
from twinlex.sources.detect import FIRST_CLASS
from twinlex.sources.faults import TOO_LARGE, Unreadable, blamed_on
from twinlex.sources.frames import frame_rows, is_frame
from twinlex.sources.streams import format_suffix, opened
from twinlex.sources.tables import limited, trimmed_rows

log = logging.getLogger("twinlex")

GlossarySource: TypeAlias = "str | os.PathLike[str] | Glossary | Mapping[str, str] | Iterable[GlossarySource]"

MAX_COLUMNS = 5000
BUILTIN = Path(__file__).with_name("builtin.tsv")


def read_glossary(source: GlossarySource, languages: Languages | None = None) -> Glossary:
    """A file, "builtin", a Glossary, a pandas or polars table, pairs of terms, or a list of any of these.

    `languages` gives the order of the result, and chooses among the columns of a multilingual file. Pairs are taken to
    be in that order, or else German and English.
    """
    if languages:
        languages = language_code(languages[0]), language_code(languages[1])
    if isinstance(source, Glossary):
        return source.oriented(*languages) if languages else source
    if isinstance(source, str | os.PathLike):
        name: object = "The built-in glossary" if source == "builtin" else source
        return paired(read_entries(BUILTIN if source == "builtin" else source, languages), languages, name)
    if is_frame(source):
        rows = (["" if cell is None else str(cell) for cell in row] for row in frame_rows(source))
        with blamed_on(name := "The table"):
            entries = _entries_of_tables([list(limited(trimmed_rows(enumerate(rows, 1))))], languages, name)
        return paired(entries, languages, name)
    pairs, halves, glossaries = [], [], []
    for item in source.items() if isinstance(source, Mapping) else source:
        if not isinstance(item, tuple | list):
            glossaries.append(read_glossary(item, languages))
        elif len(item) != 2 or not all(isinstance(term, str) or _is_gap(term) for term in item):
            raise InputError(f'{item!r} is not a pair of terms, such as ("Lager", "bearing").')
        elif any(map(_is_gap, item)):
            halves.append(item)
        else:
            pairs.append((str(item[0]).strip(), str(item[1]).strip()))
    if halves and not pairs:
        raise InputError(f'{halves[0]!r} is not a pair of terms, such as ("Lager", "bearing").')
    if halves:
        log.warning("Pairs without a term on both sides: %d, the first being %r.", len(halves), halves[0])
    if pairs or not glossaries:
        glossaries.append(Glossary(languages or FIRST_CLASS, tuple(dict.fromkeys(pairs))))
    return reduce(add, glossaries)


def read_entries(path: str | os.PathLike[str], languages: Languages | None = None) -> list[Entry]:
    """A file's entries, in all of its languages. `languages` are those to expect where it names none."""
    with opened(path) as stream:
        suffix = format_suffix(path)
        if (entries := read_termbase(stream, suffix)) is not None:
            return entries
        return _entries_of_tables(read_tables(stream, suffix), languages, path)


def _entries_of_tables(tables: list[Table], languages: Languages | None, name: object) -> list[Entry]:
    tables = [table for table in tables if table]
    if wide := next((row for table in tables for row in table if len(row.cells) > MAX_COLUMNS), None):
        raise Unreadable(TOO_LARGE, f"has more columns than the limit of {MAX_COLUMNS:,}.", wide.line)
    layouts = [(table, columns) for table in tables if (columns := by_names(table, languages))]
    if tables and not layouts:
        layouts = [(fullest := max(tables, key=len), by_language(fullest, languages, name))]
    if len(layouts) < len(tables):
        message = "%s: read %d of %d sheets. The others have no header that names both languages."
        log.warning(message, name, len(layouts), len(tables))
    return [entry for table, columns in layouts for entry in table_entries(table, columns)]


def _is_gap(term: object) -> bool:
    """An empty cell, as a table library hands it over."""
    if isinstance(term, str):
        return not term.strip()
    return term is None or (isinstance(term, float) and math.isnan(term)) or str(term) == "<NA>"
