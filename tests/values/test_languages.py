"""Random values, spelled in each language by other libraries, are read back."""

from datetime import date, datetime, timedelta
from random import Random

import pytest
from babel import Locale, dates, localedata, numbers, units
from num2words import num2words
from unicode_rbnf import FormatPurpose, RbnfEngine

import soda
from soda.data.kinds import Kind
from soda.locales.values.vocabulary import languages

NOW = datetime(2026, 3, 11, 14, 20, 5)
LOCALES = ["en-US", "en-GB", "en-IN", "de-DE", "es-ES", "fr-FR", "it-IT", "pt-BR", "nl-NL", "zh-CN", "ja-JP"]
in_each_locale = pytest.mark.parametrize("locale", LOCALES)


def misread(kind, locale, spelled, **options):
    """`spelled` has a value, or a value and its unit, for each text."""
    found = {text: soda.resolve(kind, text, locale=locale, now=NOW, **options) for text in spelled}
    read = {text: each and ((each.value, each.unit) if each.unit else each.value) for text, each in found.items()}
    return {text: read[text] for text in spelled if read[text] != spelled[text]}


def cldr(locale):
    return Locale.parse(locale, sep="-")


def whole_numbers(count):
    rng = Random(0)
    sparse = [int("".join(rng.choice("0000123456789") for _ in range(12))) for _ in range(count)]
    return [*range(130), *sparse, *(rng.randrange(10 ** rng.randint(3, 12)) for _ in range(count))]


def days(count):
    rng = Random(1)
    return [date(1980, 1, 1) + timedelta(rng.randrange(90 * 365)) for _ in range(count)]


def test_every_language_is_tested():
    assert sorted({locale[:2] for locale in LOCALES}) == languages()


@pytest.mark.parametrize("language", languages())
def test_whole_numbers_in_words(language):
    engine = RbnfEngine.for_language(language)
    assert misread("number", language, {engine.format_number(each).text: each for each in whole_numbers(100)}) == {}


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt_BR", "nl", "ja"])
def test_whole_numbers_as_a_library_other_than_cldr_spells_them(language):
    # It misspells the 18 of the Italian 118.
    spelled = {num2words(each, lang=language).replace("dicotto", "diciotto"): each for each in whole_numbers(100)}
    assert misread("number", language, spelled) == {}


@pytest.mark.parametrize("language", languages())
def test_ordinals_in_words(language):
    engine = RbnfEngine.for_language(language)
    places = [*range(1, 130), *Random(0).sample(range(130, 1000), 40)]
    assert misread("ordinal", language, {engine.format_number(n, FormatPurpose.ORDINAL).text: n for n in places}) == {}


@in_each_locale
def test_money_and_percentages(locale):
    rng, money, shares = Random(2), {}, {}
    for _ in range(60):
        amount, code = (
            rng.randrange(-(10**4), 10**9) / 100,
            rng.choice(["EUR", "GBP", "USD", "CHF", "SEK", "BRL", "INR"]),
        )
        money[numbers.format_currency(amount, code, locale=cldr(locale))] = amount, code
        money[numbers.format_currency(amount, code, locale=cldr(locale), format_type="name")] = amount, code
        share = rng.randrange(300)
        shares[numbers.format_percent(share / 100, locale=cldr(locale))] = share
    assert misread("money", locale, money) | misread("percent", locale, shares) == {}


@in_each_locale
def test_quantities_and_durations(locale):
    rng, quantities, durations = Random(3), {}, {}
    names = "kilometer mile inch kilogram gram milliliter celsius fahrenheit kilometer-per-hour gigabyte watt".split()
    for name, length in ((name, length) for name in names for length in ("long", "short")):
        amount = rng.randrange(1, 10**5) / 10
        text = units.format_unit(amount, name, length, locale=cldr(locale))
        # CLDR gives most languages the English "in", which to several of them is a preposition.
        quantities[text] = None if text.endswith(" in") and not locale.startswith("en") else (amount, name)
    for name, seconds in {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}.items():
        for count in (1, rng.randint(2, 90)):
            durations[units.format_unit(count, f"duration-{name}", locale=cldr(locale))] = count * seconds
    assert misread("quantity", locale, quantities) | misread("duration", locale, durations) == {}


@in_each_locale
def test_dates_and_times(locale):
    widths = ("medium", "long", "full")
    spelled = {dates.format_date(day, width, cldr(locale)): str(day) for day in days(40) for width in widths}
    spelled |= {dates.format_date(day, "short", cldr(locale)): str(day) for day in days(40)}
    for count in range(2, 40, 3):
        for delta in (timedelta(count), -timedelta(count)):
            text = dates.format_timedelta(delta, "day", threshold=99, add_direction=True, locale=cldr(locale))
            spelled[text] = str(NOW.date() + delta)
    moments = [NOW + timedelta(seconds=seconds) for seconds in Random(4).sample(range(86400), 60)]
    times = {dates.format_time(each.time(), "medium", locale=cldr(locale)): f"{each:%H:%M:%S}" for each in moments}
    assert misread("date", locale, spelled) | misread("time", locale, times) == {}


@in_each_locale
def test_ranges_of_days(locale):
    rng, spelled = Random(5), {}
    for first in days(40):
        last = first + timedelta(rng.choice([rng.randint(1, 9), rng.randint(20, 400)]))
        spelled[dates.format_interval(first, last, "yMMMd", locale=cldr(locale))] = f"{first}/{last}"
    assert misread("interval", locale, spelled) == {}


@in_each_locale
@pytest.mark.parametrize("prefer", ["future", "past"])
def test_a_day_without_its_year_is_the_nearest_in_the_preferred_direction(locale, prefer):
    near = [NOW.date() + timedelta(count if prefer == "future" else -count) for count in range(365)]
    spelled = {dates.format_skeleton("MMMMd", day, locale=cldr(locale)): str(day) for day in near[::11]}
    spelled |= {dates.format_date(day, "EEEE", cldr(locale)): str(day) for day in near[:7]}
    assert misread("date", locale, spelled, prefer=prefer) == {}


def test_any_other_locale_has_its_separators_and_its_order_of_dates():
    names = sorted(name for name in localedata.locale_identifiers() if name.count("_") == 1 and name[-2:].isupper())
    for name in Random(6).sample([name for name in names if name[:2] not in languages()], 40):
        locale, pattern = Locale.parse(name), Locale.parse(name).date_formats["short"].pattern
        number = numbers.format_decimal(1234567.25, locale=locale, numbering_system="default")
        assert misread("number", name, {number: 1234567.25, "five": None}) == {}, name
        fields = sorted("dMy", key=pattern.index)
        if fields != list("ydM"):  # which reads as ISO 8601
            text = "/".join({"d": "3", "M": "4", "y": "2027"}[field] for field in fields)
            assert misread("date", name, {text: "2027-04-03"}) == {}, name


@pytest.mark.parametrize("locale", [*(each for each in LOCALES if not each.startswith("en")), "sv-SE"])
def test_english_words_never_fire_in_another_language(locale):
    english = (
        "two|twenty five|first|a third|an hour|ten hours|tomorrow|Friday|next week|July 4|noon|7 o'clock|daily|5 bucks"
    )
    assert [text for text in english.split("|") for kind in Kind if soda.resolve(kind, text, locale=locale)] == []
