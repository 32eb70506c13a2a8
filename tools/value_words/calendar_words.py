"""Months, weekdays, relative days and the units of time."""

import re

from babel import Locale

from soda.locales.values.terms import WEEKDAYS
from tools.value_words.measures import unit_names
from tools.value_words.words import Words, is_unspaced

_CONTEXTS = ("format", "stand-alone")


def _add_names(words: Words, meaning: str, wide: set[str], short: set[str]) -> None:
    """The grammar reads "3月" as a number and its mark. "月" alone is too many things to be Monday."""
    usable = {name for name in wide | short if len(name) > 1 and not re.search(r"\d", name)}
    words.add(meaning, *usable)
    words.add("common", *(name for name in usable - wide if not is_unspaced(name)))


def _add_months_and_weekdays(words: Words, locale: Locale) -> None:
    for names, keys in (
        (locale.months, {month: f"month {month}" for month in range(1, 13)}),
        (locale.days, {day: f"weekday {WEEKDAYS[day]}" for day in range(7)}),
    ):
        for number, meaning in keys.items():
            wide, short = ({names[use][width][number] for use in _CONTEXTS} for width in ("wide", "abbreviated"))
            _add_names(words, meaning, wide, short)
    if letter := re.fullmatch(r"([A-Z])1", locale.quarters["format"]["abbreviated"][1]):
        words.add("numbered quarter", letter[1])


def _add_time_units(words: Words, locale: Locale) -> None:
    for unit in ("second", "minute", "hour", "day", "week", "month", "quarter", "year", "decade"):
        # The short forms of the rarer units are rarely meant: "dec" is December.
        for width in ("long",) if unit in ("quarter", "decade") else ("long", "short"):
            for count, name in unit_names(locale, f"duration-{unit}", width).items():
                is_singular = width == "long" and count == "one"
                # A single letter is too often another word, such as the Spanish "a" for years.
                if (len(name.rstrip(".")) > 1 or is_unspaced(name)) and not re.search(r"\d|十", name):
                    words.add(f"{'unit' if is_singular else 'units'} {unit}", name)


def _add_distances(words: Words, locale: Locale) -> None:
    """From patterns such as "in {0} days" and "vor {0} Tagen"."""
    for unit in ("hour", "day", "month", "year"):
        for direction, (first, last) in {"future": ("in", "later"), "past": ("ago_first", "ago")}.items():
            before, _, after = locale._data["date_fields"][unit][direction]["other"].partition("{0}")
            if not is_unspaced(after) and after.split():
                name, *rest = after.split()
                words.add(f"units {unit}", name)
                words.add(first, before)
                words.add(last, " ".join(rest))


def _add_relatives(words: Words, locale: Locale) -> None:
    fields = locale._data["date_fields"]
    for days, name in fields["day"]["relative"].items():
        words.add(f"day {days}", name)
    words.add("now", fields["second"]["relative"][0])
    for unit in ("week", "month", "year"):
        last, this, following = (fields[unit]["relative"][step] for step in (-1, 0, 1))
        if is_unspaced(last):
            for relative, name in (("one_back", last), ("same", this), ("one_on", following)):
                words.add(f"relative {relative} + unit {unit}", name)
            continue
        # What "last week" and "next week" do not share are the words for "last" and "next".
        shared = set(last.split()) & set(following.split())
        for relative, name in (("last", last), ("this", this), ("next", following)):
            own = [word for word in name.split() if word not in shared]
            if len(own) == 1 < len(name.split()):
                words.add(f"relative {relative}", own[0])


def _add_times_of_day(words: Words, locale: Locale) -> None:
    meanings = {"am": "half_of_day 0", "pm": "half_of_day 12", "noon": "noon 12", "midnight": "noon 24"}
    for period, meaning in meanings.items():
        context = "format" if period in ("am", "pm") else "stand-alone"
        name = locale.day_periods[context]["abbreviated"].get(period)
        # 午前 and 午後 come before the hour, as the other parts of a day do.
        if name and not is_unspaced(name):
            words.add(meaning, name, name.replace(".", "").replace(" ", "") if period in ("am", "pm") else "")


def add_calendar(words: Words, locale: Locale) -> None:
    _add_months_and_weekdays(words, locale)
    _add_time_units(words, locale)
    _add_distances(words, locale)
    _add_relatives(words, locale)
    _add_times_of_day(words, locale)
