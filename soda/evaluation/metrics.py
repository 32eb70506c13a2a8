"""Scores parses against annotated sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from soda.data.alignment import trim_to_tokens
from soda.data.dataset import is_unrelated
from soda.data.example import Example, slot_label
from soda.features.tokens import tokenize
from soda.runtime.results import Parse

NO_INTENT = "(none)"  # what is found in a sentence without words
_BINS = 10

# The figures that sum up a run. Each is a fraction, and higher is better.
HEADLINE = ("intent_accuracy", "slot_f1", "slot_sentence_accuracy", "frame_accuracy")
# Those that `--fail-under` can hold to a floor.
GATES = (*HEADLINE, "slot_precision", "slot_recall", "related_intent_accuracy", "unrelated_rejected")


class Mark(NamedTuple):
    """A slot as it is compared: its name and role, and its range in code points."""

    label: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one sentence went."""

    example: Example
    parse: Parse
    found_intent: str
    intent_right: bool | None  # None if the sentence or the model has no intent
    expected: frozenset[Mark]
    found: dict[Mark, float]  # with confidences

    @property
    def slots_right(self) -> bool:
        return self.expected == self.found.keys()

    @property
    def right(self) -> bool:
        return self.intent_right is not False and self.slots_right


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

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda eval --json` prints."""
        return asdict(self)


def score(
    examples: Sequence[Example], parses: Sequence[Parse], *, has_intents: bool = True, has_slots: bool = True
) -> Scores:
    """`has_intents` and `has_slots` say what the model was trained to find."""
    return summarize(compare(examples, parses, has_intents=has_intents, has_slots=has_slots))


def compare(
    examples: Sequence[Example], parses: Sequence[Parse], *, has_intents: bool = True, has_slots: bool = True
) -> list[Outcome]:
    """Judges each sentence by its top guess, rejected or not. An unrelated sentence is right when it is rejected."""
    has_slots = has_slots and any(example.slots for example in examples)
    return [_judge(example, parse, has_intents, has_slots) for example, parse in zip(examples, parses, strict=True)]


def _judge(example: Example, parse: Parse, has_intents: bool, has_slots: bool) -> Outcome:
    intent = parse.ranking[0].intent if parse.ranking else NO_INTENT
    if (
        example.intent
        and is_unrelated(example.intent)
        and (parse.rejected or not parse.ranking or is_unrelated(intent))
    ):
        # An app does not look at the slots of a sentence that it has turned away.
        intent, has_slots = example.intent, has_slots and not has_intents
    intent_right = intent == example.intent if has_intents and example.intent is not None else None
    if not has_slots:
        return Outcome(example, parse, intent, intent_right, frozenset(), {})

    expected = {Mark(span.label, span.start, span.end) for span in example.slots}
    found = {Mark(slot_label(slot.name, slot.role), slot.start, slot.end): slot.confidence for slot in parse.slots}
    if expected != found.keys():
        # No model can return a label's outer spaces, quotes or closing punctuation, so neither side is held to them.
        tokens = tokenize(example.text)

        def trimmed(mark: Mark) -> Mark:
            return Mark(mark.label, *trim_to_tokens(tokens, mark.start, mark.end))

        expected = set(map(trimmed, expected))
        found = {trimmed(mark): confidence for mark, confidence in found.items()}
    return Outcome(example, parse, intent, intent_right, frozenset(expected), found)


def summarize(outcomes: Sequence[Outcome]) -> Scores:
    with_intent = [outcome for outcome in outcomes if outcome.intent_right is not None]
    related = [outcome for outcome in with_intent if not is_unrelated(outcome.example.intent)]
    unrelated = [outcome for outcome in with_intent if is_unrelated(outcome.example.intent)]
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
    )


def _label_scores(expected: Iterable[str], found: Iterable[str], right: Iterable[str]) -> dict[str, LabelScore]:
    counts = Counter(expected), Counter(found), Counter(right)
    return {label: LabelScore.of(*(count[label] for count in counts)) for label in sorted(counts[0] | counts[1])}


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
        if outcome.intent_right is not None and not is_unrelated(outcome.example.intent)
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
