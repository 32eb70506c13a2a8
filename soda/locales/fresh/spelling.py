"""Spells numbers by CLDR's rules."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine


@cache
def _engine(language: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # parsing needs no other package, and imports this module's package

    return RbnfEngine.for_language(language)


@lru_cache(maxsize=4096)
def spellings(language: str, number: int) -> dict[str, str]:
    """The number as a cardinal and as an ordinal, in each gender and case, by the name of CLDR's rules."""
    engine = _engine(language)
    names = [name for name in engine.rulesets if name.startswith(("spellout-cardinal", "spellout-ordinal"))]
    return engine.format_number(number, ruleset_names=names).text_by_ruleset
