"""The locales that files declare, and the choice of one where they hold several."""

import re
from collections.abc import Sequence

from soda.data.dataset import AddNote
from soda.data.example import Origin
from soda.errors import DataError, SettingError
from soda.locales.tags import language_of, tidy_locale

_OTHERS_LEFT_OUT = "other languages left out"


class Locales:
    def __init__(self, note: AddNote, asked: str | None = None) -> None:
        """With `asked`, what is declared to be in another language is left out."""
        if asked is not None and not re.fullmatch("[a-z]{2,3}", language_of(asked)):
            raise SettingError(f"{asked!r} is not a locale. Write a BCP 47 tag, such as de or de-DE.")
        self.asked = asked
        self._note = note
        self._declared: dict[str, Origin] = {}
        self._left_out: set[tuple[str, str]] = set()  # locale and file

    @property
    def left_out_all(self) -> bool:
        """Whether languages were declared, and the one asked for is not among them."""
        return bool(self._left_out) and not self._declared

    @property
    def current(self) -> str | None:
        """The best guess so far, for wording numbers."""
        return self.asked or self._shared()

    def admit(self, written: str | None, origin: Origin) -> bool:
        """Records a declared locale, and tells whether to read what declares it."""
        locale = tidy_locale(written)
        if locale is None:
            return True
        if self.asked is None or language_of(locale) == language_of(self.asked):
            self._declared.setdefault(locale, origin)
            return True
        if (locale, origin.file) not in self._left_out:
            self._left_out.add((locale, origin.file))
            self._note(_OTHERS_LEFT_OUT, f"It is in {locale}, and {self.asked} was asked for.", origin)
        return False

    def choose(self, held: Sequence[str], own: str | None, origin: Origin) -> str | None:
        """For an export that `held` several languages: the one asked for, else its `own`, else the first."""
        wishes = [wish for wish in (self.asked, own) if wish]
        fitting = [each for wish in wishes for each in _closest_first(held, wish)]
        chosen = next(iter([*fitting, *held]), own)
        if others := sorted(set(held) - {chosen}):
            message = f"{chosen} is read, and not {', '.join(others)}. Pick another with --locale."
            self._note(_OTHERS_LEFT_OUT, message, origin)
        return chosen

    def refuse_mix(self) -> None:
        """For templates, which would draw the values of one language into the sentences of another."""
        if self._are_mixed():
            raise DataError(
                f"{next(reversed(self._declared.values()))}: The templates mix languages "
                f"({', '.join(sorted(self._declared))}). Give the files of one, or pick it with --locale."
            )

    def finish(self) -> str | None:
        if self._are_mixed():
            message = f"{', '.join(sorted(self._declared))} are read as one, with no locale. Pick one with --locale."
            self._note("languages mixed", message, next(reversed(self._declared.values())))
        return self._shared()

    def _are_mixed(self) -> bool:
        return len(set(map(language_of, self._declared))) > 1

    def _shared(self) -> str | None:
        """en and en-US give en-US; en-GB and en-US give en."""
        if not self._declared or self._are_mixed():
            return None
        regional = [locale for locale in self._declared if "-" in locale]
        return regional[0] if len(regional) == 1 else language_of(next(iter(self._declared)))


def _closest_first(held: Sequence[str], wish: str) -> list[str]:
    same_language = [each for each in held if language_of(each) == language_of(wish)]
    return sorted(same_language, key=lambda each: (tidy_locale(each) != tidy_locale(wish), len(each)))
