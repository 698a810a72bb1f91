"""twinlex info"""

from collections.abc import Iterator
from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable

_LONGEST_LIST = 6


def command(
    path: Annotated[str, typer.Argument(help="A model, a corpus, an index, or vectors.")] = "starter",
    as_json: options.AsJson = False,
) -> None:
    """Describe what twinlex has stored, and check that it is whole."""
    from twinlex.describe import info

    facts = info(path)
    if as_json:
        print_json(facts)
    else:
        print(printable("\n".join(_lines(facts))))


def _lines(facts: dict[str, object], indent: str = "") -> Iterator[str]:
    for name, value in facts.items():
        label = f"{indent}{name.replace('_', ' ')}:"
        if isinstance(value, dict) and any(isinstance(one, dict | list | str) for one in value.values()):
            yield label
            yield from _lines(value, indent + "  ")
        elif value not in ({}, [], None):
            yield f"{label} {_text(value)}"


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(one)}" for name, one in value.items())
    if isinstance(value, list):
        shown = value if len(value) <= _LONGEST_LIST else [*value[:2], "…", *value[-2:]]
        return ", ".join(map(_text, shown))
    return f"{value:.4g}" if isinstance(value, float) else f"{value:,}" if type(value) is int else str(value)
