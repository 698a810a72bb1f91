"""What term lists and similarity ratings have in common: two columns of words, whose languages may go unnamed."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from twinlex.errors import InputError
from twinlex.storage import StrPath
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

Row = list[str]

_NAMED = re.compile(r"([a-z]{2})(?:-([a-z]{2}))?=(.+)", re.DOTALL)
_CLEAR_MAJORITY = 0.7


def named_languages(source: StrPath) -> tuple[tuple[str, ...], Path]:
    """The languages and the file in "de=FILE" or "en-de=FILE"."""
    if isinstance(source, str) and not Path(source).exists() and (named := _NAMED.fullmatch(source)):
        return tuple(filter(None, named.groups()[:2])), Path(named[3]).expanduser()
    return (), Path(source)


def filled_rows(path: Path) -> list[Row]:
    """The rows that hold anything, without the columns that never do. A file of one column is split at spaces."""
    from twinlex.sources.tables import read_rows

    rows = [[" ".join(cell.split()) for cell in row] for row in read_rows(path)]
    if not rows:
        raise InputError(f"{path} is empty.")
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    rows = [[row[column] for column in used] for row in rows]
    return [row[0].split() for row in rows] if len(used) == 1 else rows


def language_of(words: Iterable[str], vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> str | None:
    """The language in which clearly most of the words are the more frequent, if there is one."""
    votes = dict.fromkeys(vocabularies, 0)
    for word in set(words):
        rows = {language: vocabulary.find(word, rules) for language, vocabulary in vocabularies.items()}
        if known := {language: row for language, row in rows.items() if row is not None}:
            votes[min(known, key=known.__getitem__)] += 1
    leader = max(votes, key=votes.__getitem__)
    return leader if votes[leader] > _CLEAR_MAJORITY * sum(votes.values()) else None


def fold(term: str) -> str:
    """Letter case and hyphens never decide whether an answer is right."""
    return " ".join(TextRules.fold(term).casefold().replace("-", " ").split())
