"""twinlex scout"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twinlex.cli import options
from twinlex.cli.answers import show_note, show_terms, table
from twinlex.cli.console import print_json
from twinlex.cli.search import show_hits

if TYPE_CHECKING:
    from twinlex.scouting import Findings


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BRIEF", help='The problem, in a sentence or up to three pages. "-" reads it from a pipe.'
        ),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Read the brief from this file: text, Word, PDF and so on.")] = None,
    model: options.ModelPath = None,
    index: Annotated[
        Path | None, typer.Option("--index", metavar="INDEX", help="Take the leads from its documents, and list some.")
    ] = None,
    source: options.FromLanguage = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many leads in each language.")] = 15,
    as_json: options.AsJson = False,
    out: Annotated[Path | None, typer.Option(metavar="REPORT.html", help="Also write one page to hand on.")] = None,
) -> None:
    """From a problem in plain words to its concepts, leads toward solutions, and documents."""
    if (words is None) == (file is None):
        raise typer.BadParameter("Give either BRIEF or --file.")
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("The report is a web page, so its name must end in .html.", param_hint="--out")
    if out and file and out.resolve() == file.resolve():
        raise typer.BadParameter("The report would replace the brief.", param_hint="--out")

    from twinlex.scouting import scout

    brief = _read(file) if file else ("\n" if words == ["-"] else " ").join(options.queries(words or []))
    findings = scout(brief, model=model, index=index, source=source, k=k)
    if out:
        findings.save(out)
    if as_json:
        print_json(findings.to_json())
    else:
        _show(findings)
    if out:
        print(f"Wrote {out}.", file=sys.stderr)


def _read(file: Path) -> str:
    from twinlex.sources.read import read_documents

    return "\n".join(document.text for document in read_documents(file, by_page=False))


def _show(findings: "Findings") -> None:
    show_note(findings.note)
    if not findings.concepts:
        return
    typer.secho("Concepts", bold=True)
    languages = dict.fromkeys(term.language for concept in findings.concepts for term in concept.terms)
    rows = [
        [
            ("without " if concept.role == "excluded" else "") + " ".join(concept.text.split()),
            *(", ".join(term.text for term in concept.terms if term.language == code) for code in languages),
        ]
        for concept in findings.concepts
    ]
    for line in table(rows, "<" * len(rows[0])):
        print(" ", line.rstrip())
    typer.secho("\nLeads", bold=True)
    show_terms(findings.leads)
    if findings.documents:
        from twinlex.search import Hits

        typer.secho("Documents", bold=True)
        show_hits(Hits(findings.query, findings.language, findings.documents), titled=False)
