"""The page that `soda compare --report` writes."""

import math
from collections import Counter
from typing import NamedTuple

from soda.data.example import Example
from soda.evaluation.comparison import Comparison
from soda.evaluation.faults import Fault, fault_of
from soda.evaluation.outcomes import Outcome, labelled_marks, marks
from soda.evaluation.page import Piece, pieces, render


class _Answer(NamedTuple):
    model: str
    outcome: Outcome
    fault: Fault | None
    sentence: list[Piece]


class _Row(NamedTuple):
    """A sentence on which the models disagree, or that one of them mishandles."""

    example: Example
    sentence: list[Piece]
    answers: list[_Answer]
    filters: list[str]  # the ids of those that show it: numbers, so that no name ever stands in a script


def comparison_page(data: str, comparison: Comparison) -> str:
    intents = sorted({example.intent for example in comparison.examples if example.intent})
    intent_ids = {name: f"i{index}" for index, name in enumerate(intents)}
    disputed = set(comparison.disagreements)
    rows = [
        _row(comparison, index, index in disputed, intent_ids)
        for index in range(len(comparison.examples))
        if index in disputed or not all(each.outcomes[index].handled_rightly for each in comparison.contenders)
    ]
    shares = [point.handled_rightly for cascade in comparison.cascades for point in cascade.every_point]
    return render(
        "comparison.html",
        data=data,
        comparison=comparison,
        curves=[
            [(point.threshold, point.sent, point.handled_rightly, point.accuracy) for point in cascade.every_point]
            for cascade in comparison.cascades
        ],
        ticks=_ticks(min(shares, default=0), max(shares, default=1)),
        rows=rows,
        faults=list(Fault),
        intent_ids=intent_ids,
        counts=Counter(name for row in rows for name in row.filters),
    )


def _row(comparison: Comparison, index: int, is_disputed: bool, intent_ids: dict[str, str]) -> _Row:
    example = comparison.examples[index]
    answers = [_answer(each.name, each.outcomes[index]) for each in comparison.contenders]
    filters = ["disputed"] if is_disputed else []
    if example.intent:
        filters.append(intent_ids[example.intent])
    filters += [f"m{number}-{answer.fault.name}" for number, answer in enumerate(answers) if answer.fault]
    right = [number for number, answer in enumerate(answers) if answer.fault is None]
    if len(answers) > 1 and len(right) <= 1:
        filters.append(f"m{right[0]}-only" if right else "all-wrong")
    expected = labelled_marks(example)
    return _Row(example, pieces(example.text, expected, right=expected), answers, filters)


def _answer(model: str, outcome: Outcome) -> _Answer:
    # Slots that are not judged are shown, and not as mistakes.
    found = outcome.found or marks(outcome.parse)
    right = found.keys() if outcome.slots_right else outcome.expected
    return _Answer(model, outcome, fault_of(outcome), pieces(outcome.example.text, found, right))


def _ticks(low: float, high: float) -> list[int]:
    """Two to seven round percentages that enclose two fractions."""
    step = next(step for step in (1, 2, 5, 10, 20) if (high - low) * 100 <= 5 * step)
    first = min(math.floor(low * 100 / step) * step, 100 - step)
    return list(range(first, max(math.ceil(high * 100 / step) * step, first + step) + 1, step))
