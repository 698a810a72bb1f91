"""Which two columns of a table hold the terms, and in which languages."""

import logging
import re
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from twinlex.lang.codes import language_name
from twinlex.sources.detect import FIRST_CLASS, identify
from twinlex.sources.faults import Unreadable
from twinlex.sources.names import mentioned_languages, named_language
from twinlex.sources.tables import ROWS_ABOVE_HEADER, Row

log = logging.getLogger("twinlex")

Languages = tuple[str, str]

SAMPLE_ROWS = 500
_ABOUT_TERMS = re.compile(
    r"defini|erkl|erläut|beschreib|descri|comment|kommentar|anmerk|bemerk|\bnot[ei]|hinweis|beispiel|example|[kc]ontext"
    r"|genus|gender|wortart|quelle|status|count|anzahl|frequen|häufig|score|\bid\b|abk|abbr|plural",
    re.IGNORECASE,
)
_COUNTERS = ("id", "no", "nr", "no.", "nr.", "pos")
_LABELS = (
    {"source", "target", "src", "tgt", "trg", "term", "terms", "word", "translation", "source term", "target term"},
    {"quelle", "ziel", "begriff", "benennung", "wort", "übersetzung", "ausgangssprache", "zielsprache"},
)


class Columns(NamedTuple):
    languages: Languages
    positions: tuple[int, int]
    first_row: int

    @classmethod
    def of(cls, positions: dict[str, int], first_row: int) -> "Columns":
        first, second = sorted(positions, key=positions.__getitem__)
        return cls((first, second), (positions[first], positions[second]), first_row)


def by_header(rows: list[Row], wanted: Languages | None) -> Columns | None:
    for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        found: dict[str, int] = {}
        for position, cell in sorted(enumerate(row.cells), key=lambda entry: len(entry[1])):
            if language := _header_language(cell):
                found.setdefault(language, position)
        pair = set(wanted or FIRST_CLASS)
        if found.keys() >= pair:
            found = {language: found[language] for language in pair}
        elif any(len(above.cells) > 1 for above in rows[:at]):
            continue  # The pair "es", "it" in a list does not mean Spanish and Italian.
        if len(found) == 2:
            return Columns.of(found, at + 1)
    return None


def by_language(rows: list[Row], wanted: Languages | None, name: object) -> Columns:
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    start += any(sum(cell.lower() in labels for cell in rows[start].cells) > 1 for labels in _LABELS)
    columns = _term_columns(rows[start:])
    if len(columns) < 2:
        raise Unreadable("no pairs", "found no two columns of terms. Separate them with tabs, semicolons or commas.")
    pair = wanted or FIRST_CLASS
    verdicts = {position: identify(" ".join(cells)) for position, cells in columns.items()}
    detected = {verdict.language: at for at, verdict in reversed(verdicts.items()) if verdict.sure and verdict.language}
    ample = all(len(" ".join(columns[position])) > 300 for position in detected.values())
    found = {language: detected[language] for language in pair if language in detected}
    if len(found) < 2:
        found = detected if len(detected) == 2 and ample else _by_dictionary(columns, pair)
    if len(found) < 2 and wanted and len(columns) == 2:
        log.warning("%s: taking the first column as %s and the second as %s.", name, *map(language_name, wanted))
        found = dict(zip(wanted, sorted(columns), strict=True))
    if len(found := found or detected) != 2:
        raise Unreadable(
            "no pairs", f'cannot tell the languages of its columns. Put "{pair[0]}" and "{pair[1]}" above them.'
        )
    return Columns.of(found, start)


def _header_language(cell: str) -> str | None:
    if len(cell) > 40 or cell.lower() in _COUNTERS or _ABOUT_TERMS.search(cell):
        return None
    if mentioned := mentioned_languages(cell):
        return mentioned.pop() if len(mentioned) == 1 else None
    return named_language(cell)


def _term_columns(rows: list[Row]) -> dict[int, list[str]]:
    """A sample of each column that may hold terms, the likeliest first: filled, varied and short."""
    columns = defaultdict(list)
    for row in rows[:: max(1, len(rows) // SAMPLE_ROWS)]:
        for position, cell in enumerate(row.cells):
            if sum(map(str.isalpha, cell[:200])) > len(cell[:200]) / 3 and "://" not in cell:
                columns[position].append(cell[:200])

    def likeness(position: int) -> float:
        cells = columns[position]
        return len(set(cells)) / max(3, median(len(cell.split()) for cell in cells))

    return {position: columns[position] for position in sorted(columns, key=likeness, reverse=True)}


def _by_dictionary(columns: dict[int, list[str]], pair: Languages) -> dict[str, int]:
    """A few words are too little for a detector, but a dictionary knows them."""
    from simplemma import is_known

    def leaning(cells: list[str]) -> int:
        words = re.findall(r"[^\W\d_]{3,}", " ".join(cells))
        return sum(is_known(word, pair[0]) - is_known(word, pair[1]) for word in words)

    try:
        leanings = {position: leaning(cells) for position, cells in columns.items()}
    except ValueError:  # It has no dictionary of this language.
        return {}
    first = next((position for position in columns if leanings[position] > 0), None)
    second = next((position for position in columns if leanings[position] < 0), None)
    if len(columns) == 2 and len(set(leanings.values())) == 2:
        second, first = sorted(columns, key=leanings.__getitem__)
    return {} if first is None or second is None else {pair[0]: first, pair[1]: second}
