"""Answers, laid out for a terminal."""

import sys
from itertools import zip_longest

from twinlex.answers import Answer, Result
from twinlex.cli.console import print_json, printable
from twinlex.lang.codes import language_name


def show_suggestions(answer: Answer, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
        return
    _note(answer)
    columns = []
    for language in dict.fromkeys(result.language for result in answer):
        results = [result for result in answer if result.language == language]
        cells = [[result.term, f"{result.score:.2f}", _count(result)] for result in results]
        columns.append(_table([[language_name(language), "score", "count"], *cells], "<>>"))
    for lines in zip_longest(*columns):
        print("      ".join(line or " " * len(column[0]) for line, column in zip(lines, columns, strict=True)).rstrip())


def show_translations(answer: Answer, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
        return
    _note(answer)
    if answer.results:
        print(printable(answer.query), f"({language_name(answer.language or '')})")
        for line in _table(
            [[one.term, _certainty(one), _count(one), ", ".join(one.evidence)] for one in answer], "<>><"
        ):
            print(" ", line.rstrip())


def _note(answer: Answer) -> None:
    if answer.note:
        print(printable(answer.note if answer.results else f"{answer.query}: {answer.note}"), file=sys.stderr)


def _certainty(result: Result) -> str:
    return f"{result.score:.2f}" if result.confidence is None else f"{result.confidence:.0%}"


def _count(result: Result) -> str:
    return f"{result.count:,}×" if result.count else ""


def _table(rows: list[list[str]], alignments: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = list(zip(alignments, widths, strict=True))
    return [
        "  ".join(f"{printable(cell):{side}{width}}" for cell, (side, width) in zip(row, layout, strict=True))
        for row in rows
    ]
