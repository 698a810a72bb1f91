"""twinlex compare"""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options


def command(
    sources: options.Sources,
    glossary: Annotated[list[str], typer.Option(metavar="FILE", help="The pairs to learn from. Repeatable.")],
    terms: Annotated[str, typer.Option(metavar="FILE", help="Test terms, or a dictionary of two columns.")],
    out: Annotated[Path, typer.Option(metavar="REPORT.html", help="REPORT.json and REPORT.work/ go beside it.")],
    epochs: Annotated[int, typer.Option(min=1, help="Of word2vec. The study ran 500.")] = 50,
    dim: Annotated[int, typer.Option(min=1, help="Dimensions.")] = 300,
    only: Annotated[list[str] | None, typer.Option(metavar="METHOD", help="Run these alone. Repeatable.")] = None,
    skip: Annotated[list[str] | None, typer.Option(metavar="METHOD", help="Leave these out. Repeatable.")] = None,
    similarity: Annotated[list[str] | None, typer.Option(metavar="FILE", help="Rated word pairs. Repeatable.")] = None,
    query: Annotated[list[str] | None, typer.Option(metavar="TERM", help="Terms for the pictures. Repeatable.")] = None,
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help='A model or "sbert" to judge coherence. Default: train one.')
    ] = None,
    threads: options.Threads = None,
    seed: options.Seed = 0,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Train and map on this Ray cluster.")] = None,
) -> None:
    """Run the study's methods and ours on one corpus, and write a report. Run it again to resume.

    Methods: naive, muse-supervised-5, muse-supervised-20, muse-unsupervised, vecmap-supervised, vecmap-semi,
    vecmap-unsupervised, ridge, fasttext, default.
    """
    from twinlex.evaluation.tables import comparison_table
    from twinlex.study.compare import Comparison, compare
    from twinlex.training import Word2Vec

    training = Word2Vec(epochs=epochs, dim=dim, threads=threads, seed=seed)
    plan = Comparison(training, only or (), skip or (), similarity or (), query or (), judge)
    print(comparison_table(compare(sources, out, glossary=glossary, terms=terms, plan=plan, cluster=cluster)))
