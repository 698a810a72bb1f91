"""A survey is one SQLite file: its tasks, its two keys, its raters and their answers."""

import json
import random
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import EllipsisType
from typing import Self

from twinlex.errors import InputError, LimitError, TwinlexError
from twinlex.evaluation.ratings import RatedTables, Rating, check_choice, score_ratings
from twinlex.evaluation.tasks import Drawn, Task
from twinlex.storage import StrPath, atomic_file
from twinlex.web.access import new_key

MAX_RATERS = 1000
_SCHEMA = """
CREATE TABLE survey (title TEXT NOT NULL, notes TEXT NOT NULL, invitation TEXT NOT NULL, organiser TEXT NOT NULL);
CREATE TABLE tasks (id TEXT PRIMARY KEY, task TEXT NOT NULL);
CREATE TABLE raters (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
CREATE TABLE answers (
    rater INTEGER NOT NULL REFERENCES raters, task TEXT NOT NULL REFERENCES tasks, chosen TEXT NOT NULL,
    answered TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (rater, task)
);
"""
# Made at the first exclusion, so that older surveys need no migration.
_EXCLUSIONS = "CREATE TABLE IF NOT EXISTS exclusions (rater INTEGER PRIMARY KEY REFERENCES raters)"


class ConflictError(TwinlexError):
    """The rater has answered this task in another window."""


@dataclass(frozen=True)
class Rater:
    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.number}: {self.name}" if self.name else str(self.number)


class Survey:
    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            raise InputError(f"There is no survey at {path}. Make one with: twinlex survey --out {path}")
        try:
            with self._database() as database:
                title, notes, invitation, organiser = database.execute("SELECT * FROM survey").fetchone()
                stored = database.execute("SELECT task FROM tasks ORDER BY rowid").fetchall()
            self.tasks = [Task.from_json(json.loads(task)) for (task,) in stored]
        except (TwinlexError, ValueError, TypeError, KeyError) as error:
            raise InputError(f"{path} is not a twinlex survey, or is damaged.") from error
        self.asked = [task for task in self.tasks if task.choices]
        """The tasks that raters get. The others have nothing to choose, and count as misses."""
        self.title: str = title
        self.notes: list[str] = json.loads(notes)
        self.invitation: str = invitation
        """The key that lets somebody join as a rater."""
        self.organiser: str = organiser
        """The key to the results."""

    @classmethod
    def create(cls, path: StrPath, drawn: Drawn, title: str = "") -> Self:
        refuse_existing(path)
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(_SCHEMA)
            with database:
                settings = title, json.dumps(drawn.notes), new_key(), new_key()
                database.execute("INSERT INTO survey VALUES (?,?,?,?)", settings)
                tasks = ((task.id, json.dumps(task.to_json())) for task in drawn.tasks)
                database.executemany("INSERT INTO tasks VALUES (?,?)", tasks)
            with atomic_file(path) as file:
                Path(file.name).chmod(0o600)  # It holds the right answers and the organiser's key.
                file.write(database.serialize())
        return cls(path)

    def join(self, name: str) -> str:
        """Add a rater, and return the key with which they answer and resume."""
        key = new_key()
        with self._database() as database:
            added = database.execute("INSERT INTO raters (key, name) VALUES (?,?)", (key, name))
            if (added.lastrowid or 0) > MAX_RATERS:
                raise LimitError(f"This survey is full: it has {MAX_RATERS:,} raters.")
        return key

    def rater(self, key: str) -> Rater | None:
        with self._database() as database:
            found = database.execute("SELECT number, name FROM raters WHERE key = ?", (key,)).fetchone()
        return Rater(*found) if found else None

    def raters(self) -> dict[Rater, bool]:
        """Everybody who joined, and whether the organiser has excluded them."""
        with self._database() as database:
            begun = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'exclusions'").fetchone()
            excluded = {number for (number,) in database.execute("SELECT rater FROM exclusions")} if begun else set()
            rows = database.execute("SELECT number, name FROM raters ORDER BY number").fetchall()
        return {Rater(number, name): number in excluded for number, name in rows}

    def exclude(self, number: int, excluded: bool = True) -> None:
        """Leave a rater out of the results, or count them again. Their answers stay."""
        if not any(rater.number == number for rater in self.raters()):
            raise InputError(f"This survey has no rater {number}.")
        change = "INSERT OR IGNORE INTO exclusions VALUES (?)" if excluded else "DELETE FROM exclusions WHERE rater = ?"
        with self._database() as database:
            database.execute(_EXCLUSIONS)
            database.execute(change, (number,))

    def sheet(self, rater: Rater) -> list[tuple[Task, list[int] | None]]:
        """The tasks as this rater sees them, each with the options that they have chosen so far."""
        with self._database() as database:
            answers = dict(database.execute("SELECT task, chosen FROM answers WHERE rater = ?", (rater.number,)))
        sheet = []
        for task in self._sequence(rater):
            order = self._option_order(rater, task)
            shown = replace(task, options=tuple(task.options[place] for place in order), ranks=())
            chosen = sorted(map(order.index, json.loads(answers[task.id]))) if task.id in answers else None
            sheet.append((shown, chosen))
        return sheet

    def answer(
        self, rater: Rater, position: int, chosen: Sequence[int], replaces: Sequence[int] | EllipsisType | None = ...
    ) -> None:
        """Store an answer for good. Positions count from 0 on the rater's own sheet.

        `replaces` is the earlier answer as the rater saw it, or None if they saw none. Any other is kept.
        """
        if not 0 <= position < len(self.asked):
            raise InputError(f"This survey has tasks 0 to {len(self.asked) - 1}.")
        task = self._sequence(rater)[position]
        order = self._option_order(rater, task)

        def as_stored(places: Sequence[int]) -> str:
            check_choice(task, places)
            return json.dumps(sorted({order[place] for place in places}))

        new = as_stored(chosen)
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            old = database.execute("SELECT chosen FROM answers WHERE (rater, task) = (?,?)", (rater.number, task.id))
            differing = {stored for (stored,) in old} - {new}  # A save that is sent again is no conflict.
            if differing and replaces is not ... and (replaces is None or as_stored(replaces) not in differing):
                raise ConflictError("This task was answered in another window, and that answer is kept.")
            row = rater.number, task.id, new
            database.execute("INSERT OR REPLACE INTO answers (rater, task, chosen) VALUES (?,?,?)", row)

    def ratings(self) -> list[Rating]:
        with self._database() as database:
            rows = database.execute(
                "SELECT number, name, task, chosen FROM answers JOIN raters ON rater = number ORDER BY number, answered"
            ).fetchall()
        return [Rating(str(Rater(*rater)), task, tuple(json.loads(chosen))) for *rater, task, chosen in rows]

    def results(self) -> RatedTables:
        excluded = {str(rater) for rater, out in self.raters().items() if out}
        return score_ratings(self.tasks, (rating for rating in self.ratings() if rating.rater not in excluded))

    def _sequence(self, rater: Rater) -> list[Task]:
        """The intruder tasks and then the translation tasks, each in an order of this rater's own."""
        shuffled = self._random(rater).sample(self.tasks, len(self.tasks))
        return sorted((task for task in shuffled if task.choices), key=lambda task: task.kind)

    def _option_order(self, rater: Rater, task: Task) -> list[int]:
        return self._random(rater, task.id).sample(range(len(task.options)), len(task.options))

    def _random(self, rater: Rater, purpose: str = "") -> random.Random:
        """Seeded with a secret, so that a rater cannot undo the shuffle."""
        return random.Random(f"{self.organiser} {rater.number} {purpose}")

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            address = f"{self.path.resolve().as_uri()}?mode=rw"  # A file that has gone must not come back empty.
            with closing(sqlite3.connect(address, timeout=30, uri=True)) as database, database:
                yield database
        except sqlite3.DatabaseError as error:
            raise TwinlexError(f"Cannot use the survey {self.path}: {error}.") from error


def refuse_existing(path: StrPath) -> None:
    if Path(path).exists():
        raise InputError(f"{path} exists and may hold raters' answers. Name a new file for the survey.")
