"""Fresh values in any language that has words: the example, with other numbers, days, months and currencies."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from random import Random

from soda.core import _native
from soda.locales.fresh.digits import other_digits
from soda.locales.fresh.spelling import spellings
from soda.locales.values.customs import customs_of
from soda.locales.values.table import language_for
from soda.locales.values.vocabulary import Spelling, languages, vocabulary_of

_Piece = Callable[[Random], str]
_NOW = (2026, 3, 11, 14, 20, 5)  # any moment serves to tell whether a text has a value
_TRIES = 8  # some draws, such as 30 February, have none
_LONGEST_WORD = 6  # tokens: "veinte y un", 二十一
_SWAPPED = {"weekday", "month", "day", "units", "currency"}
_CURRENCIES = {"USD", "EUR", "GBP"}  # and the locale's own
# A number stays between the bounds that it is in, so that it stays a month, an hour, a day or a minute. One is left
# alone, since it is often an article, and the words beside it are singular.
_RANGES = [(2, 12), (13, 23), (24, 31), (32, 59), (60, 99), (100, 999)]
_WIDER_RANGES = {"number": (2, 120), "percent": (2, 99), "duration": (2, 59), "money": (2, 999), "quantity": (2, 300)}


def has_value(kind: str, text: str, locale: str | None) -> bool:
    return _native.resolve(kind, text, language_for(locale, frozenset([kind])), _NOW, False) is not None


def _key(text: str) -> int:
    return _native.hash_spelling(text)[0]


def _family(spelling: Spelling) -> tuple[object, ...]:
    """Words of one family can take each other's place."""
    return frozenset(sense[:2] for sense in spelling.senses), spelling.text[0].isalpha()


@cache
def _families(locale: str | None) -> dict[tuple[object, ...], list[str]]:
    customs = customs_of(locale)
    families = defaultdict(list)
    for spelling in vocabulary_of(customs.language).spellings.values():
        codes = {sense.value.split()[0] for sense in spelling.senses if sense.meaning == "currency"}
        if spelling.meanings & _SWAPPED and codes <= {*_CURRENCIES, customs.currency}:
            families[_family(spelling)].append(spelling.text)
    return dict(families)


@cache
def _spelled_numbers(language: str) -> dict[int, tuple[int, str]]:
    """Each number in words, with the rules that spell it so."""
    found: dict[int, tuple[int, str]] = {}
    for number in [*range(2, 100), *range(100, 1000, 50)] if language in languages() else []:
        for rules, text in spellings(language, number).items():
            found.setdefault(_key(text), (number, rules))
    return found


def _other_number(kind: str, language: str, number: int, rules: str, rng: Random) -> str:
    least, most = _WIDER_RANGES.get(kind) or next(bounds for bounds in _RANGES if number <= bounds[1])
    # Small and round numbers are said more often than others.
    fresh = rng.randint(least, rng.randint(least, most))
    if fresh > 20 and kind in _WIDER_RANGES and rng.random() < 0.5:
        fresh -= fresh % 5
    is_typed = "cardinal" in rules and rng.random() < 0.4
    return str(fresh) if is_typed else spellings(language, fresh)[rules]


def _piece_for(kind: str, text: str, locale: str | None) -> _Piece | None:
    """What draws other words for these, if they are one word of a value."""
    language = customs_of(locale).language
    if spelled := _spelled_numbers(language).get(_key(text)):
        return partial(_other_number, kind, language, *spelled)
    if spelling := vocabulary_of(language).spellings.get(_key(text)):
        family = _families(locale).get(_family(spelling), [])
        return lambda rng: rng.choice(family) if family and rng.random() < 0.7 else text
    return None


def _kept_words(kind: str, text: str, rng: Random) -> str:
    return other_digits(kind, text, rng) or text


def _find_pieces(kind: str, text: str, locale: str | None) -> Iterator[_Piece]:
    tokens = [token[1:] for token in _native.tokenize(text)]
    done = 0
    for first, (start, _) in enumerate(tokens):
        for _, end in reversed(tokens[first : first + _LONGEST_WORD]):
            is_word = start >= done and re.search(r"[^\W\d]|[$€£¥₹]", text[start:end])
            if is_word and (piece := _piece_for(kind, text[start:end], locale)):
                yield partial(_kept_words, kind, text[done:start])
                yield piece
                done = end
    yield partial(_kept_words, kind, text[done:])


@lru_cache(maxsize=8192)
def _pieces(kind: str, text: str, locale: str | None) -> tuple[_Piece, ...]:
    return tuple(_find_pieces(kind, text, locale)) if has_value(kind, text, locale) else ()


def vary(kind: str, text: str, locale: str | None, rng: Random) -> str | None:
    """Another value in the same shape. None if `text` has no value, or no draw had one."""
    pieces = _pieces(kind, text, locale)
    draws = ("".join(piece(rng) for piece in pieces) for _ in range(_TRIES if pieces else 0))
    return next((fresh for fresh in draws if has_value(kind, fresh, locale)), None)


def is_bound(text: str, sentence: str, locale: str | None) -> bool:
    """Whether a word beside the value, such as "am" or "Grad", limits what may stand in its place."""
    before, found, after = sentence.partition(text)
    beside = [*_native.tokenize(before)[-1:], *_native.tokenize(after)[:1]]
    known = vocabulary_of(customs_of(locale).language).spellings
    return not found or any(_key(word) in known for word, _, _ in beside)
