"""Finds the words of a sentence that give a logged argument."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from soda.core import _native
from soda.data.functions import Parameter, choice_text
from soda.data.kinds import Kind
from soda.features.tokens import Token, tokenize
from soda.locales.values.table import language_for

_LONGEST_VALUE = 10  # tokens of a number, a date or a time
_MOST_HYPHENS = 4  # that a sentence may add to a value
# A log does not say when "tomorrow" was said, so each of these days before the argument's own is tried.
_DAYS_BEFORE = range(-1, 15)
_ANY_DAY, _ANOTHER_DAY = date(2026, 1, 1), date(2026, 7, 19)
_ISO_DURATION = re.compile(r"P(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})S)?)?")
_ISO_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)?[T ]?(\d\d:\d\d(?::\d\d)?)?(?:\.0+)?(?:Z|[+-]\d\d:?\d\d)?")


class Place(NamedTuple):
    first: int  # tokens
    last: int

    def holds(self, other: "Place") -> bool:
        return self != other and self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Place") -> bool:
        return self.first <= other.last and other.first <= self.last


class Sentence:
    def __init__(self, text: str, locale: str | None) -> None:
        self.text = text
        self.tokens: Sequence[Token] = tokenize(text)
        self._locale = locale

    def range_of(self, place: Place) -> tuple[int, int]:
        return self.tokens[place.first].start, self.tokens[place.last].end

    def words_at(self, place: Place) -> str:
        start, end = self.range_of(place)
        return self.text[start:end]

    def places_of(self, parameter: Parameter, value: Any) -> list[Place]:
        """Each place where the value is said."""
        if isinstance(value, bool):
            return []
        if parameter.kind and (typed := self._typed(parameter, parameter.kind, value)):
            return typed
        if parameter.type != "string":
            return self._typed(parameter, Kind.NUMBER, value)  # "a timer for ten", in minutes
        member = parameter.member(choice_text(value))
        wordings = [choice_text(value), *(text for text, each in parameter.wordings.items() if each == member)]
        quoted = sorted({place for wording in wordings for place in self._quoted(wording)})
        if quoted or not _is_number(value):
            return quoted
        return self._typed(parameter, Kind.NUMBER, value)

    def _windows(self, longest: int) -> Iterator[Place]:
        count = len(self.tokens)
        return (Place(first, last) for first in range(count) for last in range(first, min(first + longest, count)))

    def _quoted(self, wording: str) -> list[Place]:
        key = _native.value_key(wording)
        if not key or len(wording) > 2 * len(self.text):
            return []
        # A key ignores some punctuation, so the two need not have the same count of tokens.
        keys = [_native.value_key(self.words_at(Place(index, index))) for index in range(len(self.tokens))]
        keyed = [index for index, each in enumerate(keys) if each]
        count = sum(bool(_native.value_key(wording[token.start : token.end])) for token in tokenize(wording))
        # A minus sign has a key alone, and none as a hyphen.
        lengths = range(max(count - wording.count("-"), 1), count + min(self.text.count("-"), _MOST_HYPHENS) + 1)
        windows = (Place(*ends) for length in lengths for ends in zip(keyed, keyed[length - 1 :], strict=False))
        return self._innermost([place for place in windows if _native.value_key(self.words_at(place)) == key])

    def _typed(self, parameter: Parameter, kind: Kind, value: Any) -> list[Place]:
        if kind in (Kind.DATE, Kind.TIME):
            return self._moments(kind, str(value))
        if kind == Kind.DURATION and (parts := _ISO_DURATION.fullmatch(str(value))):
            days, hours, minutes, seconds = map(int, parts.groups("0"))
            return self._resolving_to(kind, {((days * 24 + hours) * 60 + minutes) * 60 + seconds})
        if not _is_number(value):
            return self._resolving_to(kind, {value})
        if kind == Kind.DURATION:
            seconds_meant = float(value) * (parameter.unit_milliseconds or 1000) / 1000
            return self._resolving_to(kind, {seconds_meant})
        return self._resolving_to(kind, {float(value)})

    def _moments(self, kind: Kind, value: str) -> list[Place]:
        parts = _ISO_MOMENT.fullmatch(value)
        if not parts:
            return []
        day, clock = parts.groups("")
        try:
            todays = [date.fromisoformat(day) - timedelta(days) for days in _DAYS_BEFORE] if day else [_ANY_DAY]
        except (ValueError, OverflowError):
            return []
        forms = {day}
        if clock:
            # The second is what "at 7" gives, which does not say am or pm.
            clocks = f"{clock}:00"[:8], f"{(int(clock[:2]) - 1) % 12 + 1:02}{clock[2:5]}"
            forms = {*clocks, *(f"{day}T{each}" for each in clocks)}
        found = {place for today in todays for place in self._whole_values(kind, forms, today)}
        longest = [place for place in found if not any(other.holds(place) for other in found)]
        # "For" adds nothing to "March 3rd". "March" adds to "3rd", which shows on most other days.
        elsewhen = [self._values(kind, today) for today in (_ANY_DAY, _ANOTHER_DAY)]
        same = [
            place
            for whole in longest
            for place in found
            if place.overlaps(whole) and all(values.get(place) == values.get(whole) for values in elsewhen)
        ]
        return sorted(set(self._innermost(same)))

    def _resolving_to(self, kind: Kind, wanted: set[Any]) -> list[Place]:
        return self._innermost(self._whole_values(kind, wanted, _ANY_DAY))

    def _values(self, kind: Kind, today: date) -> dict[Place, Any]:
        language = language_for(self._locale, frozenset([kind]))
        now = datetime.combine(today, time()).timetuple()[:6]
        values = {}
        for place in self._windows(_LONGEST_VALUE):
            if resolved := _native.resolve(kind, self.words_at(place), language, now, False):
                values[place] = resolved[0]
        return values

    def _whole_values(self, kind: Kind, wanted: set[Any], today: date) -> list[Place]:
        """The "five" of "twenty five" is not 5."""
        values = self._values(kind, today)
        return [
            place
            for place, value in values.items()
            if value in wanted and not any(other.holds(place) and values[other] != value for other in values)
        ]

    def _innermost(self, places: list[Place]) -> list[Place]:
        """But "3rd" and not its "3", which is a token too."""
        whole = [each for each in places if not (self._cuts_word(each) and any(other.holds(each) for other in places))]
        return [place for place in whole if not any(place.holds(other) for other in whole)]

    def _cuts_word(self, place: Place) -> bool:
        end = self.tokens[place.last].end
        return re.fullmatch("[0-9][A-Za-z]", self.text[end - 1 : end + 1]) is not None


def _is_number(value: Any) -> bool:
    return re.fullmatch(r"-?\d{1,15}(\.\d+)?(e-\d+)?", str(value), re.ASCII) is not None
