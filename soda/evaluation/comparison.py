"""Sets models side by side: their scores, their disagreements, and their cascades."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from soda.data.example import Example
from soda.evaluation.cascade import Cascade
from soda.evaluation.metrics import HEADLINE, Scores, summarize
from soda.evaluation.outcomes import Outcome, compare, marks
from soda.runtime.results import Parse

_IN_JSON = (*HEADLINE, "rejected", "related_intent_accuracy", "acted_rightly", "commands", "unrelated")


@dataclass(frozen=True)
class Contender:
    """A model, and how it parsed the examples."""

    name: str
    size: int  # bytes
    median: float  # seconds for a sentence
    slow: float  # the 95th percentile
    has_intents: bool
    has_slots: bool
    examples: Sequence[Example]
    parses: Sequence[Parse]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return compare(self.examples, self.parses, has_intents=self.has_intents, has_slots=self.has_slots)

    @cached_property
    def scores(self) -> Scores:
        return summarize(self.outcomes)


class Comparison:
    def __init__(self, contenders: Sequence[Contender], split: str | None = None) -> None:
        """`split` is None for data without splits."""
        self.contenders, self.split = contenders, split
        self.examples = contenders[0].examples
        largest = max(reversed(contenders), key=lambda each: each.size)  # the last, if several are as large
        self.cascades = [curve for each in contenders if each is not largest and (curve := _cascade(each, largest))]
        self.disagreements = [index for index in range(len(self.examples)) if self._disagree(index)]

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda compare --json` prints."""
        return {
            "sentences": len(self.examples),
            "split": self.split,
            "models": list(map(_summary, self.contenders)),
            "disagreements": list(map(self._disagreement, self.disagreements)),
            "cascades": [cascade.to_dict() for cascade in self.cascades],
        }

    def _disagree(self, index: int) -> bool:
        """A model without intents has no opinion on the intent, and likewise for slots."""
        parses = [each.parses[index] for each in self.contenders if each.has_intents]
        intents = {(parse.intent, *(command.intent for command in parse.then if command.intent)) for parse in parses}
        slots = {frozenset(marks(each.parses[index])) for each in self.contenders if each.has_slots}
        return len(intents) > 1 or len(slots) > 1

    def _disagreement(self, index: int) -> dict[str, Any]:
        example = self.examples[index]
        outcomes = [(each.name, each.outcomes[index]) for each in self.contenders]
        return {
            "text": example.text,
            "intent": example.intent,
            "slots": list(map(asdict, example.slots)),
            "models": [
                {"model": name, "right": outcome.right, "action": outcome.action, "parse": outcome.parse.to_dict()}
                for name, outcome in outcomes
            ],
        }


def _summary(model: Contender) -> dict[str, Any]:
    scores = model.scores.to_dict()
    costs = {"size_bytes": model.size, "p50_us": model.median * 1e6, "p95_us": model.slow * 1e6}
    return {"model": model.name} | costs | {name: scores[name] for name in _IN_JSON}


def _cascade(first: Contender, second: Contender) -> Cascade | None:
    """None if the data has nothing that both models were trained to find."""
    examples = first.examples
    has_intents = first.has_intents and second.has_intents and any(each.intent for each in examples)
    has_slots = first.has_slots and second.has_slots and any(each.slots for each in examples)
    if not (has_intents or has_slots):
        return None
    own = compare(examples, first.parses, has_intents=has_intents, has_slots=has_slots)
    other = compare(examples, second.parses, has_intents=has_intents, has_slots=has_slots)
    return Cascade.of(first.name, second.name, list(zip(own, other, strict=True)))
