"""Arguments and options that several commands share."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

Sources = Annotated[
    list[str],
    typer.Argument(metavar="SOURCE...", help="Files or folders, each optionally with its language: de=journal/"),
]
ModelPath = Annotated[Path | None, typer.Option("--model", help="A model folder. Default: the bundled starter model.")]
Glossaries = Annotated[
    list[str] | None, typer.Option("--glossary", metavar="FILE", help='Known pairs; "builtin" names ours. Repeatable.')
]
FromLanguage = Annotated[str | None, typer.Option("--from", metavar="LANG", help="The query's language.")]
ToLanguage = Annotated[str | None, typer.Option("--to", metavar="LANG", help="The language of the results.")]
Count = Annotated[int, typer.Option("-k", min=1, help="How many results.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="The column or key that holds the text.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Default: every core.")]
Seed = Annotated[int, typer.Option(min=0, help="With one thread, the same seed gives the same result.")]


def queries(arguments: list[str]) -> Iterator[str]:
    """The arguments, with "-" replaced by the lines of standard input."""
    for argument in arguments:
        if argument == "-":
            yield from (line.strip() for line in (sys.stdin if sys.stdin.isatty() else _piped_lines()))
        else:
            yield argument


def _piped_lines() -> Iterator[str]:
    """A list of terms is a file like any other, in whichever encoding it was saved."""
    from twinlex.sources.faults import blamed_on
    from twinlex.sources.streams import HEAD, decode, line_blocks

    with blamed_on("standard input"):
        for block in line_blocks(io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), HEAD)):
            yield from decode(block).removesuffix("\n").split("\n")
