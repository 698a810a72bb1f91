"""Filters by date."""

import datetime
import re
from dataclasses import dataclass
from typing import Self

from twinlex.errors import InputError

Date = str | datetime.date

YEAR = 10_000
"""What a year adds to the number of a day."""
_ISO = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2})(?:[T ].*)?)?)?")


@dataclass(frozen=True, slots=True)
class Period:
    """The first and the last day, as numbers such as 20210331. It holds no undated document, whose day is 0."""

    first: int
    last: int

    @classmethod
    def of(cls, since: Date | None, until: Date | None) -> Self | None:
        """None if neither end is given. A year or a month counts whole."""
        if not since and not until:
            return None
        period = cls(_checked(since, 0) if since else 1, _checked(until, 99) if until else 99999999)
        if period.first > period.last:
            raise InputError(f"The period ends ({until}) before it begins ({since}).")
        return period


UNDATED = Period(0, 0)


def day_number(date: Date | None, missing: int = 1) -> int:
    """20210331 for "2021-03-31", with `missing` for a month or a day that is left out. 0 for what is no date."""
    if not (match := _ISO.fullmatch(str(date).strip())):
        return 0
    try:
        datetime.date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        return 0
    year, month, day = (int(part or missing) for part in match.groups())
    return year * YEAR + month * 100 + day


def _checked(date: Date, missing: int) -> int:
    if number := day_number(date, missing):
        return number
    raise InputError(f"{date!r} is not a date. Write it as 2021, 2021-03 or 2021-03-31.")
