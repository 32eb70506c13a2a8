"""Scores parses against annotated sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from soda.data.example import Example
from soda.evaluation.outcomes import Action, Outcome, compare
from soda.evaluation.values import ValueScore, value_outcomes
from soda.runtime.results import Parse

__all__ = ["GATES", "HEADLINE", "Actions", "Outcome", "Scores", "compare", "score", "summarize"]

_BINS = 10

# The figures that sum up a run. Each is a fraction, and higher is better.
HEADLINE = ("intent_accuracy", "slot_f1", "slot_sentence_accuracy", "frame_accuracy")
# Those that `--fail-under` can hold to a floor.
GATES = (
    *HEADLINE,
    "slot_precision",
    "slot_recall",
    "related_intent_accuracy",
    "unrelated_rejected",
    "acted_rightly",
    "value_accuracy",
)


@dataclass(frozen=True, slots=True)
class Actions:
    """What an app does with some sentences, in counts."""

    sentences: int
    acted_rightly: int
    acted_wrongly: int
    rejected: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Actions | None":
        if not outcomes:
            return None
        counts = Counter(outcome.action for outcome in outcomes)
        return cls(len(outcomes), counts[Action.ACTED_RIGHTLY], counts[Action.ACTED_WRONGLY], counts[Action.REJECTED])


@dataclass(frozen=True, slots=True)
class LabelScore:
    precision: float
    recall: float
    f1: float
    expected: int
    found: int
    right: int

    @classmethod
    def of(cls, expected: int, found: int, right: int) -> "LabelScore":
        f1 = 2 * right / (expected + found) if right else 0.0
        return cls(right / max(found, 1), right / max(expected, 1), f1, expected, found, right)


@dataclass(frozen=True, slots=True)
class Bin:
    """The guesses whose confidence lies between `low` and `high`."""

    low: float
    high: float
    count: int
    confidence: float  # their mean
    accuracy: float


@dataclass(frozen=True, slots=True)
class Scores:
    """A figure is None where the data or the model has nothing for it to measure."""

    sentences: int
    intent_accuracy: float | None
    slot_f1: float | None
    slot_precision: float | None
    slot_recall: float | None
    slot_sentence_accuracy: float | None
    frame_accuracy: float | None
    rejected: float | None  # share of all sentences
    unrelated_sentences: int
    unrelated_rejected: float | None
    related_intent_accuracy: float | None  # leaves the unrelated sentences out
    related_rejected: float | None
    intent_calibration_error: float | None
    slot_calibration_error: float | None
    intents: dict[str, LabelScore]
    slots: dict[str, LabelScore]
    # The figures above judge a command by its top guess, even if it is rejected. These say what an app does.
    acted_rightly: float | None  # share of the commands
    commands: Actions | None
    unrelated: Actions | None
    # Of the typed values that the data gives.
    value_accuracy: float | None
    wrong_values: float | None
    values: dict[str, ValueScore]  # by slot label

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda eval --json` prints."""
        figures = {each.name: getattr(self, each.name) for each in fields(Scores)}  # and not those of a subclass
        return asdict(Scores(**figures))


def score(
    examples: Sequence[Example], parses: Sequence[Parse], *, has_intents: bool = True, has_slots: bool = True
) -> Scores:
    """`has_intents` and `has_slots` say what the model was trained to find."""
    return summarize(compare(examples, parses, has_intents=has_intents, has_slots=has_slots))


def summarize(outcomes: Sequence[Outcome]) -> Scores:
    with_intent = [outcome for outcome in outcomes if outcome.intent_right is not None]
    related = [outcome for outcome in with_intent if not outcome.is_unrelated]
    unrelated = [outcome for outcome in with_intent if outcome.is_unrelated]
    commands = [outcome for outcome in outcomes if not outcome.is_unrelated]
    intents = _label_scores(
        expected=(str(outcome.example.intent) for outcome in with_intent),
        found=(outcome.found_intent for outcome in with_intent),
        right=(outcome.found_intent for outcome in with_intent if outcome.intent_right),
    )
    slots = _label_scores(
        expected=(mark.label for outcome in outcomes for mark in outcome.expected),
        found=(mark.label for outcome in outcomes for mark in outcome.found),
        right=(mark.label for outcome in outcomes for mark in outcome.found if mark in outcome.expected),
    )
    every_slot = LabelScore.of(
        expected=sum(label.expected for label in slots.values()),
        found=sum(label.found for label in slots.values()),
        right=sum(label.right for label in slots.values()),
    )
    values = list(value_outcomes(outcomes))
    every_value = ValueScore.of(values)
    return Scores(
        sentences=len(outcomes),
        intent_accuracy=_mean([bool(outcome.intent_right) for outcome in with_intent]),
        slot_f1=every_slot.f1 if slots else None,
        slot_precision=every_slot.precision if slots else None,
        slot_recall=every_slot.recall if slots else None,
        slot_sentence_accuracy=_mean([outcome.slots_right for outcome in outcomes]) if slots else None,
        frame_accuracy=_mean([outcome.right for outcome in outcomes]) if slots and intents else None,
        rejected=_mean([outcome.parse.rejected for outcome in outcomes]),
        unrelated_sentences=len(unrelated),
        unrelated_rejected=_mean([bool(outcome.intent_right) for outcome in unrelated]),
        related_intent_accuracy=_mean([bool(outcome.intent_right) for outcome in related]),
        related_rejected=_mean([outcome.parse.rejected for outcome in related]),
        intent_calibration_error=calibration_error(intent_bins(outcomes)),
        slot_calibration_error=calibration_error(slot_bins(outcomes)),
        intents=intents,
        slots=slots,
        acted_rightly=_mean([outcome.handled_rightly for outcome in commands]),
        commands=Actions.of(commands),
        unrelated=Actions.of(unrelated),
        value_accuracy=every_value.right / len(values) if values else None,
        wrong_values=every_value.wrong / len(values) if values else None,
        values={
            label: ValueScore.of(value for value in values if value.span.label == label)
            for label in sorted({value.span.label for value in values})
        },
    )


def _label_scores(expected: Iterable[str], found: Iterable[str], right: Iterable[str]) -> dict[str, LabelScore]:
    wanted, given, matched = Counter(expected), Counter(found), Counter(right)
    return {label: LabelScore.of(wanted[label], given[label], matched[label]) for label in sorted(wanted | given)}


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def confusions(outcomes: Iterable[Outcome]) -> Counter[tuple[str, str]]:
    """How often each pair of expected and found intent occurs."""
    return Counter(
        (str(outcome.example.intent), outcome.found_intent) for outcome in outcomes if outcome.intent_right is not None
    )


def intent_bins(outcomes: Iterable[Outcome]) -> list[Bin]:
    """Unrelated sentences are left out: their confidence is in a guess that they are not judged by."""
    return confidence_bins(
        (outcome.parse.confidence, outcome.intent_right)
        for outcome in outcomes
        if outcome.intent_right is not None and not outcome.is_unrelated
    )


def slot_bins(outcomes: Iterable[Outcome]) -> list[Bin]:
    return confidence_bins(
        (confidence, mark in outcome.expected) for outcome in outcomes for mark, confidence in outcome.found.items()
    )


def confidence_bins(guesses: Iterable[tuple[float, bool]]) -> list[Bin]:
    """Sorts pairs of confidence and rightness into ten bins of equal width, and returns those that hold any."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for guess in guesses:
        bins.setdefault(min(int(guess[0] * _BINS), _BINS - 1), []).append(guess)
    return [
        Bin(
            low=index / _BINS,
            high=(index + 1) / _BINS,
            count=len(held),
            confidence=sum(confidence for confidence, _ in held) / len(held),
            accuracy=sum(right for _, right in held) / len(held),
        )
        for index, held in sorted(bins.items())
    ]


def calibration_error(bins: Sequence[Bin]) -> float | None:
    """The expected calibration error: the gap between confidence and accuracy, averaged over the guesses."""
    total = sum(each.count for each in bins)
    return sum(each.count * abs(each.confidence - each.accuracy) for each in bins) / total if total else None
