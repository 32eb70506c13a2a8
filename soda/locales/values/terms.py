"""The terms of the files of words, as the numbers that soda/core/values/words/meanings.h gives them."""

from collections.abc import Callable

from soda.core import _native

MEANINGS = {name: number for number, name in enumerate(_native.value_meanings().lower().split())}
CUSTOMS = (
    "built_in_words",
    "decimal_comma",
    "dashed_dates",
    "dotted_dates",
    "tens_then_units",
    "digit_by_digit",
    "short_last_digit",
    "postpositions",
    "late_hours",
    "rolling_periods",
    "compounds",
    "and_minutes",
    "adjectives_follow",
)
DATE_ORDERS = (None, "dmy", "mdy", "ymd")
TIME_UNITS = ("second", "minute", "hour", "day", "week", "fortnight", "month", "quarter", "half_year", "year", "decade")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "weekend", "workweek")
_RELATIVES = ("two_back", "one_back", "same", "one_on", "two_on", "last", "this", "next", "coming", "past")
_EDGES = ("start", "end", "rest", "so_far")
_TODAY = 3
_EASTER_DAY = 64

# Their value is the name of a currency or a unit.
NAMING = {"currency", "subunit_alone", "measure", "temperature", "speed", "subunit_of"}


def _pair(mark: str, base: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        first, second = text.split(mark)
        return int(first) * base + int(second)

    return read


_VALUE_READERS: dict[str, Callable[[str], int]] = {
    "unit": TIME_UNITS.index,
    "units": TIME_UNITS.index,
    "numbered": TIME_UNITS.index,
    "weekday": WEEKDAYS.index,
    "relative": _RELATIVES.index,
    "edge": _EDGES.index,
    "day": lambda days: _TODAY + int(days),
    "easter": lambda days: _EASTER_DAY + int(days),
    "holiday": _pair("-", 32),
    "part_of_day": _pair("-", 32),
    "fraction_sign": _pair("/", 16),
}


def value_of(meaning: str, text: str) -> int:
    """The number that stands for the "monday" of "weekday monday"."""
    return _VALUE_READERS.get(meaning, int)(text) if text else 0
