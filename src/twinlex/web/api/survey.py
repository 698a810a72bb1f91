"""The survey. Its invitation, each rater and its organiser have a key, which is sent as a bearer token."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, Field

from twinlex.answers import Term
from twinlex.evaluation.ratings import RatedTables
from twinlex.storage.spreadsheets import Cell
from twinlex.web.access import bearer, same_key
from twinlex.web.inputs import Body
from twinlex.web.replies import Csv
from twinlex.web.survey.store import ConflictError, Rater, Survey


class Invitation(BaseModel):
    title: str
    tasks: int


class Joining(Body):
    name: str = Field("", max_length=80)


class Joined(BaseModel):
    key: str


class Question(BaseModel):
    """All that a rater learns of a task: neither its model nor its right answer."""

    kind: Literal["intruder", "translation"]
    query: Term
    options: list[Term]
    chosen: list[int] | None


class Sheet(BaseModel):
    title: str
    questions: list[Question]


class Choice(Body):
    chosen: list[int] = Field(max_length=20, description="Positions among the options, from 0.")
    replaces: list[int] | None = Field(
        None, max_length=20, description="The answer that the rater saw, or null. Any other is kept, with a 409."
    )


class Exclusion(Body):
    excluded: bool


class Participant(BaseModel):
    number: int
    name: str
    answered: int
    excluded: bool


class Results(Invitation):
    unasked: int = Field(description="Translation tasks with no option of the other language. They count as misses.")
    invitation: str
    notes: list[str]
    tables: RatedTables
    raters: list[Participant]


def routes(survey: Survey) -> APIRouter:
    router = APIRouter(prefix="/survey", tags=["survey"])
    refusal = "This link is not valid for the survey. Ask its organiser for the right one."

    def invited(request: Request) -> None:
        if not same_key(bearer(request), survey.invitation):
            raise HTTPException(403, refusal)

    def organising(request: Request) -> None:
        if not same_key(bearer(request), survey.organiser):
            raise HTTPException(403, "The results are for the organiser only.")

    def rating(request: Request) -> Rater:
        if (rater := survey.rater(bearer(request))) is None:
            raise HTTPException(403, refusal)
        return rater

    @router.get("", dependencies=[Depends(invited)])
    def invitation() -> Invitation:
        return Invitation(title=survey.title, tasks=len(survey.asked))

    @router.post("/raters", status_code=201, dependencies=[Depends(invited)])
    def join(joining: Joining) -> Joined:
        return Joined(key=survey.join(joining.name.strip()))

    @router.get("/sheet")
    def sheet(rater: Annotated[Rater, Depends(rating)]) -> Sheet:
        """The rater's tasks in their own order, with their answers so far."""
        questions = [Question(**task.blind(), chosen=chosen) for task, chosen in survey.sheet(rater)]
        return Sheet(title=survey.title, questions=questions)

    @router.put("/sheet/{position}", status_code=204, responses={409: {"description": "A newer answer is stored."}})
    def answer(position: int, choice: Choice, rater: Annotated[Rater, Depends(rating)]) -> None:
        """Returns once the answer is on disk."""
        try:
            survey.answer(rater, position, **choice.model_dump(exclude_unset=True))
        except ConflictError as error:
            raise HTTPException(409, str(error)) from None

    @router.put("/results/raters/{number}", status_code=204, dependencies=[Depends(organising)])
    def exclude(number: int, exclusion: Exclusion) -> None:
        """Leave a rater out of the results, or count them again."""
        survey.exclude(number, exclusion.excluded)

    @router.get("/results", dependencies=[Depends(organising)])
    def results() -> Results:
        asked = {task.id for task in survey.asked}
        answered = Counter(rating.rater for rating in survey.ratings() if rating.task in asked)
        raters = [
            Participant(number=rater.number, name=rater.name, answered=answered[str(rater)], excluded=excluded)
            for rater, excluded in survey.raters().items()
        ]
        return Results(
            title=survey.title,
            tasks=len(asked),
            unasked=len(survey.tasks) - len(asked),
            invitation=survey.invitation,
            notes=survey.notes,
            tables=survey.results(),
            raters=raters,
        )

    @router.get("/answers.csv", response_class=Csv, dependencies=[Depends(organising)])
    def answers() -> Response:
        """A row for each option that a rater saw. The intruder has rank 0."""
        return Csv(_answer_rows(survey), "answers.csv")

    return router


def _answer_rows(survey: Survey) -> Iterator[list[Cell]]:
    yield [*"rater,task,kind,model,k,query,query language,option,language,rank,chosen,excluded".split(",")]
    excluded = {str(rater): int(out) for rater, out in survey.raters().items()}
    tasks = {task.id: task for task in survey.tasks}
    for rating in survey.ratings():
        task = tasks[rating.task]
        asked: list[Cell] = [rating.rater, task.id, task.kind, task.model, task.k, task.query.text, task.query.language]
        for place, (option, rank) in enumerate(zip(task.options, task.ranks, strict=True)):
            yield [
                *asked,
                option.text,
                option.language,
                rank,
                int(place in rating.chosen),
                excluded.get(rating.rater, 0),
            ]
