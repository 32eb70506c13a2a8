"""Everyday phrases that look like another value than theirs. Each has the right one, or none."""

from datetime import date, datetime

import pytest
from dateutil.easter import easter

import soda
from tests.values.tagging import NOW

# A locale and a kind, and then each text with its value. Days are in 2026 unless they say otherwise.
CASES = {
    ("en-US", "number"): {"5bn": 5e9, "5b": None, "fifty - two": 52},
    ("en-US", "date"): {
        "the Monday after Christmas": "12-28",
        "the Friday before the 20th": "03-13",
        "the start of the week of March 19": "03-16",
        "the start of the weekend of March 21": "03-21",
    },
    ("en-US", "time"): {"the end of the week of March 19": None, "end of the weekend of March 21": "03-22T23:59:59"},
    ("en-US", "interval"): {
        "the rest of the week of March 12": "03-11/03-15",
        "March 16-20, 2026": "03-16/03-20",
        "over the last 30 days": "02-10/03-11",
        "the previous month": "02-01/02-28",
        "from now until Friday": "03-11/03-13",
        "13:30 to 3": "13:30:00/15:00:00",
        "10 to 2 tonight": "03-11T22:00:00/03-12T02:00:00",
        "10 pm to midnight on Friday": "03-13T22:00:00/03-14T00:00:00",
    },
    ("en-US", "recurrence"): {"every day from 9 am": None, "the end of every quarter": None},
    ("de-DE", "money"): {"1,500 €": None, "1,789 €": 1.789},
    ("de-DE", "quantity"): {"ein Pfund": None},
    ("de-DE", "time"): {"12 Uhr vormittags": "12:00:00"},
    ("de-DE", "date"): {"morgen in einer Woche": "03-19", "Pfingstmontag": "05-25"},
    ("de-DE", "interval"): {
        "von 10 bis 23 Uhr": "10:00:00/23:00:00",
        "von 18 bis 8 Uhr": "18:00:00/08:00:00",
        "seit drei Tagen": "03-08/..",
    },
    ("es-ES", "money"): {"dos con cincuenta": 2.5, "cien con cincuenta euros": 100.5, "veinte con cinco": None},
    ("es-ES", "time"): {"las 12 de la mañana": None, "durante 2 horas": None},
    ("es-ES", "interval"): {"desde el 20 de abril": "04-20/..", "desde el lunes en adelante": "03-16/.."},
    ("es-ES", "recurrence"): {"el primer lunes de cada mes": "FREQ=MONTHLY;BYDAY=1MO", "del 1 al 5 de cada mes": None},
    ("fr-FR", "time"): {"pendant 2 heures": None, "pour 7 heures": "07:00"},
    ("fr-FR", "date"): {"le sept": "04-07", "7 sept": "09-07", "vendredi en huit": None},
    ("fr-FR", "interval"): {"depuis 2 heures": None, "depuis 14h": "14:00:00/..", "du 3 au 12 de sept": "09-03/09-12"},
    ("it-IT", "date"): {"l'11 marzo": "03-11", "marzo '11": "2011-03-01/2011-03-31"},
    ("it-IT", "interval"): {"dal": None, "dal 15 marzo": "03-15/..", "dal 4 al 22 aprile": "04-04/04-22"},
    ("pt-BR", "interval"): {"de segunda a sexta": "03-16/03-20"},
    ("pt-BR", "recurrence"): {
        "toda segunda": "FREQ=WEEKLY;BYDAY=MO",
        "toda segunda quarta e sexta": "FREQ=WEEKLY;BYDAY=MO,WE,FR",
        "toda segunda quarta do mês": "FREQ=MONTHLY;BYDAY=2WE",
        "todo dia 15": "FREQ=MONTHLY;BYMONTHDAY=15",
    },
    ("nl-NL", "time"): {"na 8 uur": None, "na 10 minuten": "03-11T14:30:05"},
    ("zh-CN", "duration"): {"一刻钟": 900, "一个半小时": 5400},
    ("zh-CN", "time"): {"上午十二点": None, "八点十分前": None},
    ("zh-CN", "interval"): {"周五之前": "../03-12", "3到5天": None, "周一和周五": None, "下半周": None},
    ("zh-CN", "recurrence"): {"每周一和周三": "FREQ=WEEKLY;BYDAY=MO,WE"},
    ("ja-JP", "interval"): {"明日から3日間": "03-12/03-14", "明日から15日まで": "03-12/03-15"},
    ("ko-KR", "date"): {"2026. 3. 20.": "03-20"},
}


@pytest.mark.parametrize(("locale", "kind"), CASES)
def test_the_value_is_right_or_missing(locale, kind):
    def value(text):
        found = soda.resolve(kind, text, locale=locale, now=NOW)
        return found and (found.value.replace("2026-", "") if isinstance(found.value, str) else found.value)

    assert {text: value(text) for text in CASES[locale, kind]} == CASES[locale, kind]


@pytest.mark.parametrize(("hour", "day"), [(1, 11), (4, 12), (14, 12)])
def test_tonight_is_the_night_that_is_under_way(hour, day):
    assert soda.resolve("time", "tonight at 3", now=datetime(2026, 3, 11, hour)).value == f"2026-03-{day}T03:00:00"


def test_a_short_year_is_not_far_ahead_where_the_past_is_preferred():
    assert soda.resolve("date", "12/25/68", now=NOW, prefer="past").value == "1968-12-25"


def test_easter_is_where_another_library_has_it():
    years = range(1800, 2200)
    found = [date.fromisoformat(soda.resolve("date", f"Easter {year}").value) for year in years]
    assert found == list(map(easter, years))
