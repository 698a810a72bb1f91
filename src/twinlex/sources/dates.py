"""Dates as people and programs spell them."""

import datetime
import re
from dataclasses import dataclass, field

_MONTH_NAMES = (
    "januar january jänner jan jän", "februar february feb feber", "märz march maerz mar mär mrz", "april apr",
    "mai may", "juni june jun", "juli july jul", "august aug", "september sept sep", "oktober october okt oct",
    "november nov", "dezember december dez dec",
)  # fmt: skip
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_TIME = re.compile(
    r"[t\s,]\s*\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?|uhr)?\s*(?:z|[a-z]{3,4})?(?:[+-]\d\d:?\d*)?"
)
_COMPACT = re.compile(r"(?:d:)?((?:19|20)\d\d)(\d\d)(\d\d)(?:t?\d{6}(?:\D.*)?|t\d{4}z?)?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_ORDERS = ("dmy", "mdy", "ymd")
CERTAIN = ""


def readings(value: object) -> dict[str, str]:
    """The ISO dates that a value may mean, by the order of day, month and year, or under CERTAIN if it needs none.

    A year or a month alone stays so: "2021", "2021-03".
    """
    text = str(value).strip().lower()[:100]
    if compact := _COMPACT.fullmatch(text):
        return _certain(*map(int, compact.groups()))
    if re.fullmatch(r"\d+(?:[.,]\d+)?", text) and not re.fullmatch(r"\d\d?\.\d{4}", text):
        return _from_number(float(text.replace(",", ".")))
    text = _TIME.sub(" ", text)
    fields = re.findall(r"\d+", text)
    numbers = [int(digits) for digits in fields]
    long = [len(digits) == 4 for digits in fields]
    if month := next((_MONTHS[word] for word in re.findall(r"[^\W\d_]+", text) if word in _MONTHS), None):
        if len(numbers) == 2:
            day, year = reversed(numbers) if long[0] else numbers
            return _certain(year, month, day)
        return _certain(numbers[long.index(True)], month) if sum(long) == 1 else {}
    if long in ([True, False, False], [True, False], [True]):
        return _certain(*numbers)
    if long == [False, True]:
        return _certain(numbers[1], numbers[0])
    if len(numbers) != 3:
        return {}
    orders = _ORDERS[:1] if "." in text else _ORDERS[:2] if long[2] or "/" in text else _ORDERS
    dates = {order: _iso(*(numbers[order.index(part)] for part in "ymd")) for order in orders}
    return {order: date for order, date in dates.items() if date}


def parse_date(value: object) -> str | None:
    """The date, if the value can mean only one."""
    return DateColumn().resolve(readings(value)) if value else None


@dataclass
class DateColumn:
    """The dates of one file, where 31/03/2021 settles what 01/02/2021 means."""

    orders: set[str] = field(default_factory=lambda: set(_ORDERS))

    def learn(self, dates: dict[str, str]) -> None:
        if dates and CERTAIN not in dates:
            self.orders &= dates.keys()

    def resolve(self, dates: dict[str, str]) -> str | None:
        meant = set(dates.values())
        if len(meant) > 1:
            meant = {date for order, date in dates.items() if order in self.orders}
        return meant.pop() if len(meant) == 1 else None


def _from_number(number: float) -> dict[str, str]:
    if 1000 <= number < 3000:
        return _certain(int(number)) if number.is_integer() else {}
    if 10_000 <= number < 80_000:
        return {CERTAIN: str(_EXCEL_EPOCH + datetime.timedelta(int(number)))}
    for unit in (1, 1e3, 1e6, 1e9):  # Unix time, in seconds down to nanoseconds.
        if 1e8 <= number / unit < 4e9:
            return {CERTAIN: str(datetime.datetime.fromtimestamp(number / unit, datetime.UTC).date())}
    return {}


def _certain(*parts: int) -> dict[str, str]:
    return {CERTAIN: date} if (date := _iso(*parts)) else {}


def _iso(year: int, month: int | None = None, day: int | None = None) -> str | None:
    if year < 100:
        year += 2000 if year < 69 else 1900  # As POSIX has it.
    try:
        date = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except (ValueError, OverflowError):
        return None
    return date.isoformat()[: 4 if month is None else 7 if day is None else 10] if 1000 <= year < 3000 else None
