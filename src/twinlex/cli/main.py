"""The `twinlex` program: finds the command, runs it, and turns failures into one message."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Annotated, Any, NoReturn

import typer

from twinlex.cli.console import reporting
from twinlex.cli.help import Command, Program
from twinlex.errors import TwinlexError

PANELS = {
    "The main job": ["build", "suggest", "translate", "scout", "query", "decide", "serve"],
    "Documents": ["index", "search", "terms"],
    "One stage at a time": ["collect", "ingest", "glossary", "train", "align", "export", "info", "mcp"],
    "Evaluation": ["evaluate", "compare", "plot", "survey"],
}
_LOOKUPS = ("suggest", "translate")
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""At Python's 700, searching a model's tables for cycles takes a tenth of the time."""


def main() -> None:
    atexit.register(gc.freeze)  # Collecting numba's objects on the way out takes a third of a second.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with reporting():
            _run(*sys.argv[1:])
    except TwinlexError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python would flush it again at exit.
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        _fail("Out of memory. Try fewer dimensions, a higher minimum count or less text.")


def _run(name: str | None = None, *arguments: str) -> None:
    if name in (*_LOOKUPS, "build"):
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Setting up Typer's parser takes a fifth of a look-up's time, and terms alone need none.
    if name in _LOOKUPS and arguments and not any(one.startswith("-") for one in arguments):
        _command(name)(list(arguments))
        print(end="", flush=True)  # A closed pipe must show here, and not at exit. There may be no stdout at all.
    else:
        application(name)(prog_name="twinlex")


def _command(name: str) -> Any:
    return importlib.import_module(f"twinlex.cli.{name}").command


def application(wanted: str | None = None) -> typer.Typer:
    """The program with the command `wanted` alone, which starts faster, or else with every command."""
    app = typer.Typer(cls=Program, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_program)
    commands = [(panel, name) for panel, names in PANELS.items() for name in names]
    for panel, name in [entry for entry in commands if entry[1] == wanted] or commands:
        app.command(name, cls=Command, rich_help_panel=panel)(_command(name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"twinlex {version('twinlex')}")
        raise typer.Exit


def _program(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Learn German and English engineering vocabulary from your own documents, and search across both."""


def _fail(message: str) -> NoReturn:
    print(f"twinlex: {message}", file=sys.stderr)
    sys.exit(1)
