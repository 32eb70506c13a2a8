"""Packs a model's functions as the manifest's section CALL. docs/file-formats.md describes the bytes."""

import math
import struct
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, IntFlag, auto
from itertools import groupby
from typing import NamedTuple

from soda.data.functions import Function, Parameter, Presence

_PARAMETER = struct.Struct("<2I2B3HI2Q")  # as soda_parameter
_CHOICE = struct.Struct("<Q2I")  # key, parameter, string
_NO_FAMILY = _MOST_VALUES = 0xFFFF
_HIGHEST_RANK = 2**64 - 1


class _Form(IntEnum):
    """As soda_form."""

    UNDECLARED = 0
    OBJECT = auto()
    BOOLEAN = auto()
    STRING = auto()
    DATE = auto()
    TIME = auto()
    DATE_TIME = auto()
    DURATION = auto()
    NUMBER = auto()
    INTEGER = auto()


class _Flag(IntFlag):
    IS_REQUIRED = auto()
    IS_NULL_IF_UNSAID = auto()
    IS_LIST = auto()
    MAY_REPEAT = auto()
    HAS_CHOICES = auto()


_FORMATS = {"date": _Form.DATE, "time": _Form.TIME, "date-time": _Form.DATE_TIME, "duration": _Form.DURATION}
_PRESENCE = {Presence.OPTIONAL: 0, Presence.REQUIRED: _Flag.IS_REQUIRED, Presence.OR_NULL: _Flag.IS_NULL_IF_UNSAID}


class _Object(NamedTuple):
    name: str
    presence: str
    members: Sequence["Parameter | _Object"]


class PackedFunctions(NamedTuple):
    section: bytes
    strings: list[str]  # to be added to the manifest's


def pack_functions(
    intents: Sequence[str], functions: Sequence[Function], families: Mapping[str, int], first_string: int
) -> PackedFunctions:
    """`families` goes from a slot's name to its first slot."""
    if not functions:
        return PackedFunctions(b"", [])
    strings: dict[str, int] = {}

    def string(text: str) -> int:
        return strings.setdefault(text, first_string + len(strings))

    by_name = {function.name: _Object("", Presence.OPTIONAL, list(_members(function))) for function in functions}
    entries: list[Parameter | _Object | None] = [by_name.get(intent) for intent in intents]
    rows, choices = [], []
    for index, entry in enumerate(entries):  # to which each object adds its members
        if entry is None:
            rows.append(bytes(_PARAMETER.size))
        elif isinstance(entry, _Object):
            name, flags = string(entry.name), _PRESENCE[Presence(entry.presence)]
            members = 0, len(entry.members), len(entries)
            rows.append(_PARAMETER.pack(name, name, _Form.OBJECT, flags, _NO_FAMILY, *members, 0, 0))
            entries += entry.members
        else:
            key = entry.name.removeprefix(f"{entry.object}.") if entry.object else entry.name
            rows.append(_row(entry, string(entry.name), string(key), families.get(entry.name, _NO_FAMILY)))
            choices += [(found_by, index, string(member)) for found_by, member in _choices(entry).items()]
    section = struct.pack("<I", len(rows)) + b"".join(rows) + b"".join(_CHOICE.pack(*row) for row in sorted(choices))
    return PackedFunctions(section, list(strings))


def _members(function: Function) -> Iterator[Parameter | _Object]:
    for name, group in groupby(function.parameters, lambda each: each.object):
        members = list(group)
        yield from [_Object(name, members[0].object_presence, members)] if name else members


def _row(parameter: Parameter, name: int, key: int, family: int) -> bytes:
    form = _Form[parameter.type.upper()]
    if form == _Form.STRING and not parameter.choices:
        form = _FORMATS.get(parameter.format, form)
    flags = _PRESENCE[Presence(parameter.presence)] | _Flag.HAS_CHOICES * bool(parameter.choices)
    fewest, most = 1, 1
    if parameter.is_list:
        flags |= _Flag.IS_LIST | _Flag.MAY_REPEAT * (not parameter.is_set)
        fewest = min(parameter.fewest_items, _MOST_VALUES)
        most = _MOST_VALUES if parameter.most_items is None else min(parameter.most_items, _MOST_VALUES)
    # A string's limits are plain lengths.
    rank = _rank if form >= _Form.NUMBER else lambda length: min(int(length), _HIGHEST_RANK)
    least = 0 if parameter.least is None else rank(parameter.least)
    greatest = _HIGHEST_RANK if parameter.most is None else rank(parameter.most)
    return _PARAMETER.pack(name, key, form, flags, family, fewest, most, parameter.unit_milliseconds, least, greatest)


def _choices(parameter: Parameter) -> dict[int, str]:
    """From the key by which the core finds a member to the member. One that breaks the limits is never given."""
    least = -math.inf if parameter.least is None else parameter.least
    most = math.inf if parameter.most is None else parameter.most
    if parameter.type == "boolean":
        return parameter.members_by_key
    if parameter.type == "string":
        return {key: text for key, text in parameter.members_by_key.items() if least <= len(text) <= most}
    return {_rank(number): "" for number in map(float, parameter.choices) if least <= number <= most}


def _rank(number: float) -> int:
    """As soda_rank_of."""
    bits, sign = int.from_bytes(struct.pack("<d", number), "little"), 1 << 63
    return 2**64 - bits if bits & sign else bits | sign
