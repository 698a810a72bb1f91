"""A stand-in for raters on intruder tasks: other vectors pick the option that fits the rest least."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from twinlex.answers import Term
from twinlex.arrays import Floats
from twinlex.errors import InputError
from twinlex.evaluation.neighbourhood import vector_of
from twinlex.evaluation.ratings import Rating, Table, score_ratings
from twinlex.evaluation.tasks import Design, draw_tasks
from twinlex.glossary import Glossary
from twinlex.model import Model, load
from twinlex.storage import StrPath

SBERT = "sbert"
QUERIES = 200
"""For each size of task. A judge does not tire, so it gets more than the study's 30."""

Encode = Callable[[Sequence[Term]], Sequence[Floats | None]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AutomaticCoherence:
    judge: str
    found: Table
    """For each model and k, the share of intruders that the judge found."""
    skipped: int
    """Tasks with a word that the judge does not know."""
    notes: tuple[str, ...]
    automatic: bool = True


@dataclass(frozen=True)
class Judge:
    name: str
    encode: Encode
    model: Model | None = None

    def coherence(
        self, models: Mapping[str, Model], design: Design | None = None, glossary: Glossary | None = None
    ) -> AutomaticCoherence:
        for name, model in models.items():
            if self.model is not None and _same_vectors(self.model, model):
                raise InputError(f"The judge has the same word vectors as {name}, and would agree with itself.")
        drawn = draw_tasks(models, design or Design(QUERIES, translation_queries=0), glossary, same_intruders=True)
        tasks = [task for task in drawn.tasks if task.kind == "intruder"]
        terms = sorted({term for task in tasks for term in (task.query, *task.options)})
        known = {term: vector for term, vector in zip(terms, self.encode(terms), strict=True) if vector is not None}
        ratings = [
            Rating("automatic", task.id, (_odd_one_out(known[task.query], [known[term] for term in task.options]),))
            for task in tasks
            if known.keys() >= {task.query, *task.options}
        ]
        found = score_ratings(tasks, ratings).coherence
        return AutomaticCoherence(self.name, found, len(tasks) - len(ratings), (*drawn.notes, *self._doubts()))

    def _doubts(self) -> list[str]:
        if self.model is None or self.model.info.get("verdict", {}).get("worked", True):
            return []
        log.warning(doubt := "The judge's own alignment failed, so it cannot judge neighbours of the other language.")
        return [doubt]


def open_judge(judge: Judge | Model | StrPath, name: str | None = None) -> Judge:
    """Another model, or "sbert" for multilingual Sentence-BERT."""
    if isinstance(judge, Judge):
        return judge
    if judge == SBERT:
        from twinlex.search.sentence_model import sentence_model

        encoder = sentence_model()
        return Judge("Sentence-BERT", lambda terms: list(encoder.encode([term.text for term in terms])))
    model = judge if isinstance(judge, Model) else load(judge)
    return Judge(name or str(model.path or "another model"), lambda terms: [vector_of(model, t) for t in terms], model)


def _odd_one_out(query: Floats, options: Sequence[Floats]) -> int:
    return int(np.argmin(np.stack(options) @ (query + np.sum(options, axis=0))))


def _same_vectors(judge: Model, model: Model) -> bool:
    """Whether the two share a language's vectors, be it under different mappings. Equal losses betray one training."""
    for language in model.languages:
        ours, theirs = ((one.info.get("training", {}).get(language) or {}).get("losses") for one in (judge, model))
        if ours and ours == theirs:
            return True
        if np.array_equal(judge.space(language).matrix[:10], model.space(language).matrix[:10]):
            return True
    return False
