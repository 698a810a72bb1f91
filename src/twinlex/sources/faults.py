"""What can be wrong with a file. Readers say what; whoever opened the file adds its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from twinlex.errors import InputError, LimitError

DAMAGED = "damaged"
EMPTY = "empty"
OTHER_FORMAT = "of another format"
TOO_LARGE = "past a limit"


class Unreadable(Exception):
    """`reason` is a word or two to count by, such as "encrypted", and `detail` a sentence."""

    def __init__(self, reason: str, detail: str, line: int | None = None) -> None:
        super().__init__(reason, detail, line)
        self.reason, self.detail, self.line = reason, detail, line

    def error(self, name: object) -> InputError:
        place = name if self.line is None else f"{name}, line {self.line}"
        return (LimitError if self.reason == TOO_LARGE else InputError)(f"{place}: {self.detail}")


@dataclass(frozen=True)
class Skip:
    name: str
    fault: Unreadable


@contextmanager
def blamed_on(name: object) -> Iterator[None]:
    try:
        yield
    except Unreadable as fault:
        raise fault.error(name) from None


@contextmanager
def as_damage(kind: str) -> Iterator[None]:
    """For calls into parsing libraries, which answer bad bytes with errors of every class."""
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:
        raise Unreadable(DAMAGED, f"damaged, cut short or no {kind} ({str(error).rstrip('.')[:200]}).") from None
