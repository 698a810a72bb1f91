"""Glossaries as people keep them."""

import logging
import os
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add
from pathlib import Path
from typing import TypeAlias

from twinlex.errors import InputError
from twinlex.glossary.cells import cell_pairs
from twinlex.glossary.columns import Columns, Languages, by_header, by_language
from twinlex.glossary.layouts import Table, read_tables
from twinlex.glossary.pairs import Glossary
from twinlex.lang.codes import language_code
from twinlex.sources.detect import FIRST_CLASS
from twinlex.sources.faults import EMPTY, Unreadable
from twinlex.sources.streams import format_suffix, opened

log = logging.getLogger("twinlex")

GlossarySource: TypeAlias = "str | os.PathLike[str] | Glossary | Mapping[str, str] | Iterable[GlossarySource]"

BUILTIN = Path(__file__).with_name("builtin.tsv")


def read_glossary(source: GlossarySource, languages: Languages | None = None) -> Glossary:
    """A file, "builtin", a Glossary, pairs of terms, or a list of any of these.

    `languages` gives the order of the result, and chooses among the columns of a multilingual file. Pairs are taken to
    be in that order, or else German and English.
    """
    if languages:
        languages = language_code(languages[0]), language_code(languages[1])
    if isinstance(source, Glossary):
        return source.oriented(*languages) if languages else source
    if isinstance(source, str | os.PathLike):
        found = _read_file(BUILTIN if source == "builtin" else source, languages)
        if languages and set(found.languages) != set(languages):
            name = "The built-in glossary" if source == "builtin" else source
            raise InputError(f"{name} pairs {' and '.join(found.languages)}, not {' and '.join(languages)}.")
        return read_glossary(found, languages)
    pairs, glossaries = [], []
    for item in source.items() if isinstance(source, Mapping) else source:
        if not isinstance(item, tuple | list):
            glossaries.append(read_glossary(item, languages))
        elif len(item) == 2 and all(isinstance(term, str) and term.strip() for term in item):
            pairs.append((str(item[0]).strip(), str(item[1]).strip()))
        else:
            raise InputError(f'{item!r} is not a pair of terms, such as ("Lager", "bearing").')
    if pairs or not glossaries:
        glossaries.append(Glossary(languages or FIRST_CLASS, tuple(dict.fromkeys(pairs))))
    return reduce(add, glossaries)


def _read_file(path: str | os.PathLike[str], languages: Languages | None) -> Glossary:
    with opened(path) as stream:
        tables = [table for table in read_tables(stream, format_suffix(path)) if table]
        if not tables:
            raise Unreadable(EMPTY, "holds no pairs of terms.")
        layouts = [(table, columns) for table in tables if (columns := by_header(table, languages))]
        if not layouts:
            layouts = [(fullest := max(tables, key=len), by_language(fullest, languages, path))]
        pair = set(languages or layouts[0][1].languages)
        layouts = [layout for layout in layouts if set(layout[1].languages) == pair] or layouts[:1]
        if len(layouts) < len(tables):
            log.warning(
                "%s: read %d of %d sheets. The others have no header that names both languages.",
                path,
                len(layouts),
                len(tables),
            )
        glossary = reduce(add, (_glossary(table, columns, path) for table, columns in layouts))
        if not glossary.pairs:
            raise Unreadable(EMPTY, "holds no pairs of terms.")
        return glossary


def _glossary(table: Table, columns: Columns, name: object) -> Glossary:
    pairs, unpaired = [], []
    header = table[columns.first_row - 1].cells if columns.first_row else None
    for row in table[columns.first_row :]:
        if row.cells != header:
            left, right = (row.cells[at] if at < len(row.cells) else "" for at in columns.positions)
            pairs += (found := cell_pairs(left, right, columns.languages))
            unpaired += [] if found else [row]
    if unpaired:
        first = unpaired[0]
        advice = " Put a tab between the two sides." * first.loose
        example = f"line {first.line}: {' | '.join(first.cells)[:60]!r}"
        log.warning(
            "%s: rows without a term on both sides: %d, the first in %s.%s", name, len(unpaired), example, advice
        )
    return Glossary(columns.languages, tuple(dict.fromkeys(pairs)))
