"""Draws the numbers of a range, in digits or in words."""

from collections.abc import Sequence
from functools import cache
from random import Random

from unicode_rbnf import RbnfEngine

from soda.data.reading.templates.parts import Draw
from soda.data.reading.vocabulary import Entry

SHARE_IN_WORDS = 0.3  # speech recognizers write most numbers in digits
_LARGEST_SPELLED = 10**9


def numbers_of(
    numbers: range, locale: str | None, *, in_words: float = SHARE_IN_WORDS, tenths: Sequence[int] = (0,)
) -> Draw:
    """Without a `locale` whose words are known, only digits. One of `tenths` follows the decimal point."""
    speller = _speller(locale) if locale else None

    def draw(rng: Random) -> Entry:
        number = rng.randrange(numbers.start, numbers.stop, numbers.step)
        tenth = rng.choice(tenths)
        if tenth and number < numbers.stop - 1:
            return Entry(f"{number}.{tenth}")
        if speller and abs(number) < _LARGEST_SPELLED and rng.random() < in_words:
            words = speller.format_number(number).text.replace("\N{SOFT HYPHEN}", "")
            return Entry(words.replace("-", rng.choice("-  ")))
        return Entry(str(number))

    return draw


@cache
def _speller(locale: str) -> RbnfEngine | None:
    known = RbnfEngine.get_supported_languages()
    names = [name for name in (locale.replace("-", "_"), locale.split("-")[0]) if name in known]
    return RbnfEngine.for_language(names[0]) if names else None
