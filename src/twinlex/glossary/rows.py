"""From the rows of a table to entries, heeding the columns that forbid a term or judge a pair."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from twinlex.glossary import fields
from twinlex.glossary.cells import verbatim_terms, without_markup
from twinlex.glossary.columns import Columns, field_name, header_language, is_comment
from twinlex.glossary.entries import Entry
from twinlex.sources.faults import DAMAGED, Unreadable
from twinlex.sources.names import named_language
from twinlex.sources.tables import Row

_STEM_MARK = re.compile(r"(?<=\w)[|*]|\*(?=\w)")  # memoQ and Phrase mark where a term may inflect.
_language = lru_cache(256)(named_language)


def table_entries(table: list[Row], columns: Columns) -> list[Entry]:
    entries = _entries(table[columns.first_row :], columns)
    if columns.concept is None:
        return list(entries)
    concepts: list[Entry] = []
    numbered: dict[str, Entry] = {}
    for entry in entries:
        number = _cell(entry.row, columns.concept)
        if number not in numbered and (number or not concepts):
            concepts.append(numbered.setdefault(number, Entry({}, entry.row, verbatim=True)))
        concept = numbered[number] if number else concepts[-1]  # A number may stand on a concept's first row only.
        for language, cells in entry.cells.items():
            concept.cells.setdefault(language, []).extend(map(without_markup, cells))
    return concepts


def _entries(body: list[Row], columns: Columns) -> Iterator[Entry]:
    names = [fields.plain(cell) for cell in columns.header]
    status, origin, verbatim = (
        names.index(name) if name in names else None for name in (fields.STATUS, fields.ORIGIN, fields.VERBATIM)
    )
    proposed = columns.proposed
    if names.count(fields.STATUS) > 1 or columns.concept is not None:
        status = None  # It is about a term, not about the pair.
    ours = proposed is not None or (origin is not None and "confidence" in names)
    from_tool = not fields.ONE_TERM_A_CELL.isdisjoint(names)
    term_columns = [*columns.languages, *columns.language_columns]
    forbidding = _forbidding_columns(columns)

    for row in body:
        marked_verbatim = fields.is_yes(_cell(row, verbatim))
        if not (marked_verbatim or ours) and (row.cells == columns.header or is_comment(row)):
            continue
        entry = Entry({}, row, marked_verbatim or from_tool or bool(columns.language_columns))
        if status is not None:
            entry.accepted = fields.verdict(_cell(row, status), row.line, ours=ours)
            entry.settled = _cell(row, status) in fields.SETTLED.values()
            entry.no_term = fields.says_no_term(_cell(row, status))
        entry.learned = _cell(row, origin).lower() == fields.LEARNED
        for position in term_columns:
            language = columns.languages.get(position) or _language(_cell(row, columns.language_columns[position]))
            if not language:
                continue
            cells = entry.cells.setdefault(language, [])
            about = () if entry.accepted is False else forbidding[position]
            if any(fields.forbids(name, _cell(row, at)) for at, name in about):
                entry.forbidden = True
            elif cell := _cell(row, position):
                cells.append(_STEM_MARK.sub("", cell) if from_tool else cell)
            if proposed is not None and position == term_columns[-1]:
                entry.proposal = language, " ".join(verbatim_terms([_cell(row, proposed)]))
        if proposed is not None and len(entry.cells) < 2 and all(_cell(row, at) for at in term_columns):
            raise Unreadable(DAMAGED, "it needs its two languages, such as de and en, as in the other rows.", row.line)
        yield entry


def _forbidding_columns(columns: Columns) -> dict[int, list[tuple[int, str]]]:
    """For each column of terms, the columns that may forbid its term, with their names."""
    names = list(map(field_name, columns.header))
    terms = sorted([*columns.languages, *columns.language_columns])
    labels = [(name, header_language(cell)) for name, cell in zip(names, columns.header, strict=True)]
    found, times = defaultdict(list), Counter(labels)
    for at, (name, language) in enumerate(labels):
        if at in terms or not fields.may_forbid(name):
            continue
        about = [term for term in terms if not language or columns.languages.get(term) == language]
        if times[name, language] > 1:  # Each term is followed by its own fields.
            about = about[: bisect(about, at)][-1:]
        for term in about:
            found[term].append((at, name))
    return found


def _cell(row: Row, position: int | None) -> str:
    return row.cells[position] if position is not None and position < len(row.cells) else ""
