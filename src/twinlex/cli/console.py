"""Output: results on standard output, notes and progress on standard error."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from twinlex import progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because a live progress bar redirects it.
        print(printable(record.getMessage()), file=sys.stderr)


@contextmanager
def reporting() -> Iterator[None]:
    logger = logging.getLogger("twinlex")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.addHandler(_Notes())
    with progress.shown_on(_bar):
        yield


def _bar(title: str, total: float | None, unit: str) -> AbstractContextManager[progress.Advance]:
    from twinlex.cli.bars import bar

    return bar(printable(title), total, unit)
