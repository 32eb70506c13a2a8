"""The page that `soda eval --report` writes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from soda.evaluation.metrics import LabelScore, Outcome, Scores, confusions, intent_bins, slot_bins
from soda.evaluation.page import Piece, pieces, render

_LARGEST_MATRIX = 30  # intents; more cannot be taken in at a glance


@dataclass(frozen=True, slots=True)
class _Mistake:
    outcome: Outcome
    expected: list[Piece]
    found: list[Piece]
    filters: list[str]  # the ids of those that show it


@dataclass(frozen=True, slots=True)
class _Label:
    name: str
    id: str  # by number, so that no label ever stands in a script or a selector
    score: LabelScore
    mistakes: int


def report_page(model: str, data: str, outcomes: Sequence[Outcome], scores: Scores) -> str:
    intent_ids = {name: f"i{index}" for index, name in enumerate(scores.intents)}
    slot_ids = {name: f"s{index}" for index, name in enumerate(scores.slots)}
    wrong = [outcome for outcome in outcomes if not outcome.right]
    # A model that is sure and wrong often points at a wrong label, so those come first.
    wrong.sort(key=lambda outcome: (outcome.intent_right is not False, -outcome.parse.confidence))
    mistakes = [_mistake(outcome, intent_ids, slot_ids) for outcome in wrong]
    counts = Counter(name for mistake in mistakes for name in mistake.filters)

    def labels(found: dict[str, LabelScore], ids: dict[str, str]) -> list[_Label]:
        rows = [_Label(name, ids[name], score, counts[ids[name]]) for name, score in found.items()]
        return sorted(rows, key=lambda row: (-row.mistakes, row.score.f1))

    pairs = confusions(outcomes)
    return render(
        "report.html",
        model=model,
        data=data,
        scores=scores,
        intents=labels(scores.intents, intent_ids),
        slots=labels(scores.slots, slot_ids),
        intent_ids=intent_ids,
        pairs=pairs,
        matrix=_matrix_intents(pairs, list(scores.intents)),
        charts=[
            ("Intents", intent_bins(outcomes), scores.intent_calibration_error),
            ("Slots", slot_bins(outcomes), scores.slot_calibration_error),
        ],
        mistakes=mistakes,
    )


def _mistake(outcome: Outcome, intent_ids: dict[str, str], slot_ids: dict[str, str]) -> _Mistake:
    filters = sorted({slot_ids[mark.label] for mark in outcome.expected ^ outcome.found.keys()})
    if outcome.intent_right is not None:
        expected, found = intent_ids[str(outcome.example.intent)], intent_ids[outcome.found_intent]
        filters += [expected] if outcome.intent_right else [expected, found, f"{expected}-{found}"]
    text = outcome.example.text
    return _Mistake(
        outcome, pieces(text, outcome.expected, outcome.found), pieces(text, outcome.found, outcome.expected), filters
    )


def _matrix_intents(pairs: Counter[tuple[str, str]], intents: list[str]) -> list[str]:
    """All of them, or else those of the commonest confusions."""
    if len(intents) <= _LARGEST_MATRIX:
        return intents
    chosen: set[str] = set()
    for (expected, found), _ in pairs.most_common():
        if expected != found and len(chosen | {expected, found}) <= _LARGEST_MATRIX:
            chosen |= {expected, found}
    return sorted(chosen)
