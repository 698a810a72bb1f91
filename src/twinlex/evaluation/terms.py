"""Test terms and their accepted translations."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path
from typing import Self

from twinlex.errors import InputError
from twinlex.evaluation.lists import Row, filled_rows, fold, language_of, named_languages
from twinlex.evaluation.neighbourhood import average_count
from twinlex.glossary import Glossary
from twinlex.lang.codes import language_code, language_name
from twinlex.storage import StrPath
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

WORD = "word"
SAME = "same"

_COLUMNS = {"language", "term", "kind", "count", "translations"}
_SYNONYMS = {
    "lang": "language",
    "source": "term",
    "word": "term",
    "translation": "translations",
    "target": "translations",
}
_LANGUAGES = {"german": "de", "deutsch": "de", "english": "en", "englisch": "en"}


@dataclass(frozen=True)
class Question:
    term: str
    language: str
    """Empty until `TermList.resolved` has found it, if the file does not say."""
    accepted: tuple[str, ...]
    kind: str
    count: int | None = None

    @property
    def identity(self) -> tuple[str, str]:
        """Unlike `fold`, it keeps "Maße" and "Masse" apart."""
        return self.language, TextRules.fold(self.term)


@dataclass(frozen=True)
class TermList:
    name: str
    questions: tuple[Question, ...]
    average_count: float | None = None
    """With this and the questions' own counts, every model's figures are split alike."""

    def counted(self, vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> Self:
        """A resolved list with the counts of these vocabularies, in place of any others."""
        questions = []
        for question in self.questions:
            row = (vocabulary := vocabularies[question.language]).find(question.term, rules)
            questions.append(replace(question, count=0 if row is None else int(vocabulary.counts[row])))
        return replace(self, questions=tuple(questions), average_count=average_count(vocabularies))

    def resolved(self, vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> Self:
        """The list with every term's language known, and known to the vocabularies."""
        if foreign := {question.language for question in self.questions} - {"", *vocabularies}:
            raise InputError(
                f"{self.name} has terms in {min(foreign)}, but the model has {' and '.join(vocabularies)}."
            )
        if self.questions[0].language:
            return self
        language = language_of((question.term for question in self.questions), vocabularies, rules)
        if language is None:
            hints = " or ".join(f"{code}={self.name}" for code in vocabularies)
            raise InputError(f"Cannot tell the language of the first column of {self.name}. Name it: {hints}")
        return replace(self, questions=tuple(replace(question, language=language) for question in self.questions))


def read_terms(source: StrPath | TermList) -> TermList:
    """A table with the columns language, term and translations (kind and count are optional), or a dictionary of two
    columns. "de=FILE" names the language of the terms."""
    if isinstance(source, TermList):
        return source
    named, path = named_languages(source)
    rows, language = filled_rows(path), named[0] if named else ""
    for place, row in enumerate(rows):
        # A column's own name wins over a synonym: "source" beside "term" says where the term is from.
        names = [cell.lower() for cell in row]
        columns = {_SYNONYMS[name]: names.index(name) for name in names if name in _SYNONYMS}
        columns |= {name: names.index(name) for name in names if name in _COLUMNS}
        if {"term", "translations"} <= columns.keys():
            entries = [_entry(path, cells, columns, language) for cells in rows[place + 1 :] if cells != row]
            break
    else:
        entries = _dictionary(path, rows, language)
    if not entries:
        raise InputError(f"{path} holds no terms with translations.")
    return TermList(str(path), _merged(entries))


def glossary_questions(glossary: Glossary) -> tuple[Question, ...]:
    """Every pair, asked in both directions."""
    first, second = glossary.languages
    sides = [(left, first, right) for left, right in glossary.pairs]
    sides += [(right, second, left) for left, right in glossary.pairs]
    return _merged(Question(term, language, (translation,), "") for term, language, translation in sides)


def _entry(path: Path, row: Row, columns: Mapping[str, int], language: str) -> Question:
    cells = {name: row[column] for name, column in columns.items() if column < len(row)}
    accepted = tuple(filter(None, map(str.strip, cells.get("translations", "").split("|"))))
    try:
        if not cells.get("term") or not accepted:
            raise InputError("It needs a term and a translation.")
        if "language" in cells:
            language = _LANGUAGES.get(cells["language"].lower()) or language_code(cells["language"])
        return Question(cells["term"], language, accepted, cells.get("kind", "").lower(), _count(cells.get("count")))
    except InputError as error:
        raise InputError(f'{path}, row "{", ".join(filter(None, row))}": {error}') from None


def _count(cell: str | None) -> int | None:
    """A count is whole, so a point or comma before three digits can only group thousands."""
    if not cell:
        return None
    ungrouped = re.sub(r"[., '](?=\d{3}(?:[., ']|$))", "", cell).replace(",", ".")
    if not re.fullmatch(r"\d{1,15}(\.\d+)?(e\+?0?\d)?", ungrouped, re.IGNORECASE) or float(ungrouped) % 1 > 1e-6:
        raise InputError(f"The count {cell!r} is not a whole number.")
    return round(float(ungrouped))


def _dictionary(path: Path, rows: Sequence[Row], language: str) -> list[Question]:
    # Whatever stands above the first row of two cells is a title.
    rows = list(dropwhile(lambda row: sum(map(bool, row)) < 2, rows))
    if not rows:
        raise InputError(f'{path} needs two columns, or a header with "language", "term" and "translations".')
    codes = [_LANGUAGES.get(cell.lower(), cell.lower()) for cell in rows[0]]
    named = [code for code in dict.fromkeys(codes) if language_name(code) != code or (code and code == language)]
    if len(named) == 2:
        source, target = sorted(named, key=lambda code: code != language)
        columns = {"term": codes.index(source), "translations": codes.index(target)}
        return [_entry(path, row, columns, language or source) for row in rows[1:] if row != rows[0]]
    if wide := next((row for row in rows if any(row[2:])), None):
        raise InputError(
            f'{path}, row "{", ".join(filter(None, wide))}": It has over two fields. '
            "Put a tab between the two sides, or name their columns in a header: de, en."
        )
    return [_entry(path, row, {"term": 0, "translations": 1}, language) for row in rows]


def _merged(entries: Iterable[Question]) -> tuple[Question, ...]:
    """One question for each term, however many rows list its translations."""
    merged: dict[tuple[str, str], Question] = {}
    for entry in entries:
        first = merged.get(entry.identity, entry)
        merged[entry.identity] = replace(first, accepted=tuple(dict.fromkeys((*first.accepted, *entry.accepted))))
    return tuple(
        one if one.kind else replace(one, kind=SAME if fold(one.term) in map(fold, one.accepted) else WORD)
        for one in merged.values()
    )
