from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.console import print_json
from twinlex.cli.options import AsJson, Sources, TextColumn, Threads


def command(
    sources: Sources,
    out: Annotated[Path, typer.Option(metavar="CORPUS", help="The corpus folder to write.")],
    text_column: TextColumn = None,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="One sentence a line, split at spaces only, with repeats kept.")
    ] = False,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Read, tokenise and encode documents once, as a corpus that build and train take as a source."""
    from twinlex.corpus.ingest import ingest
    from twinlex.text import TextRules

    rules = TextRules(pretokenized=True) if tokenized else None
    corpus = ingest(sources, out, rules=rules, text_column=text_column, threads=threads)
    if as_json:
        print_json(corpus.summary())
