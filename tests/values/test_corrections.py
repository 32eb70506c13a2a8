"""Texts for which release 1 gave a wrong value, or none."""

import pytest

import soda
from tests.values.tagging import NOW

CASES = [
    ("date", "Monday 23", {}, "2026-03-23", None),
    ("date", "Friday the fifteen", {}, None, None),
    ("date", "in 2 days on Friday", {}, "2026-03-13", None),
    ("date", "for 4 days from today", {}, "2026-03-11/2026-03-14", None),
    ("number", "2.345 €", {"locale": "de-DE"}, 2345, None),
    ("number", "3,125", {"locale": "de-DE"}, 3.125, None),
    ("time", "sept", {"locale": "fr-FR"}, "07:00", None),
    ("date", "mar", {"locale": "es-ES"}, "2026-03-17", None),
    ("duration", "2 and a 1/2 hours", {}, 9000, None),
    ("number", "19ºC", {}, 19, None),
    ("number", "4 lakh", {}, 400000, None),
    ("number", "two million and a half", {}, 2500000, None),
    ("number", "20 USD", {}, 20, None),
    ("number", "5 miles", {}, 5, None),
    ("date", "October, 1st", {}, "2026-10-01", None),
    ("date", "2026-11", {}, "2026-11-01/2026-11-30", None),
    ("date", "end of the month", {}, "2026-03-31", None),
    ("date", "Sunday night 14th June 2026", {}, "2026-06-14", None),
    ("time", "1 hour before 4 pm", {}, "15:00:00", None),
    ("time", "19h30", {"locale": "fr-FR"}, "19:30:00", None),
    ("time", "19:30 Uhr", {"locale": "de-DE"}, "19:30:00", None),
    ("duration", "10 Minuten", {"locale": "de-DE"}, 600, None),
    ("date", "2026年3月20日", {"locale": "ja-JP"}, "2026-03-20", None),
    ("date", "March 3rd", {"prefer": "past"}, "2026-03-03", None),
    ("date", "in November", {"prefer": "past"}, "2025-11-01/2025-11-30", None),
    ("interval", "from March to May", {}, "2026-03-01/2026-05-31", None),
    ("interval", "from 6 to 8 pm today", {}, "2026-03-11T18:00:00/2026-03-11T20:00:00", None),
    ("interval", "the last 30 days", {}, "2026-02-10/2026-03-11", None),
    ("interval", "last quarter", {}, "2025-10-01/2025-12-31", None),
    ("interval", "since January", {}, "2026-01-01/..", None),
    ("money", "twelve dollars and fifty cents", {}, 12.5, "USD"),
    ("money", "nine ninety nine", {}, 9.99, None),
    ("money", "two grand", {}, 2000, None),
    ("money", "2.499 Euro", {"locale": "de-DE"}, 2499, "EUR"),
    ("recurrence", "every other Monday at 4 pm", {}, "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=16;BYMINUTE=0", None),
]


@pytest.mark.parametrize(("kind", "text", "options", "value", "unit"), CASES)
def test_the_value_is_right(kind, text, options, value, unit):
    expected = None if value is None else soda.Resolved(kind, value, unit)
    assert soda.resolve(kind, text, now=NOW, **{"locale": "en-US", **options}) == expected
