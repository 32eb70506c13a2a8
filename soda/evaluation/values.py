"""Scores typed values, where the data says what they should be."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from soda.data.example import Example, ExpectedValue, Span
from soda.evaluation.outcomes import Outcome
from soda.runtime.results import Resolved

_HOLDS_A_DAY = re.compile(r"\d{4}-\d\d-\d\d|UNTIL=")


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"  # another value, or another unit
    MISSING = "missing"  # the slot was not found, or has no value


@dataclass(frozen=True, slots=True)
class ValueOutcome:
    example: Example
    span: Span
    expected: ExpectedValue
    found: Resolved | None

    @property
    def verdict(self) -> Verdict:
        if self.found is None:
            return Verdict.MISSING
        has_unit = self.expected.unit in (None, self.found.unit)
        return Verdict.RIGHT if has_unit and _same(self.expected.value, self.found.value) else Verdict.WRONG


@dataclass(frozen=True, slots=True)
class ValueScore:
    expected: int
    right: int
    wrong: int
    missing: int

    @classmethod
    def of(cls, outcomes: Iterable[ValueOutcome]) -> "ValueScore":
        counts = Counter(outcome.verdict for outcome in outcomes)
        return cls(counts.total(), counts[Verdict.RIGHT], counts[Verdict.WRONG], counts[Verdict.MISSING])


def _same(expected: float | str, found: float | str) -> bool:
    """Numbers agree to nine digits, so that a third may be written out."""
    if isinstance(expected, str) or isinstance(found, str):
        return expected == found
    return math.isclose(expected, found, rel_tol=1e-9)


def lacks_now(example: Example, span: Span) -> bool:
    """A day can be judged only if the sentence says when it was said."""
    return example.now is None and span.resolved is not None and bool(_HOLDS_A_DAY.search(str(span.resolved.value)))


def value_outcomes(outcomes: Iterable[Outcome]) -> Iterator[ValueOutcome]:
    """A value is judged apart from its span: any slot of the same label that overlaps the span counts."""
    for outcome in outcomes:
        for span in outcome.example.slots:
            if span.resolved is None or lacks_now(outcome.example, span):
                continue
            slots = (slot for slot in outcome.parse.slots if (slot.name, slot.role) == (span.name, span.role))
            found = (slot.resolved for slot in slots if slot.start < span.end and span.start < slot.end)
            yield ValueOutcome(outcome.example, span, span.resolved, next(filter(None, found), None))


def spelled(value: ExpectedValue | Resolved | None) -> str:
    return "none" if value is None else f"{value.value} {value.unit or ''}".rstrip()
