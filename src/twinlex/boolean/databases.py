"""Each database's syntax, fields and limits. docs/queries.md names the source of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from twinlex.errors import InputError

# Engines disagree on how to escape these, and none searches for punctuation, so they become spaces.
_UNQUOTABLE = re.compile(r'[\s\x00-\x1f\x7f-\x9f"\\„“”‟«»＂*?]+')
# Braces, $, #, ! and slashes mean something even between quotation marks.
_PUNCTUATION = re.compile(r"(?:[^\w+.,-]|_|(?<!\d)[.,]|[.,](?!\d))+")
_DEPATISNET_OPERATORS = frozenset({"and", "or", "not", "und", "oder", "nicht"})


def quoted(pattern: str) -> str:
    """One truncated word stands bare, since not every engine sees a wildcard between quotation marks."""
    return pattern if pattern.endswith("*") and pattern[:-1].isalnum() else f'"{pattern}"'


def adjacent_words(pattern: str) -> str:
    """DEPATISnet knows words alone, and (W) between those that follow each other."""
    words = re.findall(r"[^\W_]+\??", pattern.replace("*", "?"))
    joined = "(W)".join(f'"{word}"' if word.lower() in _DEPATISNET_OPERATORS else word for word in words)
    return f"({joined})" if len(words) > 1 else joined


@dataclass(frozen=True)
class Database:
    name: str
    title: str
    form: str | None = None
    """Which of its search forms takes the query."""

    spell: Callable[[str], str] = quoted
    """Writes a word or phrase, in which a star stands for any ending."""
    unsearchable: re.Pattern[str] = _PUNCTUATION
    endings: Literal["truncate", "list", "leave"] = "truncate"
    """How inflected forms are found. "leave" is for a database that stems."""
    wildcards_in_phrases: bool = True
    repeats_truncated: bool = False
    """Give a truncated word whole too, since an index may hold stems that are shorter than it."""

    field: Callable[[str], str] = lambda _: ""
    """What stands before a term of this language."""
    groups_by_field: bool = False
    """Name each field once, before brackets."""
    block: str | None = None
    """What surrounds a block, if more than brackets."""
    conjunction: str = " AND "
    negation: str = " NOT "
    negates_each_term: bool = False
    brackets_before_negation: bool = False

    most_terms: int | None = None
    most_in_field: int | None = None
    most_in_block: int | None = None
    most_wildcards: int | None = None


DATABASES = {
    database.name: database
    for database in (
        Database(
            "plain",
            "Any database",
            unsearchable=_UNQUOTABLE,
            endings="leave",
            wildcards_in_phrases=False,
            brackets_before_negation=True,
        ),
        Database("scopus", "Scopus", "Advanced search", block="TITLE-ABS-KEY({})", negation=" AND NOT "),
        Database("wos", "Web of Science", "Advanced search", block="TS=({})", most_terms=50),
        Database(
            "ieee",
            "IEEE Xplore",
            "Command search",
            field=lambda _: '"All Metadata":',
            brackets_before_negation=True,
            most_in_block=25,
            most_wildcards=5,
        ),
        Database(
            "espacenet",
            "Espacenet",
            "Smart search",
            field=lambda language: "ta=" if language == "en" else "claims=",  # Its abstracts are English.
            most_terms=20,
            most_in_field=10,
        ),
        Database(
            "patentscope",
            "PATENTSCOPE",
            "Advanced search",
            endings="leave",
            wildcards_in_phrases=False,
            field=lambda language: f"{language.upper()}_ALLTXT:",
            groups_by_field=True,
            negation=" ANDNOT ",
            brackets_before_negation=True,
            most_wildcards=3,
        ),
        Database("depatisnet", "DEPATISnet", "Expert search", spell=adjacent_words, block="BI=({})"),
        Database(
            "google-patents",
            "Google Patents",
            endings="list",
            wildcards_in_phrases=False,
            conjunction=" ",
            negation=" -",
            negates_each_term=True,
        ),
        Database(
            "lucene",
            "Lucene, Solr, Elasticsearch",
            unsearchable=_UNQUOTABLE,
            wildcards_in_phrases=False,
            repeats_truncated=True,
            negation=" AND NOT ",
        ),
    )
}


def find_database(name: str) -> Database:
    if (database := DATABASES.get(name.lower())) is None:
        raise InputError(f"There is no syntax for {name[:40]!r}. Choose from {', '.join(DATABASES)}.")
    return database
