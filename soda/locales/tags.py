"""BCP 47 tags, such as de-DE, by which a user or a file names a language."""

import re
from functools import lru_cache

from soda.errors import SettingError

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|[0-9]{3}))?")  # language, script, region
_NO_LANGUAGE = ("xx", "und", "mul")  # xx is spaCy's and Rasa's word for any language


@lru_cache(maxsize=256)
def tidy_locale(written: str | None) -> str | None:
    """As BCP 47 writes it: pt_br gives pt-BR. None if it is no tag."""
    tag = _TAG.fullmatch((written or "").strip().lower().replace("_", "-"))
    if not tag or tag[1] in _NO_LANGUAGE:
        return None
    language, script, region = tag.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def checked_locale(given: str) -> str:
    """A user's own choice, tidied."""
    if locale := tidy_locale(given):
        return locale
    raise SettingError(f"{given!r} is not a locale. Write a BCP 47 tag, such as de or de-DE.")


def language_of(locale: str | None) -> str:
    """A model without a locale counts as English."""
    return re.split("[-_]", (locale or "en").lower())[0]


def is_english(locale: str | None) -> bool:
    return language_of(locale) == "en"
