"""How a locale writes numbers and dates, and what it pays in. CLDR knows this for every locale."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from soda.locales.tags import checked_locale


@dataclass(frozen=True)
class Customs:
    language: str
    decimal_mark: str = "."
    date_order: str | None = None  # "dmy", "mdy" or "ymd"
    date_mark: str = "/"
    currency: str | None = None


# A model without a locale reads English, and takes "3/4" for neither March nor April.
NO_LOCALE = Customs("en", currency="USD")


@cache
def _known() -> Any:
    return json.loads(files(__package__).joinpath("cldr", "customs.json").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def customs_of(locale: str | None) -> Customs:
    if locale is None:
        return NO_LOCALE
    language, *rest = checked_locale(locale).lower().split("-")
    script = next((part for part in rest if len(part) == 4), "")
    region = next((part for part in rest if len(part) < 4), "")
    language = _known()["aliases"].get(language, language)
    for parts in ((language, script, region), (language, region), (language, script), (language,)):
        if all(parts) and (found := _known()["locales"].get("-".join(parts))):
            decimal_mark, date_order, date_mark, usual_region = found.split()
            currency = _known()["currencies"].get(region or usual_region)
            return Customs(language, decimal_mark, date_order, date_mark, currency)
    return Customs(language, currency=_known()["currencies"].get(region))
