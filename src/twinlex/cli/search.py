"""twinlex search"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable

if TYPE_CHECKING:
    from twinlex.search import Hit, Hits


def command(
    index: Annotated[Path, typer.Option("--index", metavar="INDEX", help="An index folder.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="QUERY", help='A few words or a whole text. "-" reads one query a line.'),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Search with each document of this file as the query.")] = None,
    like: Annotated[str | None, typer.Option(metavar="ID", help="Find more like this indexed document.")] = None,
    source: options.FromLanguage = None,
    to: options.ToLanguage = None,
    k: options.Count = 10,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="2021, 2021-03 or 2021-03-31.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last year, month or day.")] = None,
    offset: Annotated[int, typer.Option(metavar="N", help="Skip the first N results.")] = 0,
    total: Annotated[bool, typer.Option("--total", help="Count all matches too.")] = False,
    model: Annotated[Path | None, typer.Option(help="Stop unless the index was made with this model.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Find documents in both languages."""
    if sum(given is not None for given in (words or None, file, like)) != 1:
        raise typer.BadParameter("Give one of QUERY, --file and --like.")

    from twinlex.search import Index

    opened = Index.open(index, model)
    scope: dict[str, Any] = {"source": source, "to": to, "k": k, "since": since, "until": until}
    scope |= {"offset": offset, "total": total}
    if like is not None:
        answers = iter([opened.similar(like, **scope)])
    elif file:
        from twinlex.sources.read import read_documents

        answers = opened.search_many((document.text for document in read_documents(file, by_page=False)), **scope)
    elif words == ["-"] and sys.stdin.isatty():
        answers = (opened.search(query, **scope) for query in options.queries(words))
    else:
        answers = opened.search_many(options.queries([" ".join(words or [])]), **scope)
    for hits in answers:
        if as_json:
            print_json(hits.to_json())
        else:
            show_hits(hits, first=offset + 1, titled=bool(file) or words == ["-"])


def show_hits(hits: "Hits", titled: bool, first: int = 1) -> None:
    if titled:
        typer.secho(_one_line(hits.query)[:100], underline=True)
    if hits.note:
        typer.echo(hits.note, err=True)
    if hits.total is not None:
        undated = f" Left out for lack of a date: {hits.undated:,}." if hits.undated else ""
        typer.echo(f"Matching documents: {hits.total:,}.{undated}", err=True)
    for place, hit in enumerate(hits, first):
        details = "  ".join(filter(None, [hit.language, hit.date, f"score {hit.score:.2f}", f"id {hit.id}"]))
        translations = [
            f"{match.query} {'≈' if match.related else '→'} {match.term}"
            for match in hit.matches
            if match.translated or match.related
        ]
        typer.echo(f"{place:>2}. {typer.style(_one_line(hit.title or hit.id or ''), bold=True)}")
        for line in (
            typer.style(_one_line(details), dim=True),
            _one_line(hit.url or ""),
            _marked(hit),
            _one_line("via " + ", ".join(translations[:6])) if translations else "",
        ):
            if line:
                typer.echo(f"    {line}")
        typer.echo()


def _marked(hit: "Hit") -> str:
    """In colour on a terminal, and between asterisks elsewhere."""
    text, pieces, done = printable(hit.snippet), [], 0
    for start, end in hit.marks:
        word = typer.style(text[start:end], fg="yellow", bold=True) if sys.stdout.isatty() else f"*{text[start:end]}*"
        pieces += [text[done:start], word]
        done = end
    return "".join(pieces) + text[done:]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")
