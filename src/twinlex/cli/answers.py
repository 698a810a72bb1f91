"""Answers, laid out for a terminal."""

import math
import sys
from collections.abc import Sequence
from itertools import zip_longest

import typer

from twinlex.answers import Answer, Result
from twinlex.cli.console import print_json, printable
from twinlex.lang.codes import language_name

_YEARS_SHOWN = 12
_BARS = " ▁▂▃▄▅▆▇█"


def show_suggestions(answer: Answer, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
        return
    _note(answer)
    show_terms(answer.results)


def show_terms(results: Sequence[Result]) -> None:
    """The languages side by side or, if there are sentences to show, one below the other."""
    cited, columns = any(result.example for result in results), []
    for language in dict.fromkeys(result.language for result in results):
        ours = [result for result in results if result.language == language]
        years = _years(results)
        cells = [[one.term, _relation(one), f"{one.score:.2f}", _count(one), _trend(one, years)] for one in ours]
        head = [language_name(language), "", "score", "count", f"{years[0]}–{years[-1]}" if years else ""]
        columns.append(table([head, *cells], "<<>><"))
        if cited:
            _show_cited(columns.pop(), ours)
    for lines in zip_longest(*columns):
        print("    ".join(line or " " * len(column[0]) for line, column in zip(lines, columns, strict=True)).rstrip())


def show_translations(answer: Answer, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
        return
    _note(answer)
    if answer.results:
        print(printable(answer.query), f"({language_name(answer.language or '')})")
        for line in table([[one.term, _certainty(one), _count(one), _reasons(one)] for one in answer], "<>><"):
            print(" ", line.rstrip())


def show_note(note: str | None) -> None:
    if note:
        print(printable(note), file=sys.stderr)


def _note(answer: Answer) -> None:
    show_note(answer.note if answer.results or not answer.note else f"{answer.query}: {answer.note}")


def _show_cited(lines: list[str], results: Sequence[Result]) -> None:
    print(lines[0].rstrip())
    for line, result in zip(lines[1:], results, strict=True):
        print(line.rstrip())
        if result.example:
            citation = " ".join(f"{result.example.sentence} [{result.example.id}]".split())
            typer.secho(f"    {printable(citation)}", dim=True)
    print()


def _relation(result: Result) -> str:
    return "" if result.relation in (None, "related") else str(result.relation)


def _reasons(result: Result) -> str:
    listed = [f"listed in {', '.join(result.sources)}"] if result.sources else []
    return ", ".join([*result.evidence, *listed, *(["composed, and not found in any text"] if result.composed else [])])


def _years(results: Sequence[Result]) -> range:
    last = max((int(year) for result in results for year in result.years or ()), default=None)
    return range(0) if last is None else range(last + 1 - _YEARS_SHOWN, last + 1)


def _trend(result: Result, years: range) -> str:
    counts = [(result.years or {}).get(str(year), 0) for year in years]
    return "".join(_BARS[math.ceil((len(_BARS) - 1) * count / max(*counts, 1))] for count in counts)


def _certainty(result: Result) -> str:
    return f"{result.score:.2f}" if result.confidence is None else f"{result.confidence:.0%}"


def _count(result: Result) -> str:
    return f"{result.count:,}×" if result.count else ""


def table(rows: list[list[str]], alignments: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = list(zip(alignments, widths, strict=True))
    return [
        "  ".join(f"{printable(cell):{side}{width}}" for cell, (side, width) in zip(row, layout, strict=True))
        for row in rows
    ]
