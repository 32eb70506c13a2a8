"""What a model handles differently from an earlier one: the sentences that were fixed, and those that broke."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from soda.evaluation.outcomes import Outcome, labelled_marks


@dataclass(frozen=True, slots=True)
class Change:
    """One sentence, as each model handled it."""

    before: Outcome
    now: Outcome

    def to_dict(self) -> dict[str, Any]:
        example = self.now.example
        slots = [mark._asdict() for mark in sorted(labelled_marks(example), key=lambda mark: mark.start)]
        return {
            "text": example.text,
            "file": example.origin and example.origin.file,
            "line": example.origin and example.origin.line,
            "expected": {"intent": example.intent, "slots": slots},
            "before": self.before.parse.to_dict(),
            "now": self.now.parse.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Changes:
    """A sentence is right if an app acts rightly on it or, if it is unrelated, rejects it."""

    model: str  # the earlier one's name
    right_before: int
    fixed: Sequence[Change]
    broke: Sequence[Change]

    @property
    def right_now(self) -> int:
        return self.right_before + len(self.fixed) - len(self.broke)

    @property
    def still_right(self) -> float | None:
        """The share of the earlier model's right answers that did not break. None if it had none."""
        return 1 - len(self.broke) / self.right_before if self.right_before else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "right_before": self.right_before,
            "right_now": self.right_now,
            "fixed": [change.to_dict() for change in self.fixed],
            "broke": [change.to_dict() for change in self.broke],
        }


def changes(model: str, before: Sequence[Outcome], now: Sequence[Outcome]) -> Changes:
    """`before` and `now` are of the same sentences."""
    pairs = [Change(*pair) for pair in zip(before, now, strict=True)]
    return Changes(
        model,
        right_before=sum(outcome.handled_rightly for outcome in before),
        fixed=[each for each in pairs if each.now.handled_rightly and not each.before.handled_rightly],
        broke=[each for each in pairs if each.before.handled_rightly and not each.now.handled_rightly],
    )
