"""twinlex evaluate"""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable


class Ranking(StrEnum):
    default = "default"
    cosine = "cosine"
    csls = "csls"
    mixed = "mixed"


class Band(StrEnum):
    below = "below"
    near = "near"
    above = "above"


def _automatic(help: str, *names: str, metavar: str | None = "FILE") -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Automatic")


def _people(help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="With raters", **settings)


def command(
    models: Annotated[
        list[Path] | None, typer.Option("--model", help="A model folder. Repeatable. Default: the starter model.")
    ] = None,
    terms: Annotated[list[str] | None, _automatic("Test terms, or a dictionary of two columns. Repeatable.")] = None,
    similarity: Annotated[list[str] | None, _automatic("Word pairs with people's ratings. Repeatable.")] = None,
    judge: Annotated[
        str | None, _automatic('Another model, or "sbert", that stands in for raters on intruders.', metavar="MODEL")
    ] = None,
    retrieval: Annotated[
        list[Ranking] | None, _automatic("Score these rankings alone. Repeatable.", metavar=None)
    ] = None,
    details: Annotated[Path | None, _automatic("Write each term's rank and answers: .csv, .tsv or .xlsx")] = None,
    sheet: Annotated[Path | None, _people("Write blind tasks to this .xlsx or .csv, and a key beside it.")] = None,
    queries: Annotated[int | None, _people("For each kind of task. Default: the study's 30 and 20.", min=1)] = None,
    band: Annotated[Band, _people("The queries' word count, against the average.")] = Band.above,
    in_glossary: Annotated[bool, _people("Ask about glossary words: the sanity check.", "--in-glossary")] = False,
    seed: Annotated[int, _people("The same seed draws the same tasks.", min=0)] = 0,
    key: Annotated[Path | None, _people("The key that --sheet wrote.")] = None,
    answers: Annotated[list[Path] | None, _people("A rater's filled sheet, or a folder of them. Repeatable.")] = None,
    glossary: options.Glossaries = None,
    as_json: options.AsJson = False,
) -> None:
    """Score a model's translations, word similarities and coherence, automatically or with raters."""
    if bool(key) != bool(answers):
        raise typer.BadParameter("--key and --answers go together.")
    if sum(map(bool, (terms or similarity or judge or retrieval or details, sheet, key))) > 1:
        raise typer.BadParameter("Score automatically, write a --sheet, or read --answers: one at a time.")
    if details and len(models or ()) > 1:
        raise typer.BadParameter("--details takes one model.")

    from twinlex import evaluation
    from twinlex.evaluation import tables
    from twinlex.glossary.read import read_glossary
    from twinlex.model import load
    from twinlex.storage.spreadsheets import write_table

    if key and answers:
        rated = evaluation.score_sheets(key, answers)
        return print_json(rated.to_json()) if as_json else _print(tables.rating_tables(rated))

    loaded = {str(path): load(path) for path in models} if models else {"starter": load()}
    learned = read_glossary(glossary, next(iter(loaded.values())).languages) if glossary else None
    if sheet:
        sizes = {"intruder_queries": queries, "translation_queries": queries} if queries else {}
        design = evaluation.Design(**sizes, band=band.value, in_glossary=in_glossary, seed=seed)
        tasks = evaluation.draw_tasks(loaded, design, learned).tasks
        key, asked = evaluation.write_sheet(tasks, sheet), sum(bool(task.choices) for task in tasks)
        print(f"Give each rater a copy of {sheet}. Keep {key} to yourself, to score their answers.", file=sys.stderr)
        return print_json({"sheet": str(sheet), "key": str(key), "tasks": asked}) if as_json else None

    rankings = [ranking.value for ranking in retrieval or ()]
    for name, model in loaded.items():
        found = evaluation.evaluate(
            model, terms or (), similarity=similarity or (), judge=judge, rankings=rankings, glossary=learned
        )
        if as_json:
            print_json({"model": name} | found.to_json())
        else:
            _print([*([f"== {name} =="] if len(loaded) > 1 else []), *tables.evaluation_tables(found)])
        if details:
            write_table(tables.detail_rows(found), details)
    return None


def _print(tables: Iterable[object]) -> None:
    for table in tables:
        print(printable(str(table)), end="\n\n")
