"""twinlex survey"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options


class Band(StrEnum):
    below = "below"
    near = "near"
    above = "above"


def command(
    out: Annotated[Path, typer.Option(help="A new file, which will also hold the answers.")],
    models: Annotated[
        list[Path] | None, typer.Option("--model", help="A model to rate. Repeatable. Default: the starter model.")
    ] = None,
    title: Annotated[str, typer.Option(help="Shown to the raters.")] = "",
    intruders: Annotated[int, typer.Option(min=0, max=1000, help="Intruder queries for each of k = 3, 5, 10.")] = 30,
    translations: Annotated[int, typer.Option(min=0, max=1000, help="Translation queries.")] = 20,
    band: Annotated[Band, typer.Option(help="The queries' word count, against the average.")] = Band.above,
    in_glossary: Annotated[bool, typer.Option("--in-glossary", help="Ask about words of the glossary.")] = False,
    seed: options.Seed = 0,
) -> None:
    """Make a survey in which people rate one or more models, blind. `twinlex serve --survey` hosts it."""
    import shlex

    from twinlex.evaluation.tasks import Design, draw_tasks
    from twinlex.model import load
    from twinlex.web.survey.store import Survey, refuse_existing

    refuse_existing(out)
    named = {str(path): load(path) for path in models} if models else {"starter": load()}
    drawn = draw_tasks(named, Design(intruders, translations, band.value, in_glossary, seed))
    survey = Survey.create(out, drawn, title)
    print(f"{len(survey.asked):,} tasks for each rater. Host them with: twinlex serve --survey {shlex.quote(str(out))}")
