import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.console import print_json, printable
from twinlex.cli.options import AsJson

log = logging.getLogger("twinlex")


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help='A table, a termbase, or "builtin".')],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write .tsv, .csv, .xlsx or .jsonl.")] = None,
    languages: Annotated[
        tuple[str, str] | None, typer.Option(metavar="LANG LANG", help="Two of a multilingual file's languages.")
    ] = None,
    corpus: Annotated[
        list[str] | None, typer.Option(metavar="SOURCE", help="Say how many pairs these documents cover. Repeatable.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="Say how many pairs this model covers.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the pairs that twinlex reads from a glossary, and how many of them a corpus or a model covers."""
    import twinlex
    from twinlex.glossary.coverage import coverage
    from twinlex.glossary.read import read_glossary
    from twinlex.glossary.write import glossary_rows, write_glossary
    from twinlex.storage.spreadsheets import tsv_bytes

    loaded = twinlex.load(model) if model else None
    glossary = read_glossary(files, languages or (loaded.languages if loaded else None))
    if out:
        write_glossary(glossary, out)
    if as_json:
        for pair in glossary.pairs:
            print_json(dict(zip(glossary.languages, pair, strict=True)))
    elif not (out or corpus or model):
        print(printable(tsv_bytes(glossary_rows(glossary)).decode()), end="")
    log.info("%s %s, %s and %s.", f"{len(glossary):,}", "pair" if len(glossary) == 1 else "pairs", *glossary.languages)

    reports = []
    if corpus:
        texts = twinlex.ingest(corpus)
        reports.append(
            coverage(glossary, {code: texts.text(code).vocabulary for code in glossary.languages}, texts.rules)
        )
    if loaded:
        reports.append(
            coverage(glossary, {code: loaded.space(code).vocabulary for code in glossary.languages}, loaded.rules)
        )
    for report in reports:
        print(printable(str(report)), file=sys.stderr if as_json else sys.stdout)
