import calendar
import re
import time
import unicodedata
from datetime import date, datetime, timedelta
from fractions import Fraction
from random import Random

import pytest
from num2words import num2words

from soda.core import _native
from soda.data.kinds import Kind

NOW = datetime(2026, 3, 11, 14, 20, 5)
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def resolve(kind, text, now=NOW):
    found = _native.resolve(kind, text, b"", now and tuple(now.timetuple()[:6]), False)
    return found and found[0]


def numbers():
    rng = Random(0)
    sparse = [int("".join(rng.choice("0000123456789") for _ in range(9))) for _ in range(2000)]
    spread = [rng.randrange(10**digits) for digits in range(4, 10) for _ in range(500)]
    return [*range(2100), *sparse, *spread, *(10**power + step for power in range(4, 10) for step in (-1, 0, 1))]


def moments(count):
    rng = Random(1)
    edges = [datetime(2024, 2, 29), datetime(2026, 12, 31, 23, 59, 59), datetime(2100, 2, 28), datetime(2027, 1, 31)]
    return edges + [datetime(1990, 1, 1) + timedelta(seconds=rng.randrange(120 * 365 * 86400)) for _ in range(count)]


@pytest.mark.parametrize(("kind", "form"), [("number", "cardinal"), ("ordinal", "ordinal"), ("ordinal", "ordinal_num")])
def test_numbers_up_to_a_billion_resolve_as_num2words_spells_them(kind, form):
    for number in numbers():
        spelled = num2words(number, to=form)
        plain = re.sub(r",| and\b", "", spelled).replace("-", " ")
        assert (resolve(kind, spelled), resolve(kind, plain)) == (number, number), spelled


def test_decimals_give_the_nearest_double():
    rng = Random(2)
    for _ in range(2000):
        text = f"{rng.choice(['', '-'])}{rng.randrange(1, 10**6)}.{rng.randrange(10**5):05}{rng.randint(1, 9)}"
        assert resolve("number", text) == resolve("number", f"{float(text):,.6f}") == float(text)
    for tenths in range(1, 500):
        assert resolve("number", num2words(tenths / 10)) == tenths / 10
        assert resolve("duration", f"{tenths / 10} hours") == Fraction(tenths, 10) * 3600


def test_digits_of_every_script_resolve():
    zeros = [code for code in range(0x20000) if unicodedata.decimal(chr(code), None) == 0]
    assert len(zeros) > 60
    for zero in zeros:
        digits = {ord("0") + digit: zero + digit for digit in range(10)}
        assert resolve("number", "1234567890".translate(digits)) == 1234567890
        assert resolve("time", "19:45".translate(digits)) == "19:45:00"


def test_every_minute_of_the_day_resolves_in_digits_and_words():
    for minutes in range(24 * 60):
        hour, minute = divmod(minutes, 60)
        face, half = (hour - 1) % 12 + 1, "am" if hour < 12 else "pm"
        spoken = f"{'oh ' * (minute < 10)}{num2words(minute)}" if minute else "o'clock"
        for text in (f"{face}:{minute:02}{half}", f"{num2words(face)} {spoken} {half}"):
            assert resolve("time", text) == f"{hour:02}:{minute:02}:00", text
        is_open = 10 <= hour <= 12
        assert resolve("time", f"{hour:02}:{minute:02}") == f"{hour:02}:{minute:02}" + ":00" * (not is_open)


def test_distances_from_now_agree_with_datetime():
    rng = Random(3)
    for now in moments(500):
        count = rng.randint(1, 5000)
        assert resolve("time", f"in {count} minutes", now) == (now + timedelta(minutes=count)).isoformat()
        assert resolve("time", f"{num2words(count)} hours ago", now) == (now - timedelta(hours=count)).isoformat()
        assert resolve("date", f"{count} days from now", now) == str(now.date() + timedelta(count))
        year, month = divmod(now.year * 12 + now.month - 1 + count, 12)
        day = min(now.day, calendar.monthrange(year, month + 1)[1])
        assert resolve("date", f"in {count} months", now) == str(date(year, month + 1, day))


def test_weekdays_follow_the_guide_on_any_day():
    for now in moments(100):
        today = now.date()
        monday = today - timedelta(today.weekday())
        assert resolve("date", "next week", now) == f"{monday + timedelta(7)}/{monday + timedelta(13)}"
        for weekday, name in enumerate(WEEKDAYS):
            assert resolve("date", name, now) == str(today + timedelta((weekday - today.weekday()) % 7))
            assert resolve("date", f"next {name}", now) == str(monday + timedelta(7 + weekday))
            assert resolve("date", f"last {name}", now) == str(today - timedelta((today.weekday() - weekday) % 7 or 7))


def test_full_dates_resolve_without_now():
    for day in (moment.date() for moment in moments(500)):
        spoken = f"the {num2words(day.day, to='ordinal')} of {day:%B} {num2words(day.year, to='year')}"
        for text in (str(day), f"{day:%A, %B} {day.day}, {day.year}", f"{day:%d %b %Y}"):
            assert resolve("date", text, None) == str(day), text
        # "May twenty-one ten" is more likely a day and an hour than the year 2110.
        assert resolve("date", spoken, None) == (str(day) if day.year <= 2100 else None), spoken


@pytest.mark.parametrize("now", [None, (2026, 2, 30, 0, 0, 0), (2026, 3, 11, 24, 0, 0), (2**31 - 1, 1, 1, 0, 0, 0)])
def test_relative_values_are_null_without_a_real_now(now):
    for text in ("tomorrow", "Friday", "March 3", "in ten minutes", "now", "next week", "last Christmas", "13/4/26"):
        assert _native.resolve("time", text, b"", now, False) is None
    assert _native.resolve("time", "7 pm", b"", now, False) == ("19:00:00", None)


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("number", "3 million 200 thousand", 3200000),
        ("number", "one and a half million", 1500000),
        ("number", "oh point five", 0.5),
        ("number", "۱۲٫۵", 12.5),
        ("number", "999999999999999", 999999999999999),
        ("ordinal", "the 2nd one", 2),
        ("duration", "1 hour, 5 minutes and 3 seconds", 3903),
        ("duration", "2:30 minutes", 150),
        ("duration", "twenty second", 20),
        ("time", "seven o’clock", "07:00"),
        ("time", "quarter to one", "12:45"),
        ("time", "quarter to midnight", "23:45:00"),
        ("time", "in the morning at 7", "07:00:00"),
        ("time", "Friday at 1930", "2026-03-13T19:30:00"),
        ("time", "in 2030", "2030-01-01/2030-12-31"),
        ("date", "February 29", "2028-02-29"),
        ("date", "last Christmas", "2025-12-25"),
        ("date", "next March 11th", "2027-03-11"),
        ("date", "May '27", "2027-05-01/2027-05-31"),
        ("number", "a million and a half", 1500000),
        ("date", "today's", "2026-03-11"),
    ],
)
def test_less_common_forms_resolve(kind, text, value):
    assert resolve(kind, text) == value


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (
            "number",
            ["a thousand and a half", "five hundred hundred", "1,2,3", "1,234,56", "5'6", "10²", "twenty fifth"],
        ),
        ("ordinal", ["a couple", "a dozen", "2.5", "minus first"]),
        ("duration", ["5 minutes 2 hours", "-5 minutes", "1:75 hours", "1:30 seconds", "two thirty minutes"]),
        ("time", ["25:00", "7:60", "15 am", "7am-9am", "tomorrow in 5", "one night", "second", "Friday 2027"]),
        ("time", ["ten to twenty five June", "five to twenty first of May"]),
        ("date", ["13/13", "10-15", "May 1-5", "Monday and Tuesday", "last Christmas this year", "3"]),
    ],
)
def test_doubtful_text_is_null(kind, texts):
    assert {text: resolve(kind, text) for text in texts} == dict.fromkeys(texts)


@pytest.mark.parametrize("kind", Kind)
def test_nothing_and_too_much_are_null(kind):
    huge = ["9" * 16, "9" * 5000, "a billion years ago", "999999999999999 weeks ago", "in 999999999999999 years"]
    long = [" ".join([word] * 200) for word in ("nine", "billion", "nine hundred", "one hour")]
    for text in ["", "  ", "?!", "🎉", "5\0five", *huge, *long, "in 8000 years", "2026 years ago", "x" * 10000]:
        assert resolve(kind, text) is None, text[:40]


@pytest.mark.parametrize("word", ["nine ", "the ", "1,", "'"])
def test_time_grows_no_faster_than_the_text(word):
    def cost(count):
        text, start = word * count, time.process_time()
        for _ in range(100):
            resolve("time", text)
        return time.process_time() - start

    # Sixteen times the text would take 256 times as long if the work were quadratic.
    assert min(cost(3200) for _ in range(3)) < 64 * min(cost(200) for _ in range(3)) + 0.02
