"""Tasks as a spreadsheet for raters, and their answers read back."""

import json
import logging
import os
import re
import string
from collections.abc import Iterable, Sequence
from pathlib import Path

from twinlex.answers import Term
from twinlex.errors import InputError
from twinlex.evaluation.lists import fold
from twinlex.evaluation.ratings import RatedTables, Rating, check_choice, score_ratings
from twinlex.evaluation.tasks import Task
from twinlex.storage import StrPath, atomic_file
from twinlex.storage.spreadsheets import write_table

# Options have letters, because a spreadsheet turns "1,10" into a number and "1-3" into a date.
_LETTERS = string.ascii_uppercase
_QUESTIONS = {
    "intruder": "Which one does not belong? One letter",
    "translation": "Which translate it? Letters, or none",
}
_NONE = {"none", "no", "0", "0.0", "keine", "keins", "keiner", "nein", "-", "–", "—"}
_SHEET_TYPES = {".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt"}

log = logging.getLogger(__name__)


def write_sheet(tasks: Sequence[Task], path: StrPath) -> Path:
    """Write the blind sheet, and beside it the key, which raters must not see. Returns the key's path."""
    sheet, key = Path(path), Path(path).with_suffix(".key.json")
    for target in (sheet, key):
        if target.exists():
            raise InputError(
                f"{target} exists, and raters' answers may depend on it. Choose another name, or delete it."
            )
    width = max(len(task.options) for task in tasks)
    rows = [["task", "question", "word", "answer", *_LETTERS[:width]]]
    for task in sorted((task for task in tasks if task.choices), key=lambda task: task.kind):
        rows.append([task.id, _QUESTIONS[task.kind], _shown(task.query), "", *map(_shown, task.options)])
    write_table(rows, sheet)
    with atomic_file(key) as file:
        file.write(json.dumps({"tasks": [task.to_json() for task in tasks]}, ensure_ascii=False).encode())
    return key


def score_sheets(key: StrPath, sheets: StrPath | Iterable[StrPath]) -> RatedTables:
    """Each sheet holds one rater's answers. A folder stands for the sheets in it."""
    tasks = {task.id: task for task in _read_key(Path(key))}
    files = _sheet_files([sheets] if isinstance(sheets, str | os.PathLike) else sheets)
    distinct_names = len({file.stem for file in files}) == len(files)
    asked, ratings = sum(bool(task.choices) for task in tasks.values()), []
    for file in files:
        answers = _read_answers(file, tasks)
        if len(answers) < asked:
            log.warning(f"{file} answers {len(answers)} of {asked} tasks.")
        ratings += [Rating(file.stem if distinct_names else str(file), *answer) for answer in answers.items()]
    if not ratings:
        raise InputError('No sheet has anything in its "answer" column.')
    return score_ratings(tasks.values(), ratings)


def _shown(term: Term) -> str:
    return f"{term.text} ({term.language})"


def _read_key(path: Path) -> list[Task]:
    try:
        return [Task.from_json(stored) for stored in json.loads(path.read_bytes())["tasks"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is not the key of a rating sheet. That file's name ends in .key.json.") from None


def _sheet_files(sheets: Iterable[StrPath]) -> list[Path]:
    files = []
    for path in map(Path, sheets):
        inside = (file for file in path.glob("[!.~]*") if file.suffix.lower() in _SHEET_TYPES)
        files += sorted(inside) if path.is_dir() else [path]
    return list({file.resolve(): file for file in files}.values())


def _read_answers(path: Path, tasks: dict[str, Task]) -> dict[str, tuple[int, ...]]:
    from twinlex.sources.tables import read_rows

    rows = [[cell.strip().lower() for cell in row] for row in read_rows(path)]
    header = next((row for row in rows if "task" in row and "answer" in row), None)
    if header is None:
        raise InputError(f'{path} is not a rating sheet: it has no columns "task" and "answer".')
    answers: dict[str, tuple[int, ...]] = {}
    for row in rows[rows.index(header) :]:
        cells = dict(zip(header, row, strict=False))
        identity, answer = cells.get("task", ""), cells.get("answer", "")
        if row == header or answer in ("", "?"):
            continue
        try:
            if identity not in tasks:
                raise InputError("The key has no such task. Is it the key of another sheet?")
            chosen = _choice(tasks[identity], answer)
            if answers.setdefault(identity, chosen) != chosen:
                raise InputError("It is answered twice, differently.")
        except InputError as error:
            raise InputError(f'{path}, task "{identity}": {error}') from None
    return answers


def _choice(task: Task, answer: str) -> tuple[int, ...]:
    """Options named by their letters, or typed out."""
    if answer in _NONE:
        return ()
    letters = {letter.lower(): place for place, letter in enumerate(_LETTERS[: len(task.options)])}
    chosen: set[int] = set()
    for part in filter(None, map(fold, re.split(r"[,;/|+&]| and | und ", answer))):
        spelled = [place for place, one in enumerate(task.options) if part in (fold(one.text), fold(_shown(one)))]
        marks = re.sub(r"[ .)]", "", part)
        if len(spelled) == 1 and part not in letters:
            chosen.update(spelled)
        elif marks and not spelled[1:] and set(marks) <= letters.keys():
            chosen.update(letters[mark] for mark in marks)
        else:
            chosen.clear()
            break
    if not chosen:
        raise InputError(f'"{answer}" is no answer. Use the letters A to {_LETTERS[len(letters) - 1]}, or "none".')
    check_choice(task, tuple(chosen))
    return tuple(sorted(chosen))
