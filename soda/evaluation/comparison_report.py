"""The page that `soda compare --report` writes."""

import math
from typing import NamedTuple

from soda.evaluation.comparison import Comparison, marks
from soda.evaluation.metrics import Mark, Outcome
from soda.evaluation.page import Piece, pieces, render
from soda.evaluation.units import duration, size


class _Answer(NamedTuple):
    model: str
    outcome: Outcome
    sentence: list[Piece]


class _Disagreement(NamedTuple):
    intent: str | None
    sentence: list[Piece]
    answers: list[_Answer]


def comparison_page(data: str, comparison: Comparison) -> str:
    accuracies = [point.accuracy for cascade in comparison.cascades for point in cascade.points]
    return render(
        "comparison.html",
        data=data,
        size=size,
        duration=duration,
        contenders=comparison.contenders,
        cascades=comparison.cascades,
        ticks=_ticks(min(accuracies, default=0), max(accuracies, default=1)),
        disagreements=[_disagreement(comparison, index) for index in comparison.disagreements],
    )


def _disagreement(comparison: Comparison, index: int) -> _Disagreement:
    example = comparison.contenders[0].examples[index]
    expected = {Mark(span.label, span.start, span.end) for span in example.slots}
    answers = []
    for contender in comparison.contenders:
        outcome = contender.outcomes[index]
        # Slots that are not judged are shown, and not as mistakes.
        found = outcome.found or marks(outcome.parse)
        right = found if outcome.slots_right else outcome.expected
        answers.append(_Answer(contender.name, outcome, pieces(example.text, found, right)))
    return _Disagreement(example.intent, pieces(example.text, expected, expected), answers)


def _ticks(low: float, high: float) -> list[int]:
    """Two to seven round percentages that enclose two fractions."""
    step = next(step for step in (1, 2, 5, 10, 20) if (high - low) * 100 <= 5 * step)
    first = min(math.floor(low * 100 / step) * step, 100 - step)
    return list(range(first, max(math.ceil(high * 100 / step) * step, first + step) + 1, step))
