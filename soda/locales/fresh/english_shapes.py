"""Fresh English values in the shape of an example."""

import re
from random import Random

from soda.locales.fresh import english
from soda.locales.fresh.spelling import spellings


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_ONE_WORD_NUMBERS = (*range(20), *range(20, 100, 10), 100, 1000, 1000000)
_NUMBERS = {spellings("en", number)["spellout-cardinal"].split()[-1] for number in _ONE_WORD_NUMBERS}
_ORDINALS = {spellings("en", number)["spellout-ordinal"].split()[-1] for number in _ONE_WORD_NUMBERS}
_ORDINALS |= {"st", "nd", "rd", "th"}
_SINGULAR_UNITS = {"second", "minute", "hour", "day", "week"}
_CLOCK_UNITS = {*_words("second seconds sec secs s minute minutes min mins m hour hours hr hrs h")}
_UNITS = {*_CLOCK_UNITS, *_words("day days week weeks month months year years")}
_MONTH_NAMES = {name.lower()[:length] for name in english.MONTHS for length in (3, None)}
_WEEKDAY_NAMES = {name.lower() for name in english.WEEKDAYS}
_DAYS = {*_MONTH_NAMES, *_WEEKDAY_NAMES, *_words("today tomorrow tonight yesterday weekend this next last")}
_CLOCK_WORDS = {*_words("am pm clock oclock noon midday midnight")}
_OTHER_WORDS = _words(
    "a an and the of at on in for to by about around half quarter quarters point oh o p past after from now coming "
    "dollars bucks every daily weekly between since until "
    "percent per cent degrees morning afternoon evening night minus full"
)
_ENGLISH = {*_NUMBERS, *_ORDINALS, *_UNITS, *_DAYS, *_CLOCK_WORDS, *_OTHER_WORDS}
# "am 3. April", "in 10 min" and "six" show no language.
_SHARED_WORDS = {
    *_words("a an am at in on o p s m h st for to of per cent six ten min sec minute minus point half weekend"),
    *_words("april august september november december"),
    *(name.lower()[:3] for name in english.MONTHS),
}
_SENTENCE_WORDS = {*_words("the my please what you with and it this turn make wake remind")}
_ENGLISH_PAIRS = re.compile(r"\b(set (a|an|alarm|timer)|(timer|alarm) for|\w\w+ to \d+)\b", re.IGNORECASE)

_LEAD = re.compile(r"(?:(?:for|at|on|in|to|by|about|around)\s+)*", re.IGNORECASE)
_DEGREES = re.compile(r"\s*(degrees|°)$", re.IGNORECASE)


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def knows_words(text: str) -> bool:
    return _words_of(text) <= _ENGLISH


def is_plainly_english(text: str, sentence: str) -> bool:
    """For data that does not say its language."""
    words = _words_of(text) & _ENGLISH
    if not sentence:
        return bool(words - _SHARED_WORDS)
    around = _words_of(sentence) & _SENTENCE_WORDS or _ENGLISH_PAIRS.search(sentence)
    return bool(around or words - _SHARED_WORDS - {"minutes"})  # which is French too


def _date_like(lead: str, body: str, words: set[str], rng: Random) -> str:
    if body in _MONTH_NAMES:
        return english.draw_name(english.MONTHS, rng)
    if re.fullmatch(r"\d{4}", body):
        return str(rng.randint(1950, 2035))
    if words and words <= _NUMBERS | _ORDINALS and words & _ORDINALS:  # "the" stands outside the slot
        return english.draw_nth(rng.randint(1, 31), rng)
    if "in" in lead or (words & _UNITS - {"second", "s"} and not words & _DAYS and "now" not in words):
        return english.draw_amount(rng.randint(1, 6), rng.choice(["day", "week"]), rng)
    if "on" in lead or not words & {"today", "tomorrow", "tonight", "yesterday", "this", "next", "last", "now"}:
        return english.draw_named_day(rng)
    return english.draw_date(rng)


def _time_like(lead: str, body: str, words: set[str], rng: Random) -> str | None:
    has_day = bool(words & _DAYS)
    has_clock = bool(words & _CLOCK_WORDS or re.search(r"\d:\d|\bat\b|\b[ap]\.m", f"{lead} {body}"))
    if words & _UNITS and not has_day and not has_clock and not words & {"past", "to"}:
        return (
            english.draw_delay(rng)
            if "now" in words and not lead
            else english.draw_duration(rng) + " from now" * ("now" in words)
        )
    if has_day and has_clock:
        day_first = re.split(r"\W", body)[0] in {*_DAYS, "the"}
        if day_first and "at" not in lead:
            return (
                f"{english.draw_named_day(rng) if 'on' in lead else english.draw_day(rng)} at {english.draw_clock(rng)}"
            )
        return english.draw_clock_and_day(rng)
    if has_day or words & _ORDINALS:
        return _date_like(lead, body, words, rng)
    return english.draw_clock(rng) if has_clock or words & _NUMBERS or re.search(r"\d", body) else None


def _body_like(kind: str, lead: str, body: str, rng: Random) -> str | None:
    words = _words_of(body)
    match kind:
        case "number":
            degrees = _DEGREES.search(body)
            return english.draw_number(rng) + (degrees[0] if degrees else "")
        case "ordinal":
            return "the " * body.startswith("the ") + english.draw_ordinal(rng)
        case "percent":
            is_whole = "%" in body or words & {"percent", "cent", "half", "quarter", "quarters", "full"}
            return english.draw_percent(rng) if is_whole else english.draw_bare_percent(rng)
        case "duration" if not words & _UNITS:
            return None if ":" in body else english.draw_count(english.draw_minutes(rng), rng)
        case "duration":
            is_adjective = words & _UNITS <= _SINGULAR_UNITS and not words & {"a", "an", "one"} and body[:2] != "1 "
            return english.draw_singular_duration(rng) if is_adjective else english.draw_duration(rng)
        case "time":
            return _time_like(lead, body, words, rng)
        case "date":
            return _date_like(lead, body, words, rng)
        case _:
            return None


def draw_like(kind: str, example_text: str, rng: Random, sentence: str) -> str | None:
    """It keeps what the example has of prepositions and units, since users draw their spans in different places."""
    is_bound = re.search(rf"\b(next|this|last|every) {re.escape(example_text)}", sentence, re.IGNORECASE)
    if is_bound and example_text.lower() in _WEEKDAY_NAMES:
        return english.draw_name(english.WEEKDAYS, rng)
    body = _LEAD.sub("", example_text, count=1)
    lead = example_text.removesuffix(body)
    fresh = _body_like(kind, lead.lower(), body.lower(), rng)
    return None if fresh is None else lead + fresh
