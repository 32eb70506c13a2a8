"""Sets models side by side: their scores, their disagreements, and what sending unsure sentences to a server gains."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import groupby
from math import prod
from typing import Any

from soda.data.example import Example, slot_label
from soda.evaluation.metrics import HEADLINE, NO_INTENT, Mark, Outcome, Scores, compare, summarize
from soda.runtime.results import Parse

_STEPS = 100  # of a cascade curve, at most
_MILESTONES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)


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


@dataclass(frozen=True, slots=True)
class CascadePoint:
    threshold: float | None  # a sentence is sent if the device's certainty is under this; None sends all
    sent: float  # the share of sentences
    accuracy: float  # the share that is right in every way that both models can be


@dataclass(frozen=True)
class Cascade:
    device: str
    server: str
    points: list[CascadePoint]  # from none sent to all

    @property
    def milestones(self) -> list[CascadePoint]:
        """The few points that a table lists."""
        nearest = (min(self.points, key=lambda point: abs(point.sent - share)) for share in _MILESTONES)
        return list(dict.fromkeys(nearest))


class Comparison:
    def __init__(self, contenders: Sequence[Contender]) -> None:
        """The largest model plays the server, or the last of them if several are as large."""
        self.contenders = contenders
        server = max(reversed(contenders), key=lambda each: each.size)
        self.cascades = [curve for each in contenders if each is not server and (curve := _cascade(each, server))]
        self.disagreements = [index for index in range(len(server.parses)) if self._disagree(index)]

    def to_dict(self) -> dict[str, Any]:
        """The object that `soda compare --json` prints."""
        return {
            "sentences": len(self.contenders[0].parses),
            "models": [
                {"model": each.name, "size_bytes": each.size, "p50_us": each.median * 1e6, "p95_us": each.slow * 1e6}
                | {metric: getattr(each.scores, metric) for metric in (*HEADLINE, "rejected")}
                for each in self.contenders
            ],
            "disagreements": list(map(self._disagreement, self.disagreements)),
            "cascades": list(map(asdict, self.cascades)),
        }

    def _disagree(self, index: int) -> bool:
        """A model without intents has no opinion on the intent, and likewise for slots."""
        intents = {each.parses[index].intent for each in self.contenders if each.has_intents}
        slots = {marks(each.parses[index]) for each in self.contenders if each.has_slots}
        return len(intents) > 1 or len(slots) > 1

    def _disagreement(self, index: int) -> dict[str, Any]:
        example = self.contenders[0].examples[index]
        return {
            "text": example.text,
            "intent": example.intent,
            "slots": list(map(asdict, example.slots)),
            "models": [
                {"model": each.name, "right": each.outcomes[index].right, "parse": each.parses[index].to_dict()}
                for each in self.contenders
            ],
        }


def marks(parse: Parse) -> frozenset[Mark]:
    return frozenset(Mark(slot_label(slot.name, slot.role), slot.start, slot.end) for slot in parse.slots)


def top_intent(parse: Parse) -> str:
    return parse.ranking[0].intent if parse.ranking else NO_INTENT


def certainty(parse: Parse) -> float:
    """Of the whole parse. The intent's confidence alone would miss the commoner mistakes, which are in slots."""
    return (parse.confidence if parse.ranking else 1.0) * prod(slot.confidence for slot in parse.slots)


def _cascade(device: Contender, server: Contender) -> Cascade | None:
    """None if the data has nothing that both models were trained to find."""
    shared = {
        "has_intents": device.has_intents and server.has_intents and any(each.intent for each in device.examples),
        "has_slots": device.has_slots and server.has_slots and any(each.slots for each in device.examples),
    }
    if not any(shared.values()):
        return None
    here, there = (compare(device.examples, each.parses, **shared) for each in (device, server))
    gains = sorted((certainty(own.parse), other.right - own.right) for own, other in zip(here, there, strict=True))
    total, sent, right = len(gains), 0, sum(outcome.right for outcome in here)
    points = [CascadePoint(0.0, 0.0, right / total)]
    # No threshold parts sentences of equal certainty, so they move together.
    for level, group in groupby(gains, key=lambda pair: pair[0]):
        if sent * _STEPS // total > round(points[-1].sent * total) * _STEPS // total:
            points.append(CascadePoint(level, sent / total, right / total))
        for _, gain in group:
            sent, right = sent + 1, right + gain
    return Cascade(device.name, server.name, [*points, CascadePoint(None, 1.0, right / total)])
