"""`twinlex export`."""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.options import ModelPath


def command(
    format: Annotated[
        str,
        typer.Option(
            "--format", metavar="FORMAT", help="Pairs: solr, csv, xlsx, tbx, skos, deepl. Vectors: word2vec, projector."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="For projector, a folder or a name that ends in .tsv.")],
    model: ModelPath = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="For learned pairs. Default: 0.8, and only csv and xlsx may go lower."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="Vectors of each language, by frequency. Default: all, but 10,000 for projector."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(
            "--language",
            "--from",
            metavar="LANG",
            help="One language's vectors, without prefixes. For deepl the source language, for solr the queries'.",
        ),
    ] = None,
) -> None:
    """Write a model's pairs or vectors for a search engine, a spreadsheet, a termbase, DeepL or gensim."""
    from twinlex.exports import FORMATS, export

    if format.lower() not in FORMATS:
        raise typer.BadParameter(f"Choose from {', '.join(FORMATS)}.", param_hint="--format")
    export(model, format.lower(), out, min_confidence=min_confidence, limit=limit, language=language)
