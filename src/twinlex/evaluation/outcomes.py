"""Test terms, put to a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinlex.answers import Result, Term
from twinlex.evaluation.lists import fold
from twinlex.evaluation.neighbourhood import count_of, nearest_terms, row_of
from twinlex.evaluation.tasks import CUTS
from twinlex.evaluation.terms import Question
from twinlex.model import Model
from twinlex.query.translation import Retrieval

RANKINGS = {
    "default": "the model's own ranking",
    "cosine": "cosine",
    "csls": "CSLS",
    "mixed": "cosine among both languages, as in the study",
}
BATCH = 2000
_RETRIEVALS: dict[str, Retrieval] = {"cosine": "cosine", "csls": "csls"}


@dataclass(frozen=True)
class Outcome:
    question: Question
    answers: tuple[Result, ...]
    right: tuple[bool, ...]
    covered: bool
    """The model could have been right: it answered, and it knows an accepted translation."""
    count: int

    @property
    def rank(self) -> float:
        """The place of the first right answer, from 1, or infinity."""
        return self.right.index(True) + 1 if any(self.right) else float("inf")


def usual_rankings(model: Model) -> tuple[str, ...]:
    """The one that `translate` answers by comes first."""
    return ("default", "cosine", "csls") if model.ranker else ("cosine", "csls")


def ask(model: Model, questions: Sequence[Question], ranking: str) -> list[Outcome]:
    """The outcomes, a language at a time. The glossary's own pairs get no precedence."""
    outcomes = []
    for source, target in (model.languages, model.languages[::-1]):
        asked = [question for question in questions if question.language == source]
        terms = [question.term for question in asked]
        for question, answers in zip(asked, _answers(model, terms, source, ranking), strict=True):
            accepted = set(map(fold, question.accepted))
            right = tuple(answer.language == target and fold(answer.term) in accepted for answer in answers)
            known = any(right) or any(row_of(model, Term(text, target)) is not None for text in question.accepted)
            count = count_of(model, Term(question.term, source)) if question.count is None else question.count
            outcomes.append(Outcome(question, answers, right, bool(answers) and known, count))
    return outcomes


def _answers(model: Model, terms: Sequence[str], source: str, ranking: str) -> Iterator[tuple[Result, ...]]:
    k, retrieval = max(CUTS), _RETRIEVALS.get(ranking)
    for start in range(0, len(terms), BATCH):
        batch = terms[start : start + BATCH]
        if ranking == "mixed":
            for neighbours in nearest_terms(model, [Term(term, source) for term in batch], k):
                yield tuple(Result(neighbour.text, neighbour.language, 0.0, 0) for neighbour in neighbours)
        else:
            for answer in model.translate_many(batch, source=source, k=k, retrieval=retrieval, use_glossary=False):
                yield answer.results
