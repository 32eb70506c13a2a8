"""Finds the words of a language's numbers, by having CLDR's rules spell them."""

import re
from collections.abc import Sequence

from unicode_rbnf import FormatPurpose, RbnfEngine

from tools.value_words.words import Words, is_unspaced

_LARGEST_SCALE = 12
# Rules for years, days of the lunar month, and the insides of other rules.
_WANTED_RULES = re.compile(r"spellout-(numbering$|cardinal|ordinal)")


class _Speller:
    def __init__(self, variants: Sequence[str]) -> None:
        known = RbnfEngine.get_supported_languages()
        self._engines = [RbnfEngine.for_language(variant) for variant in variants if variant in known]

    def _forms(self, number: float, purpose: FormatPurpose) -> list[tuple[str, str]]:
        spelled = (engine.format_number(number, purpose).text_by_ruleset for engine in self._engines)
        forms = [(rule, text) for by_rule in spelled for rule, text in by_rule.items() if _WANTED_RULES.match(rule)]
        return [(rule, text.lower().replace("-", " ").replace("\xad", "")) for rule, text in forms]

    def cardinals(self, number: float) -> set[str]:
        return {text for _, text in self._forms(number, FormatPurpose.CARDINAL)}

    def ordinals(self, number: int, plural: bool = False) -> set[str]:
        return {text for rule, text in self._forms(number, FormatPurpose.ORDINAL) if ("plural" in rule) == plural}


def _is_pair(text: str, firsts: set[str], seconds: set[str]) -> bool:
    return any(text == f"{first} {second}" for first in firsts for second in seconds)


def _add_below_hundred(words: Words, speller: _Speller) -> bool:
    """Leaves out what the grammar can put together. Gives whether any is like "twenty one"."""
    has_pairs = False
    for number in range(100):
        tens, ones = number - number % 10, number % 10
        for text in speller.cardinals(number):
            is_pair = tens >= 20 and _is_pair(text, speller.cardinals(tens), speller.cardinals(ones))
            has_pairs |= is_pair
            if not is_pair:
                words.add(f"cardinal {number}", text)
        firsts = speller.ordinals(tens) | (speller.cardinals(tens) if tens >= 20 else set())
        for text in speller.ordinals(number):
            if not _is_pair(text, firsts, speller.ordinals(ones)):
                words.add(f"ordinal {number}", text)
        # Where ordinals have a plural, it is the denominator of a fraction.
        if 3 <= number <= 20:
            words.add(
                f"fraction {number}", *(text for text in speller.ordinals(number, plural=True) if " " not in text)
            )
    return has_pairs


def _without_factor(text: str, factors: set[str]) -> str | None:
    starts = [factor for factor in factors if text.startswith(factor)]
    return text.removeprefix(max(starts, key=len)).strip() if starts else None


def _add_scales(words: Words, speller: _Speller, with_ordinals: bool) -> None:
    """A scale is what is left of 1000 or 2000 without its "one" or "two", unless it is made of smaller ones."""
    spellers = {"scale": speller.cardinals, **({"ordinal_scale": speller.ordinals} if with_ordinals else {})}
    for meaning, spell in spellers.items():
        found: set[str] = set()
        for exponent in range(2, _LARGEST_SCALE + 1):
            texts = {_without_factor(text, speller.cardinals(1)) or text for text in spell(10**exponent)}
            texts |= {_without_factor(text, speller.cardinals(2)) or "" for text in spell(2 * 10**exponent)}
            new = {text for text in texts if text and " " not in text and not text.endswith(tuple(found))}
            if meaning == "scale" or f"scale {exponent}" in words:
                words.add(f"{meaning} {exponent}", *new)
            found |= new
    for exponent in (2, 3):
        words.add(f"fraction {10**exponent}", *speller.ordinals(10**exponent, plural=True))


def _add_sign_and_point(words: Words, speller: _Speller) -> None:
    one, five = speller.cardinals(1), speller.cardinals(5)
    for text in speller.cardinals(-5):
        words.add("minus", *(text.removesuffix(last) for last in five if text.endswith(last)))
    for text in speller.cardinals(1.5):
        middle = _without_factor(text, one) or ""
        words.add("point", *(middle.removesuffix(last) for last in five if middle.endswith(last)))


def add_numbers(words: Words, variants: Sequence[str]) -> list[str]:
    """Gives the customs that the numbers show."""
    speller = _Speller(variants)
    if not speller.cardinals(1):
        return []
    _add_sign_and_point(words, speller)
    if any(map(is_unspaced, speller.cardinals(1))):
        for digit in range(10):
            words.add(f"cardinal {digit}", *speller.cardinals(digit))
        words.add("ten", *(text[-1] for text in speller.cardinals(10)))
        words.add("ordinal_prefix", *(text[:-1] for text in speller.ordinals(1)))
        _add_scales(words, speller, with_ordinals=False)
        return []
    has_pairs = _add_below_hundred(words, speller)
    for hundreds in range(200, 1000, 100):
        words.add(f"cardinal {hundreds}", *(text for text in speller.cardinals(hundreds) if " " not in text))
        words.add(f"ordinal {hundreds}", *(text for text in speller.ordinals(hundreds) if " " not in text))
    _add_scales(words, speller, with_ordinals=True)
    return ["tens_then_units"] * has_pairs
