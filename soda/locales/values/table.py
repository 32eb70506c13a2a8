"""Packs a locale's words and customs for the core. docs/file-formats.md describes the bytes."""

import struct
from collections.abc import Collection, Iterator
from functools import lru_cache

from soda.locales.values import terms
from soda.locales.values.customs import NO_LOCALE, Customs, customs_of
from soda.locales.values.vocabulary import Sense, Spelling, expand, read_file, vocabulary_of

_HEAD = struct.Struct("<3H2B")  # entries, bytes of names, customs, order of dates, longest spelling

_NUMBER_KINDS = {"number", "ordinal", "percent", "money", "quantity"}
_CALENDAR_KINDS = {"time", "date", "interval", "recurrence"}
_RELEASED_KINDS = {"number", "ordinal", "percent", "duration", "time", "date"}


def _read_by(first: str, last: str, *kinds: str) -> dict[str, set[str]]:
    """For a run of meanings, in the order of meanings.h."""
    names = list(terms.MEANINGS)
    return {name: set(kinds) for name in names[names.index(first) : names.index(last) + 1]}


# The kinds that read a meaning. Any kind may read one that is not here.
_READ_BY: dict[str, set[str]] = {
    **_read_by("below_zero", "counted", *_NUMBER_KINDS),
    **_read_by("percent", "full", *_NUMBER_KINDS),
    **_read_by("currency", "money_scale", "money", "number"),
    **_read_by("measure", "speed", "quantity", "number"),
    **_read_by("subunit", "unsaid_subunit", "money", "quantity", "number"),
    **_read_by("unit", "on", "duration", "quantity", *_CALENDAR_KINDS),
    **_read_by("noon", "other", *_CALENDAR_KINDS),
    **_read_by("during", "easter", *_CALENDAR_KINDS),
    "relative": {"duration", *_CALENDAR_KINDS},
    "common": set(),
}

# What a word for a unit also means, so that "5 feet 2 inches" and "1 meter 80" are one quantity.
_UNIT_SENSES = {
    "degree": [("degrees", "")],
    "foot": [("unsaid_subunit", "12")],
    "inch": [("subunit", "12"), ("subunit_of", "foot")],
    "ounce": [("subunit", "16"), ("subunit_of", "pound")],
    "meter": [("unsaid_subunit", "100"), ("subunit", "1000"), ("subunit_of", "kilometer")],
    "centimeter": [("subunit", "100"), ("subunit_of", "meter")],
    "gram": [("subunit", "1000"), ("subunit_of", "kilogram")],
}

# In a language of compounds, the meanings whose words may be parts of one, and the fewest letters that they need.
_JOINING = {
    **dict.fromkeys(["cardinal", "ordinal", "scale", "ordinal_scale", "fraction", "fraction_suffix", "and"], 2),
    **dict.fromkeys(["multiple", "unit", "edge"], 3),
    **dict.fromkeys(["units", "day", "part_of_day"], 4),
    "weekday": 6,
}


def _is_needed(spelling: Spelling, kinds: Collection[str], currencies: Collection[str] | None) -> bool:
    """`currencies` are the only ones to keep, unless it is None."""

    def is_read(sense: Sense) -> bool:
        if sense.meaning == "currency" and currencies is not None and sense.value not in currencies:
            return False
        return sense.meaning not in _READ_BY or not _READ_BY[sense.meaning].isdisjoint(kinds)

    return len({sense.place for sense in spelling.senses if is_read(sense)}) == spelling.word_count


def _localized(spelling: Spelling, currency: str | None, groups: list[str]) -> Spelling:
    """Settles which currency a shared word means here, and adds the senses that follow from others."""
    senses = set()
    for sense in spelling.senses:
        if sense.meaning in ("currency", "subunit_alone"):
            codes = sense.value.split()
            code = currency if currency in codes else codes[0]
            if code != "?":
                senses.add(sense._replace(value=code))
            if code != "?" and sense.meaning == "currency" and len(codes) > 1:
                senses.add(Sense(sense.place, "shared_currency", str(groups.index(sense.value))))
            elif sense.meaning == "currency" and spelling.text.upper() == code:
                numbers = (number for number, group in enumerate(groups) if code in group.split())
                senses.update(Sense(sense.place, "currency_in_group", str(number)) for number in numbers)
        else:
            senses.add(sense)
        if sense.meaning == "measure" and "subunit" not in spelling.meanings:
            senses.update(Sense(sense.place, *implied) for implied in _UNIT_SENSES.get(sense.value, ()))
    return Spelling(spelling.text, spelling.length, frozenset(senses))


def _selected(customs: Customs, kinds: Collection[str], every_currency: bool) -> Iterator[tuple[int, Spelling]]:
    spellings = vocabulary_of(customs.language).spellings
    shared = (sense for spelling in spellings.values() for sense in spelling.senses if sense.meaning == "currency")
    groups = sorted({sense.value for sense in shared if " " in sense.value})
    usual = {*expand(read_file("cldr", "shared")["usual_currencies"]), customs.currency or ""}
    for digest, spelling in spellings.items():
        spelling = _localized(spelling, customs.currency, groups)
        senses = frozenset(sense for sense in spelling.senses if sense.meaning != "currency_in_group")
        essential = Spelling(spelling.text, spelling.length, senses)
        if senses and _is_needed(essential, kinds, None if every_currency else usual):
            yield digest, spelling


def _head(customs: Customs, language_customs: Collection[str], entries: int, names: int, longest: int) -> bytes:
    own = {
        "decimal_comma": customs.decimal_mark == ",",
        "dashed_dates": customs.date_mark == "-" and customs.date_order != "ymd",
        "dotted_dates": customs.date_mark == "." and customs.date_order != "ymd",
    }
    bits = sum(1 << bit for bit, name in enumerate(terms.CUSTOMS) if name in language_customs or own.get(name))
    return _HEAD.pack(entries, names, bits, terms.DATE_ORDERS.index(customs.date_order), longest)


def pack(customs: Customs, kinds: Collection[str], every_currency: bool) -> bytes:
    """The words that slots of those kinds need."""
    language_customs = vocabulary_of(customs.language).customs
    spellings = dict(_selected(customs, kinds, every_currency))
    senses = (sense for spelling in spellings.values() for sense in spelling.senses)
    names, places = b"", {}
    for name in sorted({sense.value for sense in senses if sense.meaning in terms.NAMING}):
        places[name] = len(names)
        names += name.encode() + b"\0"

    entries = []
    for digest, spelling in spellings.items():
        letters = len(spelling.text)
        joins = "compounds" in language_customs and any(letters >= _JOINING.get(name, 99) for name in spelling.meanings)
        for place, meaning, text in spelling.senses:
            value = places[text] if meaning in terms.NAMING else terms.value_of(meaning, text)
            fields = digest >> 57 << 25 | place << 23 | joins << 22 | terms.MEANINGS[meaning] << 15 | value
            entries.append((digest & 0xFFFFFFFF, fields))
    longest = max(spelling.length for spelling in spellings.values())
    head = _head(customs, language_customs, len(entries), len(names), longest)
    return head + b"".join(struct.pack("<2I", *entry) for entry in sorted(entries)) + names


def built_in_english() -> bytes:
    """What the library itself holds: every kind, but only the usual currencies."""
    return pack(NO_LOCALE, _NUMBER_KINDS | _CALENDAR_KINDS | {"duration"}, every_currency=False)


@lru_cache(maxsize=64)
def language_for(locale: str | None, kinds: frozenset[str]) -> bytes:
    """What a model with slots of those kinds carries. It is empty where the library's own English is all it needs."""
    customs = customs_of(locale)
    if not kinds:
        return b""
    if customs.language != "en" or "money" in kinds:
        return pack(customs, kinds, every_currency="money" in kinds)
    has_own_customs = locale is not None and (customs.decimal_mark == "," or not kinds.isdisjoint(_CALENDAR_KINDS))
    # Release 1 takes a kind that it lacks for damage, but a section that it lacks for a sign of a newer model.
    if not has_own_customs and kinds <= _RELEASED_KINDS:
        return b""
    return _head(customs, {*vocabulary_of("en").customs, "built_in_words"}, entries=0, names=0, longest=0)
