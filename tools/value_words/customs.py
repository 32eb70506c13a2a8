"""The decimal mark, the order of dates and the currency of every locale."""

import re

from babel import Locale, localedata
from babel.core import get_global, parse_locale

from tools.value_words.measures import currency_of


def _usual_region(locale: Locale) -> str:
    likely = get_global("likely_subtags")
    full = likely.get(f"{locale.language}_{locale.script}") or likely.get(locale.language) or locale.language
    return locale.territory or parse_locale(full)[1] or "zz"


def _usual_script(locale: Locale) -> str | None:
    likely = get_global("likely_subtags")
    return parse_locale(likely.get(f"{locale.language}_{locale.territory}") or likely.get(locale.language, "und"))[2]


def _customs(locale: Locale) -> str:
    pattern = re.sub(r"'.*?'", "", locale.date_formats["short"].pattern).lower()
    order = "".join(dict.fromkeys(re.findall("[dmy]", pattern)))
    mark = next((mark for mark in "/.-" if mark in pattern), "/")
    decimal = "," if locale.number_symbols["latn"]["decimal"] == "," else "."
    # The few that write the year, the day and then the month put the day before the month.
    return f"{decimal} {order if order in ('mdy', 'ymd') else 'dmy'} {mark} {_usual_region(locale).lower()}"


def all_customs() -> dict[str, dict[str, str]]:
    """A locale is left out if it writes as its language does."""
    locales: dict[str, str] = {}
    for locale in map(Locale.parse, sorted(set(localedata.locale_identifiers()) - {"root"})):
        if locale.variant:
            continue
        tag, customs = str(locale).lower().replace("_", "-"), _customs(locale)
        if locale.script or customs.split()[:3] != locales.get(locale.language, "").split()[:3]:
            locales[tag] = customs
        if locale.script and locale.territory and locale.script == _usual_script(locale):  # zh-TW is zh-Hant-TW
            locales[f"{locale.language}-{locale.territory.lower()}"] = customs
    regions = sorted(get_global("territory_currencies"))
    aliases = sorted(get_global("language_aliases").items())
    return {
        "aliases": {old: new for old, new in aliases if len(old) == 2 and new in locales and old not in locales},
        "locales": locales,
        "currencies": {region.lower(): code for region in regions if (code := currency_of(region))},
    }
