"""Judges each sentence twice: by the model's top guess, and by what an app would do with the parse."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from soda.data.alignment import trim_to_tokens
from soda.data.dataset import is_unrelated
from soda.data.example import Example, slot_label
from soda.features.tokens import tokenize
from soda.runtime.results import Parse

NO_INTENT = "(none)"  # what is found in a sentence without words


class Action(StrEnum):
    """What an app does, if it acts on every parse that is not rejected."""

    ACTED_RIGHTLY = "acted_rightly"  # with the right intent and all slots right
    ACTED_WRONGLY = "acted_wrongly"  # as any action on an unrelated sentence is
    REJECTED = "rejected"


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
    has_guess: bool  # False if there is nothing to act on at any threshold: no words, or an intent like out_of_scope

    @property
    def slots_right(self) -> bool:
        return self.expected == self.found.keys()

    @property
    def right(self) -> bool:
        """Whether the top guess is right, even if the model rejects it."""
        return self.intent_right is not False and self.slots_right

    @property
    def is_unrelated(self) -> bool:
        """Otherwise it is a real command. A model without intents rejects nothing, and is not asked to."""
        return self.intent_right is not None and is_unrelated(self.example.intent)

    @property
    def acts_further(self) -> bool:
        """Whether an app would act on a later command too. That is wrong, as a labelled sentence is one command."""
        return any(command.intent for command in self.parse.then)

    @property
    def action(self) -> Action:
        if self.acts_further:
            return Action.ACTED_WRONGLY
        if self.parse.rejected or not self.has_guess:
            return Action.REJECTED
        return Action.ACTED_RIGHTLY if self.right else Action.ACTED_WRONGLY

    @property
    def handled_rightly(self) -> bool:
        """Whether the app does what it should: act rightly on a command, or reject an unrelated sentence."""
        return self.action is (Action.REJECTED if self.is_unrelated else Action.ACTED_RIGHTLY)


def top_intent(parse: Parse) -> str:
    return parse.ranking[0].intent if parse.ranking else NO_INTENT


def marks(parse: Parse) -> dict[Mark, float]:
    """The parse's slots, with their confidences."""
    return {Mark(slot_label(slot.name, slot.role), slot.start, slot.end): slot.confidence for slot in parse.slots}


def labelled_marks(example: Example) -> frozenset[Mark]:
    return frozenset(Mark(span.label, span.start, span.end) for span in example.slots)


def compare(
    examples: Sequence[Example], parses: Sequence[Parse], *, has_intents: bool = True, has_slots: bool = True
) -> list[Outcome]:
    """`has_intents` and `has_slots` say what the model was trained to find."""
    has_slots = has_slots and any(example.slots for example in examples)
    return [_judge(example, parse, has_intents, has_slots) for example, parse in zip(examples, parses, strict=True)]


def _judge(example: Example, parse: Parse, has_intents: bool, has_slots: bool) -> Outcome:
    intent = top_intent(parse)
    has_guess = not has_intents or (bool(parse.ranking) and not is_unrelated(intent))
    if has_intents and example.intent and is_unrelated(example.intent) and (parse.rejected or not has_guess):
        # That is right, and an app does not look at the slots of a sentence that it has turned away.
        intent, has_slots = example.intent, False
    intent_right = intent == example.intent if has_intents and example.intent is not None else None
    expected, found = _comparable_slots(example, parse) if has_slots else (frozenset(), {})
    return Outcome(example, parse, intent, intent_right, expected, found, has_guess)


def _comparable_slots(example: Example, parse: Parse) -> tuple[frozenset[Mark], dict[Mark, float]]:
    """No model can return a label's outer spaces, quotes or closing punctuation, so neither side is held to them."""
    expected, found = labelled_marks(example), marks(parse)
    if expected == found.keys():
        return expected, found
    tokens = tokenize(example.text)

    def trimmed(mark: Mark) -> Mark:
        return Mark(mark.label, *trim_to_tokens(tokens, mark.start, mark.end))

    return frozenset(map(trimmed, expected)), {trimmed(mark): confidence for mark, confidence in found.items()}
