"""What a parser returns.

The core fills in these classes by the names that soda/core/host/fields.c writes. A new field goes last, with a default.
"""

from dataclasses import asdict, dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_type_hints


@dataclass(frozen=True, slots=True)
class Resolved:
    """A typed value: a number, seconds for a duration, ISO 8601 for a time, date or interval, or an RFC 5545 rule."""

    kind: str
    value: int | float | str
    unit: str | None = None  # ISO 4217 for money, CLDR's name for a quantity; None if none was said


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    role: str | None
    text: str  # the caller's own text[start:end]
    value: str  # the canonical form from synonyms or run-time values, else the text
    resolved: Resolved | None
    start: int
    end: int
    confidence: float
    negated: bool = False  # the user ruled this value out, as in "except the kitchen". It is no argument of the call.


@dataclass(frozen=True, slots=True)
class RankedIntent:
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Call:
    """A parse as the call of a function. With nothing missing, it is valid under the function's schema."""

    name: str
    arguments: dict[str, Any] = field(hash=False)  # as JSON would hold them
    missing: tuple[str, ...] = ()  # required parameters that have no value; each may be given as `expect`


@dataclass(frozen=True, slots=True)
class Parse:
    text: str
    intent: str | None  # None if rejected, without words, or from a model without intents
    confidence: float  # of the first intent in the ranking; 0 if there is none
    rejected: bool
    ranking: tuple[RankedIntent, ...]  # best first, at most 5
    slots: tuple[Slot, ...]
    # None if there is no intent. Code that makes a Parse without it, to compare with a parser's, keeps working.
    call: Call | None = field(default=None, compare=False)
    # The sentence's further commands. The fields above describe the first, and every offset counts in `text`.
    then: tuple["Parse", ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda parse --json` prints."""
        return asdict(self, dict_factory=_with_lists)


def _with_lists(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in items}


def parse_from_dict(record: dict[str, Any]) -> Parse:
    """The reverse of `Parse.to_dict`. It skips the fields of a newer version, and has defaults for an older one's."""
    parse: Parse = _from_dict(Parse, record)
    return parse


def _from_dict(cls: type, record: dict[str, Any]) -> Any:
    values = {}
    for name, inner in _inner_classes(cls).items():
        if name not in record:
            continue
        value = record[name]
        if isinstance(value, list):
            value = tuple(_from_dict(inner, item) if inner else item for item in value)
        elif inner and value is not None:
            value = _from_dict(inner, value)
        values[name] = value
    return cls(**values)


@cache
def _inner_classes(cls: type) -> dict[str, Any]:
    """For each field, the dataclass in its type, as in `Resolved | None` and `tuple[Slot, ...]`, or else None."""
    types = get_type_hints(cls)
    return {each.name: next(filter(is_dataclass, get_args(types[each.name])), None) for each in fields(cls)}
