"""Fresh values as people say and type them in English."""

import calendar
from collections.abc import Callable
from random import Random

from soda.locales.fresh.spelling import spellings

# Not from `calendar`, whose names follow the process's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)


def _spell(number: int, rng: Random, form: str = "cardinal") -> str:
    """With or without the "and" of "a hundred and five". Speech recognizers seldom write a hyphen."""
    rules = f"spellout-{form}" + rng.choice(["", "-verbose"])
    spelled = spellings("en", number)[rules].replace(",", "")
    return spelled if rng.random() < 0.25 else spelled.replace("-", " ")


def draw_count(number: int, rng: Random) -> str:
    return str(number) if rng.random() < 0.5 else _spell(number, rng)


def draw_nth(number: int, rng: Random) -> str:
    if rng.random() < 0.5:
        return _spell(number, rng, "ordinal")
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def draw_amount(number: int, unit: str, rng: Random) -> str:
    if number == 1:
        return f"{rng.choice(['1', 'one', 'an' if unit == 'hour' else 'a'])} {unit}"
    return f"{draw_count(number, rng)} {unit}s"


def _one_of(rng: Random, *weighted: tuple[int, str]) -> str:
    return rng.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]


def draw_minutes(rng: Random) -> int:
    return rng.randrange(5, 60, 5) if rng.random() < 0.6 else rng.randint(1, 59)


def draw_number(rng: Random) -> str:
    small = rng.randint(1, 30)
    return _one_of(
        rng,
        (8, draw_count(rng.randint(0, 12), rng)),
        (10, draw_count(rng.randint(13, 99), rng)),
        (2, draw_count(rng.randint(100, 999), rng)),
        (1, draw_count(rng.randrange(1000, 20000, 50), rng)),
        (1, f"{small}.{rng.randint(1, 9)}"),
        (1, _spell(small, rng) + rng.choice([" and a half", " point five"])),
    )


def draw_ordinal(rng: Random) -> str:
    return draw_nth(rng.randint(1, rng.choice([5, 10, 31, 120])), rng)


def draw_bare_percent(rng: Random) -> str:
    number = rng.randrange(0, 101, 5) if rng.random() < 0.7 else rng.randint(1, 99)
    return "a hundred" if number == 100 and rng.random() < 0.3 else draw_count(number, rng)


def draw_percent(rng: Random) -> str:
    number = draw_bare_percent(rng)
    return number + _one_of(rng, (8 * number.isdigit(), "%"), (6, " percent"), (1, " per cent"))


def draw_duration(rng: Random) -> str:
    hours, minutes, seconds = rng.choice([1, 1, 2, rng.randint(2, 12)]), draw_minutes(rng), draw_minutes(rng)
    joint = rng.choice([" ", " and "])
    return _one_of(
        rng,
        (12, draw_amount(rng.choice([minutes, minutes, minutes, rng.randint(1, 10), 90]), "minute", rng)),
        (4, draw_amount(seconds, "second", rng)),
        (4, draw_amount(hours, "hour", rng)),
        (3, draw_amount(hours, "hour", rng) + joint + draw_amount(minutes, "minute", rng)),
        (2, draw_amount(rng.randint(1, 15), "minute", rng) + joint + draw_amount(seconds, "second", rng)),
        (2, f"{draw_count(rng.randint(1, 9), rng)} and a half {rng.choice(['hours', 'minutes'])}"),
        (2, rng.choice(["half an hour", "an hour and a half", "a minute and a half", "a quarter of an hour"])),
        (3, f"{minutes}{rng.choice([' min', ' mins', 'min', ' sec', ' secs'])}"),
        (1, rng.choice([f"{hours} hr", f"{hours}h", f"{hours}h {minutes}m", f"{hours}.5 hours"])),
        (1, draw_amount(rng.randint(1, 6), rng.choice(["day", "week"]), rng)),
    )


def draw_singular_duration(rng: Random) -> str:
    """As in "a ten minute timer"."""
    unit, number = rng.choice(
        [("minute", draw_minutes(rng))] * 3 + [("second", draw_minutes(rng)), ("hour", rng.randint(1, 6))]
    )
    return draw_count(number, rng) + rng.choice("  -") + unit


def draw_clock(rng: Random) -> str:
    hour, minute = rng.randint(1, 12), rng.choice([15, 30, 30, 45, draw_minutes(rng)])
    spoken = f"{_spell(hour, rng)} {'oh ' if minute < 10 else ''}{_spell(minute, rng)}"
    typed = f"{hour}:{minute:02}"
    half = rng.choice(["am", "pm", "am", "pm", "a.m.", "p.m.", "AM", "PM"])
    part = "in the " + ("afternoon" if hour in (12, 1, 2, 3, 4) else rng.choice(["morning", "morning", "evening"]))
    offset = rng.choice(["half past", "quarter past", "quarter to", "a quarter to", "ten past", "twenty to"])
    return _one_of(
        rng,
        (3, draw_count(hour, rng)),
        (3, rng.choice([typed, spoken])),
        (5, f"{rng.choice([draw_count(hour, rng), draw_count(hour, rng), typed, spoken])} {half}"),
        (3, f"{rng.choice([hour, typed])}{half}"),
        (2, f"{draw_count(hour, rng)} o'clock"),
        (2, f"{rng.choice([draw_count(hour, rng), typed, spoken])} {part}"),
        (2, f"{offset} {draw_count(hour, rng)}"),
        (2, f"{rng.randint(0, 23):02}:{rng.choice([0, minute]):02}"),
        (1, rng.choice(["noon", "midnight", "midday"])),
    )


def draw_delay(rng: Random) -> str:
    return rng.choice(["in {}", "in {}", "{} from now"]).format(draw_duration(rng))


def draw_name(names: tuple[str, ...], rng: Random) -> str:
    name = rng.choice(names)
    return name if rng.random() < 0.5 else name.lower()


def draw_named_day(rng: Random) -> str:
    """A day that can follow "on"."""
    number = rng.randint(1, 12)
    month = draw_name(MONTHS[number - 1 : number], rng)
    day, year = rng.randint(1, calendar.monthrange(2025, number)[1]), rng.randint(2024, 2035)
    return _one_of(
        rng,
        (10, draw_name(WEEKDAYS, rng)),
        (3, f"{month} {draw_nth(day, rng)}"),
        (3, f"the {draw_nth(day, rng)} of {month}"),
        (2, rng.choice([f"{month} {day}", f"{day} {month}", f"{month[:3]} {day}"])),
        (2, f"the {draw_nth(day, rng)}"),
        (1, rng.choice([f"{month} {day}, {year}", f"{day} {month} {year}", f"{year}-{number:02}-{day:02}"])),
        (1, rng.choice(["Christmas Day", "Christmas Eve", "New Year's Eve", "Halloween"])),
    )


def draw_day(rng: Random) -> str:
    return _one_of(
        rng,
        (6, draw_named_day(rng)),
        (4, rng.choice(["today", "today", "tomorrow", "tomorrow", "tomorrow", "the day after tomorrow"])),
        (3, f"{rng.choice(['next', 'next', 'this', 'this', 'this coming'])} {draw_name(WEEKDAYS, rng)}"),
    )


def draw_date(rng: Random) -> str:
    wait = draw_amount(rng.randint(1, 6), rng.choice(["day", "day", "week"]), rng)
    return _one_of(
        rng,
        (13, draw_day(rng)),
        (2, f"{rng.choice(['this', 'next'])} {rng.choice(['week', 'weekend', 'month'])}"),
        (1, rng.choice([f"in {wait}", f"{wait} from now"])),
    )


def draw_clock_and_day(rng: Random) -> str:
    return f"{draw_clock(rng)} {rng.choice(['tomorrow', 'today', 'on ' + draw_named_day(rng)])}"


# Each gives a value without a preposition before it. A percentage and a duration have their unit.
BY_KIND: dict[str, Callable[[Random], str]] = {
    "number": draw_number,
    "ordinal": draw_ordinal,
    "percent": draw_percent,
    "duration": draw_duration,
    "time": draw_clock,
    "date": draw_date,
}
