"""Fresh values for typed slots, which augmentation and templates put into sentences."""

from random import Random

from soda.errors import DataError
from soda.locales.fresh import english, english_shapes, variation
from soda.locales.fresh.digits import other_digits
from soda.locales.values.customs import customs_of
from soda.locales.values.vocabulary import examples_of, languages

# A bare number may be any of the other kinds, whose unit then stands outside the slot.
_SAID_WHOLE = {"duration", "time", "date", "money", "interval", "recurrence"}


def has_words(locale: str | None) -> bool:
    """Whether values are drawn in the locale's language, and not only in digits."""
    return customs_of(locale).language in languages()


def draw(kind: str, rng: Random, locale: str | None = None) -> str:
    """A value of that kind in the locale's language, or in digits if it has no words."""
    language = customs_of(locale).language
    if language == "en" and kind in english.BY_KIND:
        return english.BY_KIND[kind](rng)
    if not examples_of(language, kind):
        raise DataError(f"SoDA has no words for a {kind} in the locale {locale}. List some values for that slot.")
    example = rng.choice(examples_of(language, kind))
    return variation.vary(kind, example, locale, rng) or example


def draw_like(kind: str, example_text: str, rng: Random, sentence: str = "", locale: str | None = None) -> str | None:
    """A fresh value that can stand where `example_text` stood in `sentence`, or None if there is none that surely does.

    Without a locale, English words go in only where the example or its sentence is plainly English.
    """
    language = customs_of(locale).language
    if locale is None and not english_shapes.is_plainly_english(example_text, sentence):
        return other_digits(kind, example_text, rng)
    if language == "en" and kind in english.BY_KIND and english_shapes.knows_words(example_text):
        return english_shapes.draw_like(kind, example_text, rng, sentence)

    varied = variation.vary(kind, example_text, locale, rng)
    if varied is None:
        return other_digits(kind, example_text, rng)
    is_free = (
        kind in _SAID_WHOLE and not example_text.isdigit() and not variation.is_bound(example_text, sentence, locale)
    )
    return draw(kind, rng, locale) if is_free and examples_of(language, kind) and rng.random() < 0.5 else varied
