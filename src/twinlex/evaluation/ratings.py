"""From raters' answers to the study's two tables."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from twinlex.errors import InputError
from twinlex.evaluation.statistics import Agreement, Share, agreement
from twinlex.evaluation.tasks import CUTS, Task

Table = dict[str, dict[int, Share]]
"""For each model and each k, the mean over raters. Its interval is over queries."""


@dataclass(frozen=True)
class Rating:
    rater: str
    task: str
    chosen: tuple[int, ...]
    """Positions in the task's options, from 0: the one intruder, or every translation. Empty for "none"."""


@dataclass(frozen=True)
class RatedTables:
    coherence: Table
    """The share of intruders found."""
    translation: Table
    """The share of queries with a translation among their k nearest."""
    agreement: dict[str, Agreement | None]
    """For "intruder" and for "translation" tasks. None until two raters have answered the same task."""
    raters: dict[str, int]
    """How many tasks each has answered."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def check_choice(task: Task, chosen: Sequence[int]) -> None:
    if not all(0 <= place < len(task.options) for place in chosen):
        raise InputError(f"Task {task.id} has only {len(task.options)} options.")
    if task.kind == "intruder" and len(set(chosen)) > 1:
        raise InputError(f"Task {task.id} has one intruder, but {len(set(chosen))} are marked.")


def score_ratings(tasks: Iterable[Task], ratings: Iterable[Rating]) -> RatedTables:
    """Unanswered tasks are left out. Of a rater's answers to one task, the last counts."""
    by_id = {task.id: task for task in tasks}
    answers: dict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
    for rating in ratings:
        if rating.task not in by_id:
            raise InputError(f"{rating.rater} answered task {rating.task}, which is not among these tasks.")
        check_choice(by_id[rating.task], rating.chosen)
        answers[rating.task][rating.rater] = rating.chosen

    outcomes: dict[tuple[str, str, int], list[float]] = defaultdict(list)
    questions: dict[str, list[Sequence[Hashable]]] = {"intruder": [], "translation": []}
    raters: dict[str, int] = defaultdict(int)
    for identity, given in answers.items():
        task, choices = by_id[identity], list(given.values())
        for k in (task.k,) if task.kind == "intruder" else CUTS:
            outcomes[task.kind, task.model, k].append(fmean(_is_hit(task, chosen, k) for chosen in choices))
        questions[task.kind].extend(_questions(task, choices))
        for rater in given:
            raters[rater] += 1

    tables: dict[str, Table] = {"intruder": {}, "translation": {}}
    for (kind, model, k), means in sorted(outcomes.items()):
        tables[kind].setdefault(model, {})[k] = Share.of(means)
    agreements = {kind: agreement(asked) for kind, asked in questions.items()}
    return RatedTables(tables["intruder"], tables["translation"], agreements, dict(sorted(raters.items())))


def _is_hit(task: Task, chosen: Sequence[int], k: int) -> bool:
    return any(task.ranks[place] == 0 if task.kind == "intruder" else task.ranks[place] <= k for place in chosen)


def _questions(task: Task, choices: Sequence[tuple[int, ...]]) -> Iterator[Sequence[Hashable]]:
    """An intruder task is one question. A translation task asks yes or no of every option."""
    if task.kind == "intruder":
        yield [frozenset(chosen) for chosen in choices]
    else:
        yield from ([place in chosen for chosen in choices] for place in range(len(task.options)))
