"""From raters' answers to the study's two tables."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from twinlex.errors import InputError
from twinlex.evaluation.statistics import Agreement, Share, agreement
from twinlex.evaluation.tasks import CUTS, Task

Table = dict[str, dict[int, Share]]
"""For each model and each k, the mean of the raters' own shares. Its interval is over queries."""

_Answers = Mapping[str, Mapping[str, tuple[int, ...]]]
"""By task and then by rater."""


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
    """Unanswered tasks are left out. Of a rater's answers to one task, the last counts.

    A translation task without an option of the other language is a miss, which takes no rater to tell.
    """
    by_id = {task.id: task for task in tasks}
    answers: dict[str, dict[str, tuple[int, ...]]] = defaultdict(dict)
    for rating in ratings:
        if rating.task not in by_id:
            raise InputError(f"{rating.rater} answered task {rating.task}, which is not among these tasks.")
        check_choice(by_id[rating.task], rating.chosen)
        if by_id[rating.task].choices:
            answers[rating.task][rating.rater] = rating.chosen

    cells: dict[tuple[str, str, int], list[Task]] = defaultdict(list)
    questions: dict[str, list[Sequence[Hashable]]] = {"intruder": [], "translation": []}
    for task in by_id.values():
        for k in (task.k,) if task.kind == "intruder" else CUTS:
            cells[task.kind, task.model, k].append(task)
        questions[task.kind].extend(_questions(task, list(answers[task.id].values())))

    tables: dict[str, Table] = {"intruder": {}, "translation": {}}
    for (kind, model, k), members in sorted(cells.items()):
        if any(answers[task.id] for task in members) or not any(task.choices for task in members):
            tables[kind].setdefault(model, {})[k] = _mean_over_raters(members, answers, k)
    agreements = {kind: agreement(asked) for kind, asked in questions.items()}
    raters = Counter(rater for given in answers.values() for rater in given)
    return RatedTables(tables["intruder"], tables["translation"], agreements, dict(sorted(raters.items())))


def _mean_over_raters(tasks: Sequence[Task], answers: _Answers, k: int) -> Share:
    """Each rater weighs the same, and their answers stand for all the tasks that were asked, however few they gave."""
    asked = [task for task in tasks if task.choices]
    given = Counter(rater for task in asked for rater in answers[task.id])
    outcomes, weights = [0.0] * (len(tasks) - len(asked)), [1.0] * (len(tasks) - len(asked))
    for task in asked:
        if choices := answers[task.id]:
            shares = [len(asked) / given[rater] / len(given) for rater in choices]
            outcomes.append(fmean([_is_hit(task, chosen, k) for chosen in choices.values()], shares))
            weights.append(sum(shares))
    return Share.of(outcomes, weights)


def _is_hit(task: Task, chosen: Sequence[int], k: int) -> bool:
    ranks = [task.ranks[place] for place in task.choices if place in chosen]
    return 0 in ranks if task.kind == "intruder" else any(rank <= k for rank in ranks)


def _questions(task: Task, choices: Sequence[tuple[int, ...]]) -> Iterator[Sequence[Hashable]]:
    """An intruder task is one question. A translation task asks yes or no of every option that can be right."""
    if task.kind == "intruder":
        yield [frozenset(chosen) for chosen in choices]
    else:
        yield from ([place in chosen for chosen in choices] for place in task.choices)
