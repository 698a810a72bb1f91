"""Translations that a user accepted or rejected, kept in SQLite for each model."""

import os
import sqlite3
import threading
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs
import xxhash

from twinlex.errors import TwinlexError
from twinlex.glossary.pairs import Glossary
from twinlex.storage import StrPath, atomic_file
from twinlex.text import TextRules

FILE_NAME = "decisions.sqlite"
_PACKAGE = Path(__file__).resolve().parent.parent
_ONE_AT_A_TIME = threading.Lock()
_SCHEMA = """
CREATE TABLE IF NOT EXISTS decisions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    language_a TEXT NOT NULL, term_a TEXT NOT NULL, key_a TEXT NOT NULL,
    language_b TEXT NOT NULL, term_b TEXT NOT NULL, key_b TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    decided TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (language_a, key_a, language_b, key_b)
)"""
_SELECT = "SELECT language_a, term_a, language_b, term_b, accepted, decided FROM decisions ORDER BY number"
_DELETE = "DELETE FROM decisions WHERE (language_a, key_a, language_b, key_b) = (?,?,?,?)"
_INSERT = """
INSERT OR IGNORE INTO decisions (language_a, key_a, language_b, key_b, term_a, term_b, accepted, decided)
VALUES (?,?,?,?,?,?,?, coalesce(?, CURRENT_TIMESTAMP))"""
_CHANGE_COUNTER = slice(24, 28)
"""Where SQLite counts a file's transactions."""


@dataclass(frozen=True, slots=True)
class Decision:
    terms: dict[str, str]
    """The pair, by language."""
    accepted: bool


class Decisions:
    """The decisions about one model. Threads and processes may share them, and no file appears before the first.

    They lie beside the model's manifest, or in the user's data folder if the model is bundled or read-only.
    """

    def __init__(self, model_folder: StrPath) -> None:
        folder = Path(model_folder).resolve()
        self._bundled = folder.is_relative_to(_PACKAGE)
        # The bundled model's decisions outlive an upgrade or a new environment, which change its path.
        name = "bundled" if self._bundled else xxhash.xxh3_64_hexdigest(os.fsencode(folder))
        self._beside = folder / FILE_NAME
        self._personal = platformdirs.user_data_path("twinlex", appauthor=False) / "decisions" / f"{name}.sqlite"
        self._places = str(self._personal), str(self._beside)

    @property
    def path(self) -> Path:
        return self._personal if self._personal.exists() else self._beside

    def read(self, languages: tuple[str, str] | None = None) -> list[Decision]:
        """The decisions, the latest last: all, or those of two `languages`."""
        decisions = [Decision({a: left, b: right}, bool(accepted)) for a, left, b, right, accepted, _ in self._rows()]
        return [decision for decision in decisions if not languages or decision.terms.keys() == set(languages)]

    def revision(self) -> Hashable:
        """Differs whenever the decisions do, whoever changed them. It is asked before every answer."""
        for path in self._places:
            if os.access(path, os.F_OK):
                # Closing a file drops this process's locks on it, so no transaction of ours may be open.
                with _ONE_AT_A_TIME, open(path, "rb", buffering=0) as file:  # noqa: PTH123
                    return path, os.fstat(file.fileno()).st_mtime_ns, file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]
        return ()

    def record(self, terms: Mapping[str, str], accepted: bool | None) -> None:
        """Accept or reject a pair, in any letter case, or with None take the decision back."""
        self.record_many([(terms, accepted)])

    def record_many(self, changes: Sequence[tuple[Mapping[str, str], bool | None]]) -> None:
        with _database(self._writable()) as database:
            database.execute(_SCHEMA)
            for terms, accepted in changes:
                database.execute(_DELETE, _columns(terms)[:4])
                if accepted is not None:
                    database.execute(_INSERT, (*_columns(terms), accepted, None))

    def adopt(self, other: "Decisions") -> None:
        """Take over the other's decisions about pairs that have none here. Each comes once, and can be taken back."""
        if other.path != self.path and (rows := other._rows()):
            with _database(self._writable()) as database:
                database.execute(_SCHEMA)
                database.execute("CREATE TABLE IF NOT EXISTS adopted (decision TEXT PRIMARY KEY)")
                for a, left, b, right, *rest in rows:
                    values = (*_columns({a: left, b: right}), *rest)
                    digest = xxhash.xxh3_128_hexdigest(repr(values).encode())
                    if database.execute("INSERT OR IGNORE INTO adopted VALUES (?)", [digest]).rowcount:
                        database.execute(_INSERT, values)

    def glossary(self, languages: tuple[str, str]) -> Glossary:
        first, second = languages
        decisions = self.read(languages)
        accepted, rejected = (
            tuple((one.terms[first], one.terms[second]) for one in decisions if one.accepted == verdict)
            for verdict in (True, False)
        )
        return Glossary(languages, accepted, rejected)

    def _rows(self) -> list[Any]:
        if not (path := self.path).exists():
            return []
        with _database(path) as database:
            begun = database.execute("SELECT 1 FROM sqlite_master").fetchone()  # The first writer may be at work.
            return database.execute(_SELECT).fetchall() if begun else []

    def _writable(self) -> Path:
        needed = [self._beside.parent, self._beside] if self._beside.exists() else [self._beside.parent]
        read_only = self._bundled or not all(os.access(path, os.W_OK) for path in needed)
        if read_only and not self._personal.exists():
            self._personal.parent.mkdir(parents=True, exist_ok=True)
            if self._beside.exists():  # Carry on from the decisions that came with the model.
                with atomic_file(self._personal) as copy:
                    copy.write(self._beside.read_bytes())
            return self._personal
        return self.path


def _columns(terms: Mapping[str, str]) -> tuple[str, ...]:
    (a, left), (b, right) = ((language, " ".join(term.split())) for language, term in sorted(terms.items()))
    return a, _spelling(left), b, _spelling(right), left, right


def _spelling(term: str) -> str:
    """Terms that differ only in letter case or spacing are one term to a decision."""
    return " ".join(TextRules.fold(term).split())


@contextmanager
def _database(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection whose changes are committed when the block ends without an error."""
    try:
        with _ONE_AT_A_TIME, closing(sqlite3.connect(path, timeout=30)) as database, database:
            yield database
    except sqlite3.DatabaseError as error:
        raise TwinlexError(f"Cannot use the decisions in {path}: {error}.") from error
