"""The page that `soda eval --report` writes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from soda.evaluation.changes import Changes
from soda.evaluation.faults import Fault, fault_of
from soda.evaluation.metrics import LabelScore, Scores, confusions, intent_bins, slot_bins
from soda.evaluation.outcomes import Outcome
from soda.evaluation.page import Piece, pieces, render
from soda.evaluation.values import Verdict, spelled, value_outcomes

_LARGEST_MATRIX = 30  # intents; more cannot be taken in at a glance


@dataclass(frozen=True, slots=True)
class _Mistake:
    outcome: Outcome
    fault: Fault
    expected: list[Piece]
    found: list[Piece]
    filters: list[str]  # the ids of those that show it


@dataclass(frozen=True, slots=True)
class _Label:
    name: str
    id: str  # by number, so that no label ever stands in a script or a selector
    score: LabelScore
    wrong: int  # sentences whose top guess has this label wrong
    rejected: int  # commands of this intent


def report_page(
    model: str,
    data: str,
    outcomes: Sequence[Outcome],
    scores: Scores,
    *,
    split: str | None = None,
    threshold: float | None = None,
    against: Changes | None = None,
) -> str:
    """`split` is None for data without splits. With the model's `threshold`, the reader can try others."""
    intent_ids = {name: f"i{index}" for index, name in enumerate(scores.intents)}
    slot_ids = {name: f"s{index}" for index, name in enumerate(scores.slots)}
    # A model that is sure and wrong often points at a wrong label, so those come first.
    surest_first = sorted(outcomes, key=lambda outcome: -outcome.parse.confidence)
    mistakes = [_mistake(each, fault, intent_ids, slot_ids) for each in surest_first if (fault := fault_of(each))]
    counts = Counter(name for mistake in mistakes for name in mistake.filters)

    def labels(found: dict[str, LabelScore], ids: dict[str, str]) -> list[_Label]:
        rows = [
            _Label(name, ids[name], score, wrong=counts[ids[name]], rejected=counts[f"{ids[name]}-rejected"])
            for name, score in found.items()
        ]
        return sorted(rows, key=lambda row: (-row.wrong - row.rejected, row.score.f1))

    pairs = confusions(outcomes)
    return render(
        "report.html",
        model=model,
        data=data,
        split=split,
        scores=scores,
        threshold=threshold,
        against=against,
        pieces=pieces,
        guesses=[_guess(outcome) for outcome in outcomes if outcome.has_guess],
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
        bad_values=[
            (each.example.text, each.span.label, spelled(each.expected), spelled(each.found))
            for each in value_outcomes(outcomes)
            if each.verdict is not Verdict.RIGHT
        ],
        by_fault={fault: [each for each in mistakes if each.fault is fault] for fault in Fault},
    )


def _guess(outcome: Outcome) -> tuple[float, str, bool, float]:
    """What the page needs to try a threshold: the confidence, the sentence's group, whether acting is right, and the
    confidence of the surest further command, or -1."""
    further = max((command.confidence for command in outcome.parse.then), default=-1)
    if outcome.is_unrelated:
        return outcome.parse.confidence, "unrelated", False, further
    return outcome.parse.confidence, "commands", outcome.right, further


def _mistake(outcome: Outcome, fault: Fault, intent_ids: dict[str, str], slot_ids: dict[str, str]) -> _Mistake:
    filters = sorted({slot_ids[mark.label] for mark in outcome.expected ^ outcome.found.keys()})
    if outcome.intent_right is not None:
        expected, found = intent_ids[str(outcome.example.intent)], intent_ids[outcome.found_intent]
        if not outcome.intent_right:
            filters += [expected, found, f"{expected}-{found}"]
        if fault is Fault.WRONGLY_REJECTED:
            filters.append(f"{expected}-rejected")
    text = outcome.example.text
    return _Mistake(
        outcome,
        fault,
        expected=pieces(text, outcome.expected, right=outcome.found),
        found=pieces(text, outcome.found, right=outcome.expected),
        filters=filters,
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
