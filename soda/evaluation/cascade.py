"""What is gained by asking a larger model about the sentences that a smaller one is unsure of."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from math import prod
from typing import Any

from soda.evaluation.outcomes import Outcome
from soda.runtime.results import Parse

_STEPS = 100  # of a curve, at most
_MILESTONES = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)  # shares of the sentences that are passed on


def certainty(parse: Parse) -> float:
    """Of the whole parse. The intent's confidence alone would miss the commoner mistakes, which are in slots."""
    first = (parse.confidence if parse.ranking else 1.0) * prod(slot.confidence for slot in parse.slots)
    return first * prod(map(certainty, parse.then))


@dataclass(frozen=True, slots=True)
class CascadePoint:
    """All but the threshold are shares of the sentences, judged by what both models were trained to find."""

    threshold: float | None  # a sentence is passed on if the first model's certainty is under this; None passes all
    sent: float  # passed on
    accuracy: float  # with the top guess right, rejected or not
    handled_rightly: float  # commands acted on rightly, and unrelated sentences rejected


@dataclass(frozen=True)
class Cascade:
    first: str  # the model that is asked first
    second: str
    every_point: list[CascadePoint]  # one for each threshold that makes a difference, from none passed on to all

    @classmethod
    def of(cls, first: str, second: str, outcomes: Sequence[tuple[Outcome, Outcome]]) -> "Cascade":
        """`outcomes` has the first and the second model's for each sentence."""

        def sureness(pair: tuple[Outcome, Outcome]) -> float:
            return certainty(pair[0].parse)

        total, sent = len(outcomes), 0
        right = sum(own.right for own, _ in outcomes)
        handled = sum(own.handled_rightly for own, _ in outcomes)
        points = []
        # No threshold parts sentences of equal certainty, so they move together.
        for level, group in groupby(sorted(outcomes, key=sureness), key=sureness):
            points.append(CascadePoint(level, sent / total, right / total, handled / total))
            for own, other in group:
                sent += 1
                right += other.right - own.right
                handled += other.handled_rightly - own.handled_rightly
        return cls(first, second, [*points, CascadePoint(None, 1.0, right / total, handled / total)])

    @property
    def points(self) -> list[CascadePoint]:
        """Enough to draw the curve: the first point in each hundredth of the sentences."""
        hundredths = groupby(self.every_point, key=lambda point: int(round(point.sent * _STEPS, 6)))
        first, *others = (next(points) for _, points in hundredths)
        return [replace(first, threshold=0.0), *others]  # which passes none on, whatever the data

    @property
    def milestones(self) -> list[CascadePoint]:
        """The few points that a table lists."""
        nearest = (min(self.points, key=lambda point: abs(point.sent - share)) for share in _MILESTONES)
        return list(dict.fromkeys(nearest))

    def to_dict(self) -> dict[str, Any]:
        return {"device": self.first, "server": self.second, "points": list(map(asdict, self.points))}
