"""The typed value of a piece of text, with no model."""

import time
from datetime import datetime

from soda.core import _native
from soda.data.kinds import Kind
from soda.errors import SettingError
from soda.runtime.results import Resolved


def resolve(
    kind: str, text: str, *, locale: str | None = None, now: datetime | None = None, prefer: str = "future"
) -> Resolved | None:
    """The value that all of `text` has as that kind, or None if it has no certain one.

    `locale` is a BCP 47 tag, and English without one. Dates and times are relative to `now`, or else to the clock.
    `prefer` is "future" or "past": which "Friday" or "March 3" is meant.
    """
    from soda.locales.values.table import language_for  # which parsing has no need of

    if kind not in tuple(Kind):
        raise SettingError(f"There is no kind {kind!r}. The kinds are {', '.join(Kind)}.")
    if prefer not in ("future", "past"):
        raise SettingError(f"prefer is 'future' or 'past', not {prefer!r}.")
    moment = time.localtime() if now is None else now.timetuple()
    found = _native.resolve(kind, text, language_for(locale, frozenset([kind])), moment[:6], prefer == "past")
    return None if found is None else Resolved(str(kind), *found)
