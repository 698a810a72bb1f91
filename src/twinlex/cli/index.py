"""twinlex index"""

import dataclasses
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options


class Encoder(StrEnum):
    terms = "terms"
    doc2vec = "doc2vec"
    sbert = "sbert"


class Algorithm(StrEnum):
    dbow = "dbow"
    dm = "dm"


def command(
    out: Annotated[Path, typer.Option(metavar="INDEX", help="The index folder.")],
    sources: options.Sources = [],  # noqa: B006  Typer makes a new list for each call.
    model: options.ModelPath = None,
    encoder: Annotated[Encoder | None, typer.Option(help="How documents are ranked. Default: terms.")] = None,
    pairs: Annotated[Path | None, typer.Option(metavar="FILE", help="Translated documents, for doc2vec.")] = None,
    algorithm: Annotated[Algorithm | None, typer.Option(help="For doc2vec: PV-DBOW, the default, or PV-DM.")] = None,
    sbert_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A multilingual sentence-transformers model or its folder.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Add to the documents of the index.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the documents of the index that the sources lack.")
    ] = False,
    remove: Annotated[list[str] | None, typer.Option(metavar="ID", help="Remove a document. Repeatable.")] = None,
    text_column: options.TextColumn = None,
    threads: options.Threads = None,
) -> None:
    """Make documents searchable in both languages, or add and remove some."""
    if bool(sources) == bool(remove):
        raise typer.BadParameter("Give either sources to index or --remove ID.")
    if replace and (add or remove):
        raise typer.BadParameter("--replace makes the index anew. Leave out --add and --remove.")
    if (add or remove) and (encoder or pairs or algorithm or sbert_model):
        raise typer.BadParameter("An index keeps its encoder. Leave out --encoder and its options.")
    if algorithm and encoder != Encoder.doc2vec:
        raise typer.BadParameter("--algorithm is for --encoder doc2vec only.")

    from twinlex.lang.codes import language_name
    from twinlex.search import Index, index
    from twinlex.search.encoders import DOC2VEC

    if remove:
        (made := Index.open(out, model)).remove(remove)
    elif add:
        (made := Index.open(out, model)).add(sources, text_column=text_column, threads=threads)
    else:
        name = (encoder or Encoder.terms).value
        doc2vec = dataclasses.replace(DOC2VEC, algorithm=algorithm.value) if algorithm else None
        made = index(
            sources,
            out,
            model,
            name,
            pairs,
            replace=replace,
            doc2vec=doc2vec,
            sbert_model=sbert_model,
            text_column=text_column,
            threads=threads,
        )
    counts = " and ".join(f"{count:,} in {language_name(language)}" for language, count in made.counts.items())
    typer.echo(f"Documents in {out}: {counts}.", err=True)
