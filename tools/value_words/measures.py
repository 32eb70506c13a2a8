"""Units and currencies."""

from datetime import date

from babel import Locale
from babel.core import get_global
from babel.numbers import get_territory_currencies

from tools.value_words.words import Words, is_unspaced

# The day on which a currency must be legal tender. A fixed one keeps the output the same.
_TODAY = date(2026, 1, 1)
# The most traded currencies, and those of the largest countries of the nine languages. Any slot may name these.
USUAL_CURRENCIES = ("USD", "EUR", "JPY", "GBP", "CNY", "AUD", "CAD", "CHF", "HKD", "SGD", "NZD", "INR", "MXN", "BRL")
# Those of CLDR's units that commands are likely to have.
_UNITS = {
    "length": "millimeter centimeter meter kilometer inch foot yard mile",
    "area": "square-meter square-kilometer square-foot square-mile hectare acre",
    "volume": "milliliter centiliter deciliter liter cubic-meter teaspoon tablespoon cup fluid-ounce pint quart gallon",
    "mass": "milligram gram kilogram tonne ounce pound stone",
    "speed": "kilometer-per-hour mile-per-hour meter-per-second knot",
    "temperature": "celsius fahrenheit kelvin",
    "angle": "degree",
    "power": "watt kilowatt",
    "energy": "kilocalorie kilojoule kilowatt-hour",
    "electric": "volt ampere",
    "frequency": "hertz kilohertz megahertz gigahertz",
    "pressure": "bar hectopascal pound-force-per-square-inch",
    "digital": "byte kilobyte megabyte gigabyte terabyte",
    "light": "lumen lux",
}
# CLDR gives most languages these for the inch, the pint and the stone.
_WORDS_OF_THEIR_OWN = {"in", "pt", "st"}


def unit_names(locale: Locale, unit: str, width: str) -> dict[str, str]:
    """By plural form and grammatical case, from patterns such as "{0} meters"."""
    patterns = locale._data["unit_patterns"].get(unit, {}).get(width, {})
    after = {form: text for form, text in patterns.items() if form != "per" and str(text).startswith("{0}")}
    return {form: text.removeprefix("{0}").strip() for form, text in after.items()}


def add_units(words: Words, locale: Locale) -> None:
    for category, units in _UNITS.items():
        for unit in units.split():
            for width in ("long", "short"):
                names = set(unit_names(locale, f"{category}-{unit}", width).values()) - _WORDS_OF_THEIR_OWN
                words.add(f"measure {unit}", *(name for name in names if len(name) > 1 or is_unspaced(name)))


def currency_of(region: str) -> str | None:
    return next(iter(get_territory_currencies(region, _TODAY)), None)


def _current_currencies() -> list[str]:
    regions = get_global("territory_currencies")
    return sorted({code for region in regions for code in get_territory_currencies(region, _TODAY)})


def add_currency_codes(words: Words) -> None:
    for code in _current_currencies():
        words.add(f"currency {code}", code)
        if code not in USUAL_CURRENCIES:
            words.add("common", code)  # "all", "try" and "top" are codes too


def add_currencies(words: Words, locale: Locale) -> None:
    for code in _current_currencies():
        names = {locale.currencies.get(code, ""), *locale._data["currency_names_plural"].get(code, {}).values()}
        symbol = locale.currency_symbols.get(code, code)
        words.add(f"currency {code}", *names, *([symbol] if symbol != code and not symbol.isalpha() else []))
