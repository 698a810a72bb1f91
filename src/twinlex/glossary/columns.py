"""Which columns of a table hold the terms, and in which languages."""

import logging
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median

from twinlex.glossary import fields
from twinlex.lang.codes import language_name
from twinlex.sources.detect import FIRST_CLASS, identify
from twinlex.sources.faults import Unreadable
from twinlex.sources.names import mentioned_languages, named_language
from twinlex.sources.tables import ROWS_ABOVE_HEADER, Row

log = logging.getLogger("twinlex")

Languages = tuple[str, str]

SAMPLE_ROWS = 500
AMPLE_CHARACTERS = 300
"""Of a column, before a detector is believed that it is in a language which nobody asked for."""

_ABOUT_TERMS = re.compile(
    r"defini|\bdef\b|erkl|erläut|beschreib|descri|comment|kommentar|anmerk|bemerk|\bnot[ei]|hinweis|beispiel|example"
    r"|[kc]ontext|genus|gender|wortart|speech|quelle|origin\b|status|count|anzahl|frequen|häufig|score|\bid\b|abk|abbr|plural"
)
_COUNTERS = ("id", "no", "nr", "pos")
# Words that leave a column one of terms: "Synonym 2 (DE)", "English_United_States".
_BESIDE_LANGUAGE = re.compile(
    r"\w\w|synonyme?s?|variante?[ns]?|variations?|alternativ\w*|preferred|admitted|vorzugsbenennung|duplicated"
    r"|united|states|kingdom|usa|british|american|australia|canada|germany|austria|switzerland"
    r"|deutschland|österreich|schweiz|vereinigte\w?|staaten|königreich"
)
_LANGUAGE_LABEL = re.compile(r"[^\W\d_]{2,14}(?:[-_][A-Za-z]{2,4})?")
_COMMENT = re.compile(r"(?:#+|//|%) \S|#[^\W\d]|##")


@dataclass
class Columns:
    first_row: int
    header: list[str] = field(default_factory=list)
    languages: dict[int, str] = field(default_factory=dict)
    """For each column of terms, its language."""
    language_columns: dict[int, int] = field(default_factory=dict)
    """Or else the column that names its language, row by row."""
    proposed: int | None = None
    """In a list of terms to review: the column that keeps twinlex's own translation."""
    concept: int | None = None
    """In a table with a row for each term: the column whose value the rows of one concept share."""


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row.cells[0]))


def header_language(cell: str) -> str | None:
    """The one language that a header mentions."""
    if len(cell) > 60 or fields.plain(cell) in _COUNTERS:
        return None
    if mentioned := mentioned_languages(cell.replace("(UK)", "")) or mentioned_languages(cell):  # Not Ukrainian.
        return mentioned.pop() if len(mentioned) == 1 else None
    return named_language(cell)


def by_names(rows: list[Row], wanted: Languages | None) -> Columns | None:
    """If the table names its languages: in its header, or on every row."""
    return (
        _terms_to_review(rows)
        or _row_for_each_term(rows)
        or _languages_on_each_row(rows)
        or _by_header(rows, wanted or FIRST_CLASS)
    )


def by_language(rows: list[Row], wanted: Languages | None, name: object) -> Columns:
    """By what the columns hold."""
    start = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1 and not is_comment(row)), 0)
    names = list(map(fields.plain, rows[start].cells))
    labelled = [at for at, name in enumerate(names) if name in fields.TERM or name in (wanted or FIRST_CLASS)]
    notes = [at for at, name in enumerate(names) if _ABOUT_TERMS.search(name) and at not in labelled]
    named = any(" " not in name and header_language(name) in (wanted or FIRST_CLASS) for name in names)
    header = rows[start].cells if named or len(labelled) > 1 or (labelled and notes and len(names) > 2) else []
    start += bool(header)
    columns = {at: cells for at, cells in _term_columns(rows[start:]).items() if not (header and at in notes)}
    if len(labelled) == 2 and columns.keys() >= set(labelled):
        columns = {position: columns[position] for position in labelled}
    if len(columns) < 2:
        raise Unreadable("no pairs", "found no two columns of terms. Separate them with tabs, semicolons or commas.")
    pair = wanted or FIRST_CLASS
    verdicts = {position: identify(" ".join(cells)) for position, cells in columns.items()}
    detected = {verdict.language: at for at, verdict in reversed(verdicts.items()) if verdict.sure and verdict.language}
    ample = all(len(" ".join(columns[position])) > AMPLE_CHARACTERS for position in detected.values())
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
    return Columns(start, header, dict(sorted((position, language) for language, position in found.items())))


def _terms_to_review(rows: list[Row]) -> Columns | None:
    """The sheet that `twinlex terms` writes."""
    for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        places = {fields.plain(cell): position for position, cell in enumerate(row.cells)}
        if places.keys() >= {fields.PROPOSED, *fields.REVIEWED, *fields.REVIEWED.values()}:
            languages = {places[term]: places[its] for term, its in fields.REVIEWED.items()}
            return Columns(at + 1, row.cells, language_columns=languages, proposed=places[fields.PROPOSED])
    return None


def _row_for_each_term(rows: list[Row]) -> Columns | None:
    """IATE's shape: a concept's number, a language and a term."""
    for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        names = [fields.plain(cell) for cell in row.cells]
        concept = next((names.index(name) for name in fields.CONCEPT if name in names), None)
        languages = [position for position, name in enumerate(names) if name in fields.LANGUAGE]
        terms = [position for position, name in enumerate(names) if name in fields.ONLY_TERM]
        if concept is not None and len(languages) == 1 and terms:
            return Columns(at + 1, row.cells, language_columns={terms[0]: languages[0]}, concept=concept)
    return None


def _languages_on_each_row(rows: list[Row]) -> Columns | None:
    """DeepL's shape: two terms and their two languages, with or without a header."""
    sample = rows[: ROWS_ABOVE_HEADER * 2]
    places = [_two_languages(row.cells) for row in sample]
    if not (counts := Counter(filter(None, places))):
        return None
    [(named, _)] = counts.most_common(1)
    start = next(at for at, row in enumerate(sample) if _names_languages(row, named))
    body = sample[start:]
    if sum(_names_languages(row, named) for row in body) <= 0.8 * len(body):
        return None
    header = rows[start - 1].cells if start and len(rows[start - 1].cells) > max(named) else []
    terms = [at for at, cell in enumerate(header) if fields.plain(cell) in fields.TERM and at not in named]
    if len(terms) < 2:
        worded = (at for row in body for at, cell in enumerate(row.cells) if any(map(str.isalpha, cell)))
        terms = sorted(set(worded) - set(named))
    return Columns(start, header, language_columns=dict(zip(terms, named, strict=False))) if len(terms) > 1 else None


def _two_languages(cells: list[str]) -> tuple[int, ...]:
    """The cells that name a known language and nothing else, if they are two, differ, and leave room for two terms."""
    places = tuple(at for at, cell in enumerate(cells) if _LANGUAGE_LABEL.fullmatch(cell) and mentioned_languages(cell))
    return places if len(cells) > 3 and len(places) == len({named_language(cells[at]) for at in places}) == 2 else ()


def _names_languages(row: Row, places: tuple[int, ...]) -> bool:
    cells = [row.cells[at] for at in places if at < len(row.cells)]
    return len(cells) == len(places) and all(_LANGUAGE_LABEL.fullmatch(cell) and named_language(cell) for cell in cells)


def _by_header(rows: list[Row], pair: Languages) -> Columns | None:
    for at, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        found = _language_columns(row.cells)
        below_a_list = any(len(above.cells) > 1 and not is_comment(above) for above in rows[:at])
        if below_a_list and not set(found.values()) >= set(pair):
            continue  # The pair "es", "it" in a list does not mean Spanish and Italian.
        if found:
            found |= _unnamed_column(row.cells, found, rows[at + 1 :], pair)
        if len(set(found.values())) > 1:
            return Columns(at + 1, row.cells, dict(sorted(found.items())))
    return None


def _language_columns(header: list[str]) -> dict[int, str]:
    """Of each language, the column with the shortest header, and those that hold its synonyms."""
    found: dict[int, str] = {}
    for position, cell in sorted(enumerate(header), key=lambda entry: len(entry[1])):
        name = fields.plain(cell)
        if not (language := header_language(cell)) or _ABOUT_TERMS.search(name) or fields.may_forbid(field_name(cell)):
            continue
        others = (word for word in name.split() if not mentioned_languages(word) and word not in fields.TERM)
        if language not in found.values() or all(map(_BESIDE_LANGUAGE.fullmatch, others)):
            found[position] = language
    return found


def field_name(cell: str) -> str:
    """A header without its language: "status" for "Status [de]"."""
    words = fields.plain(re.sub(r"(?<![A-Za-z])([A-Za-z]{2})[-_][A-Za-z]{2}(?![A-Za-z])", r"\1", cell)).split()
    return " ".join(word for word in words if not mentioned_languages(word))


def _unnamed_column(header: list[str], named: dict[int, str], body: list[Row], pair: Languages) -> dict[int, str]:
    """Lokalise and Transifex call the source language's column "term", and may leave its named column empty."""
    filled = {named[at] for row in body for at in named if at < len(row.cells) and row.cells[at]}
    missing = [language for language in pair if language not in filled]
    unnamed = [at for at, cell in enumerate(header) if fields.plain(cell) in fields.TERM]
    if not missing or not unnamed or (len(missing) == 2 and len(filled) > 1):
        return {}
    text = " ".join(_term_columns(body).get(unnamed[0], ()))
    verdict = identify(text)
    if verdict.sure and verdict.language and verdict.language not in filled and len(text) > AMPLE_CHARACTERS:
        return {unnamed[0]: verdict.language}
    return {unnamed[0]: missing[0]} if len(missing) == 1 else {}


def _term_columns(rows: list[Row]) -> dict[int, list[str]]:
    """A sample of each column that may hold terms, the likeliest first: filled, varied and short."""
    columns = defaultdict(list)
    for row in rows[:: max(1, len(rows) // SAMPLE_ROWS)]:
        for position, cell in enumerate(() if is_comment(row) else row.cells):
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
