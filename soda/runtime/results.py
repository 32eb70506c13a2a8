"""What a parser returns.

The core fills in these classes by the names that soda/core/host/fields.c writes. A new field goes last, with a default.
"""

from dataclasses import asdict, dataclass
from typing import Any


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


@dataclass(frozen=True, slots=True)
class RankedIntent:
    intent: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Parse:
    text: str
    intent: str | None  # None if rejected, without words, or from a model without intents
    confidence: float  # of the first intent in the ranking; 0 if there is none
    rejected: bool
    ranking: tuple[RankedIntent, ...]  # best first, at most 5
    slots: tuple[Slot, ...]

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda parse --json` prints."""
        return asdict(self, dict_factory=_with_lists)


def _with_lists(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}
