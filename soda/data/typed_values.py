"""Fresh values for typed slots, as people say and type them in English, for augmentation and templates."""

import calendar
import re
from collections.abc import Callable
from random import Random

from soda.data.kinds import Kind


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_SMALL = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
# Not from `calendar`, whose names follow the process's locale.
_WEEKDAYS = _words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
_MONTHS = _words("January February March April May June July August September October November December")


def _spell(number: int, rng: Random) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        tens, ones = divmod(number, 10)
        return _TENS[tens - 2] + (rng.choice("   -") + _SMALL[ones] if ones else "")
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    head, rest = divmod(number, size)
    joint = " and " if rest < 100 and rng.random() < 0.6 else " "
    return f"{_spell(head, rng)} {name}" + (joint + _spell(rest, rng) if rest else "")


def _ordinal_form(spelled: str) -> str:
    return re.sub(r"\w+$", lambda last: _IRREGULAR_ORDINALS.get(last[0], re.sub("y$", "ie", last[0]) + "th"), spelled)


def _count(number: int, rng: Random) -> str:
    return str(number) if rng.random() < 0.5 else _spell(number, rng)


def _nth(number: int, rng: Random) -> str:
    if rng.random() < 0.5:
        return _ordinal_form(_spell(number, rng))
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _amount(number: int, unit: str, rng: Random) -> str:
    if number == 1:
        return f"{rng.choice(['1', 'one', 'an' if unit == 'hour' else 'a'])} {unit}"
    return f"{_count(number, rng)} {unit}s"


def _one_of(rng: Random, *weighted: tuple[int, str]) -> str:
    return rng.choices([text for _, text in weighted], [weight for weight, _ in weighted])[0]


def _minutes(rng: Random) -> int:
    return rng.randrange(5, 60, 5) if rng.random() < 0.6 else rng.randint(1, 59)


def _number(rng: Random) -> str:
    small = rng.randint(1, 30)
    return _one_of(
        rng,
        (8, _count(rng.randint(0, 12), rng)),
        (10, _count(rng.randint(13, 99), rng)),
        (2, _count(rng.randint(100, 999), rng)),
        (1, _count(rng.randrange(1000, 20000, 50), rng)),
        (1, f"{small}.{rng.randint(1, 9)}"),
        (1, _spell(small, rng) + rng.choice([" and a half", " point five"])),
    )


def _ordinal(rng: Random) -> str:
    return _nth(rng.randint(1, rng.choice([5, 10, 31, 120])), rng)


def _bare_percent(rng: Random) -> str:
    number = rng.randrange(0, 101, 5) if rng.random() < 0.7 else rng.randint(1, 99)
    return "a hundred" if number == 100 and rng.random() < 0.3 else _count(number, rng)


def _percent(rng: Random) -> str:
    number = _bare_percent(rng)
    return number + _one_of(rng, (8 * number.isdigit(), "%"), (6, " percent"), (1, " per cent"))


def _duration(rng: Random) -> str:
    hours, minutes, seconds = rng.choice([1, 1, 2, rng.randint(2, 12)]), _minutes(rng), _minutes(rng)
    joint = rng.choice([" ", " and "])
    return _one_of(
        rng,
        (12, _amount(rng.choice([minutes, minutes, minutes, rng.randint(1, 10), 90]), "minute", rng)),
        (4, _amount(seconds, "second", rng)),
        (4, _amount(hours, "hour", rng)),
        (3, _amount(hours, "hour", rng) + joint + _amount(minutes, "minute", rng)),
        (2, _amount(rng.randint(1, 15), "minute", rng) + joint + _amount(seconds, "second", rng)),
        (2, f"{_count(rng.randint(1, 9), rng)} and a half {rng.choice(['hours', 'minutes'])}"),
        (2, rng.choice(["half an hour", "an hour and a half", "a minute and a half", "a quarter of an hour"])),
        (3, f"{minutes}{rng.choice([' min', ' mins', 'min', ' sec', ' secs'])}"),
        (1, rng.choice([f"{hours} hr", f"{hours}h", f"{hours}h {minutes}m", f"{hours}.5 hours"])),
        (1, _amount(rng.randint(1, 6), rng.choice(["day", "week"]), rng)),
    )


def _singular_duration(rng: Random) -> str:
    """As in "a ten minute timer"."""
    unit, number = rng.choice(
        [("minute", _minutes(rng))] * 3 + [("second", _minutes(rng)), ("hour", rng.randint(1, 6))]
    )
    return _count(number, rng) + rng.choice("  -") + unit


def _clock(rng: Random) -> str:
    hour, minute = rng.randint(1, 12), rng.choice([15, 30, 30, 45, _minutes(rng)])
    spoken = f"{_spell(hour, rng)} {'oh ' if minute < 10 else ''}{_spell(minute, rng)}"
    typed = f"{hour}:{minute:02}"
    half = rng.choice(["am", "pm", "am", "pm", "a.m.", "p.m.", "AM", "PM"])
    part = "in the " + ("afternoon" if hour in (12, 1, 2, 3, 4) else rng.choice(["morning", "morning", "evening"]))
    offset = rng.choice(["half past", "quarter past", "quarter to", "a quarter to", "ten past", "twenty to"])
    return _one_of(
        rng,
        (3, _count(hour, rng)),
        (3, rng.choice([typed, spoken])),
        (5, f"{rng.choice([_count(hour, rng), _count(hour, rng), typed, spoken])} {half}"),
        (3, f"{rng.choice([hour, typed])}{half}"),
        (2, f"{_count(hour, rng)} o'clock"),
        (2, f"{rng.choice([_count(hour, rng), typed, spoken])} {part}"),
        (2, f"{offset} {_count(hour, rng)}"),
        (2, f"{rng.randint(0, 23):02}:{rng.choice([0, minute]):02}"),
        (1, rng.choice(["noon", "midnight", "midday"])),
    )


def _delay(rng: Random) -> str:
    return rng.choice(["in {}", "in {}", "{} from now"]).format(_duration(rng))


def _name(names: tuple[str, ...], rng: Random) -> str:
    name = rng.choice(names)
    return name if rng.random() < 0.5 else name.lower()


def _named_day(rng: Random) -> str:
    """A day that can follow "on"."""
    number = rng.randint(1, 12)
    month = _name(_MONTHS[number - 1 : number], rng)
    day, year = rng.randint(1, calendar.monthrange(2025, number)[1]), rng.randint(2024, 2035)
    return _one_of(
        rng,
        (10, _name(_WEEKDAYS, rng)),
        (3, f"{month} {_nth(day, rng)}"),
        (3, f"the {_nth(day, rng)} of {month}"),
        (2, rng.choice([f"{month} {day}", f"{day} {month}", f"{month[:3]} {day}"])),
        (2, f"the {_nth(day, rng)}"),
        (1, rng.choice([f"{month} {day}, {year}", f"{day} {month} {year}", f"{year}-{number:02}-{day:02}"])),
        (1, rng.choice(["Christmas Day", "Christmas Eve", "New Year's Eve", "Halloween"])),
    )


def _day(rng: Random) -> str:
    return _one_of(
        rng,
        (6, _named_day(rng)),
        (4, rng.choice(["today", "today", "tomorrow", "tomorrow", "tomorrow", "the day after tomorrow"])),
        (3, f"{rng.choice(['next', 'next', 'this', 'this', 'this coming'])} {_name(_WEEKDAYS, rng)}"),
    )


def _date(rng: Random) -> str:
    wait = _amount(rng.randint(1, 6), rng.choice(["day", "day", "week"]), rng)
    return _one_of(
        rng,
        (13, _day(rng)),
        (2, f"{rng.choice(['this', 'next'])} {rng.choice(['week', 'weekend', 'month'])}"),
        (1, rng.choice([f"in {wait}", f"{wait} from now"])),
    )


def _clock_and_day(rng: Random) -> str:
    return f"{_clock(rng)} {rng.choice(['tomorrow', 'today', 'on ' + _named_day(rng)])}"


_DRAW: dict[Kind, Callable[[Random], str]] = {
    Kind.NUMBER: _number,
    Kind.ORDINAL: _ordinal,
    Kind.PERCENT: _percent,
    Kind.DURATION: _duration,
    Kind.TIME: _clock,
    Kind.DATE: _date,
}


def draw(kind: Kind, rng: Random) -> str:
    """A value without a preposition before it. A percentage and a duration have their unit."""
    return _DRAW[kind](rng)


_NUMBERS = {*_SMALL, *_TENS, "hundred", "thousand", "million"}
_ORDINALS = {*map(_ordinal_form, _NUMBERS), "st", "nd", "rd", "th"}
_SINGULAR_UNITS = {"second", "minute", "hour", "day", "week"}
_CLOCK_UNITS = {*_words("second seconds sec secs s minute minutes min mins m hour hours hr hrs h")}
_UNITS = {*_CLOCK_UNITS, *_words("day days week weeks month months year years")}
_MONTH_NAMES = {name.lower()[:length] for name in _MONTHS for length in (3, None)}
_WEEKDAY_NAMES = {name.lower() for name in _WEEKDAYS}
_DAYS = {*_MONTH_NAMES, *_WEEKDAY_NAMES, *_words("today tomorrow tonight yesterday weekend this next last")}
_CLOCK_WORDS = {*_words("am pm clock oclock noon midday midnight")}
_OTHER_WORDS = _words(
    "a an and the of at on in for to by about around half quarter quarters point oh o p past after from now coming "
    "percent per cent degrees morning afternoon evening night minus full"
)
_ENGLISH = {*_NUMBERS, *_ORDINALS, *_UNITS, *_DAYS, *_CLOCK_WORDS, *_OTHER_WORDS}
# "am 3. April", "in 10 min" and "six" show no language.
_SHARED_WORDS = {
    *_words("a an am at in on o p s m h st for to of per cent six ten min sec minute minus point half weekend"),
    *_words("april august september november december"),
    *(name.lower()[:3] for name in _MONTHS),
}
_SENTENCE_WORDS = {*_words("the my please what you with and it this turn make wake remind")}
_ENGLISH_PAIRS = re.compile(r"\b(set (a|an|alarm|timer)|(timer|alarm) for|\w\w+ to \d+)\b", re.IGNORECASE)

_LEAD = re.compile(r"(?:(?:for|at|on|in|to|by|about|around)\s+)*", re.IGNORECASE)
_DEGREES = re.compile(r"\s*(degrees|°)$", re.IGNORECASE)


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def _is_english(words: set[str], sentence: str) -> bool:
    if not words <= _ENGLISH:
        return False
    if not sentence:
        return bool(words - _SHARED_WORDS)
    around = _words_of(sentence) & _SENTENCE_WORDS or _ENGLISH_PAIRS.search(sentence)
    return bool(around or words - _SHARED_WORDS - {"minutes"})  # which is French too


def _other_digits(kind: Kind, text: str, rng: Random) -> str | None:
    """Keeps each run of digits in its script, and in the range that its place may need: a month, an hour, a minute."""

    def replace(run: re.Match[str]) -> str:
        old, width, before = int(run[0]), len(run[0]), text[: run.start()][-1:]
        padded = int(run[0][0]) == 0
        if kind in (Kind.TIME, Kind.DATE):
            if width == 4 and 1900 <= old < 2100:
                new = rng.randint(2020, 2023) if kind is Kind.TIME else rng.randint(2024, 2035)
            elif width > 2:
                return run[0]
            elif before in (":", "：") or (before == "." and kind is Kind.TIME and text.count(".") == 1):
                new, padded = rng.randrange(0, 60, 5), True
            else:
                new = rng.randint(1, 12) if old <= 12 else rng.randint(13, 23)
        elif before in (".", ",", ":", "/") or text[run.end() :].startswith("/") or width > 6:
            return run[0]
        elif kind is Kind.PERCENT:
            new = rng.randint(1, 99)
        elif kind is Kind.DURATION:
            new = rng.randint(2, 59)
        else:
            new = rng.randint(10 ** (width - 1), 10**width - 1)
        zero = ord(run[0][0]) - int(run[0][0])
        return "".join(chr(zero + int(digit)) for digit in str(new).zfill(width if padded else 1))

    fresh, count = re.subn(r"\d{1,18}", replace, text)
    return fresh if count else None


def _date_like(lead: str, body: str, words: set[str], rng: Random) -> str:
    if body in _MONTH_NAMES:
        return _name(_MONTHS, rng)
    if re.fullmatch(r"\d{4}", body):
        return str(rng.randint(1950, 2035))
    if words and words <= _NUMBERS | _ORDINALS and words & _ORDINALS:  # "the" stands outside the slot
        return _nth(rng.randint(1, 31), rng)
    if "in" in lead or (words & _UNITS - {"second", "s"} and not words & _DAYS and "now" not in words):
        return _amount(rng.randint(1, 6), rng.choice(["day", "week"]), rng)
    if "on" in lead or not words & {"today", "tomorrow", "tonight", "yesterday", "this", "next", "last", "now"}:
        return _named_day(rng)
    return _date(rng)


def _time_like(lead: str, body: str, words: set[str], rng: Random) -> str | None:
    has_day = bool(words & _DAYS)
    has_clock = bool(words & _CLOCK_WORDS or re.search(r"\d:\d|\bat\b|\b[ap]\.m", f"{lead} {body}"))
    if words & _UNITS and not has_day and not has_clock and not words & {"past", "to"}:
        return _delay(rng) if "now" in words and not lead else _duration(rng) + " from now" * ("now" in words)
    if has_day and has_clock:
        day_first = re.split(r"\W", body)[0] in {*_DAYS, "the"}
        if day_first and "at" not in lead:
            return f"{_named_day(rng) if 'on' in lead else _day(rng)} at {_clock(rng)}"
        return _clock_and_day(rng)
    if has_day or words & _ORDINALS:
        return _date_like(lead, body, words, rng)
    return _clock(rng) if has_clock or words & _NUMBERS or re.search(r"\d", body) else None


def draw_like(kind: Kind, example_text: str, rng: Random, sentence: str = "") -> str | None:
    """A fresh value that can stand where `example_text` stood, or None if there is none that surely does.

    It keeps what the example has of prepositions and units, since users draw their spans in different places. English
    words go in only where the example, or the `sentence` around it, is plainly English. Otherwise only digits change.
    """
    if not _is_english(_words_of(example_text), sentence):
        return _other_digits(kind, example_text, rng)
    is_bound = re.search(rf"\b(next|this|last|every) {re.escape(example_text)}", sentence, re.IGNORECASE)
    if is_bound and example_text.lower() in _WEEKDAY_NAMES:
        return _name(_WEEKDAYS, rng)
    body = _LEAD.sub("", example_text, count=1)
    lead = example_text.removesuffix(body)
    fresh = _english_like(kind, lead.lower(), body.lower(), rng)
    return None if fresh is None else lead + fresh


def _english_like(kind: Kind, lead: str, body: str, rng: Random) -> str | None:
    words = _words_of(body)
    match kind:
        case Kind.NUMBER:
            degrees = _DEGREES.search(body)
            return _number(rng) + (degrees[0] if degrees else "")
        case Kind.ORDINAL:
            return "the " * body.startswith("the ") + _ordinal(rng)
        case Kind.PERCENT:
            is_whole = "%" in body or words & {"percent", "cent", "half", "quarter", "quarters", "full"}
            return _percent(rng) if is_whole else _bare_percent(rng)
        case Kind.DURATION if not words & _UNITS:
            return None if ":" in body else _count(_minutes(rng), rng)
        case Kind.DURATION:
            is_adjective = words & _UNITS <= _SINGULAR_UNITS and not words & {"a", "an", "one"} and body[:2] != "1 "
            return _singular_duration(rng) if is_adjective else _duration(rng)
        case Kind.TIME:
            return _time_like(lead, body, words, rng)
        case Kind.DATE:
            return _date_like(lead, body, words, rng)
