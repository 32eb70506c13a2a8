"""Sets the temperatures and the threshold from sentences that the network did not learn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from soda.data.dataset import is_unrelated
from soda.data.example import Example
from soda.evaluation import metrics
from soda.runtime.manifest import NEVER, Calibration, Manifest
from soda.runtime.parser import Scores, open_core
from soda.runtime.results import Parse
from soda.training.threshold import Confidences, choose_threshold

_TEMPERATURES = [round(2 ** (step / 6), 3) for step in range(-6, 13)]
# Few sentences say little, so each step away from no scaling must earn this much log likelihood.
_CAUTION = 2.0


@dataclass(frozen=True)
class HeldOut:
    """One network's scores for sentences that it never saw."""

    manifest: Manifest
    examples: Sequence[Example]
    scores: Sequence[Scores]
    everyday: Sequence[str] = ()  # sentences of no intent that are not the user's, and so count in no score
    everyday_scores: Sequence[Scores] = ()

    def parses(self, calibration: Calibration) -> list[Parse]:
        core = open_core(replace(self.manifest, calibration=calibration).to_file())
        return [core.parse(each.text, None, *scores) for each, scores in zip(self.examples, self.scores, strict=True)]

    def everyday_confidences(self, calibration: Calibration) -> list[float]:
        everyday = HeldOut(self.manifest, [Example(text, None) for text in self.everyday], self.everyday_scores)
        return [parse.confidence for parse in everyday.parses(calibration)]


def outcomes(parts: Sequence[HeldOut], calibration: Calibration) -> list[metrics.Outcome]:
    labels = parts[0].manifest.labels
    return metrics.compare(
        [example for part in parts for example in part.examples],
        [parse for part in parts for parse in part.parses(calibration)],
        has_intents=bool(labels.intents),
        has_slots=bool(labels.slots),
    )


def headline(parts: Sequence[HeldOut], calibration: Calibration) -> dict[str, float]:
    scores = metrics.summarize(outcomes(parts, calibration)).to_dict()
    return {name: scores[name] for name in metrics.HEADLINE if scores[name] is not None}


def calibrate(parts: Sequence[HeldOut], rejects: bool, none_score: float = 0.0) -> Calibration:
    """`rejects` says that the networks learned a class for unrelated sentences, which is to score `none_score`."""
    plain = Calibration(none_score=none_score if rejects else NEVER)
    if not parts:
        return replace(plain, threshold=0.5 * rejects)
    # Each temperature has its own confidences, so one sweep serves both.
    judged = outcomes(parts, plain)
    swept = {
        temperature: [
            parse
            for part in parts
            for parse in part.parses(replace(plain, intent_temperature=temperature, slot_temperature=temperature))
        ]
        for temperature in _TEMPERATURES
    }
    related = [
        index
        for index, outcome in enumerate(judged)
        if outcome.intent_right is not None and not is_unrelated(outcome.example.intent)
    ]
    intents_right = [bool(judged[index].intent_right) for index in related]
    # A typed value counts for its slot only under a confident intent, so a few sentences change with the temperature.
    with_slots = [
        index
        for index, outcome in enumerate(judged)
        if outcome.found and all(_spans(parses[index]) == _spans(outcome.parse) for parses in swept.values())
    ]
    slots_right = [mark in judged[index].expected for index in with_slots for mark in judged[index].found]

    def intent_confidences(temperature: float) -> list[float]:
        return [swept[temperature][index].confidence for index in related]

    def slot_confidences(temperature: float) -> list[float]:
        return [slot.confidence for index in with_slots for slot in swept[temperature][index].slots]

    intent_temperature = _best_temperature(intent_confidences, intents_right)
    threshold = 0.0
    if rejects:
        scaled = replace(plain, intent_temperature=intent_temperature)
        sure = [parse.confidence for parse in swept[intent_temperature]]
        found = Confidences(
            right=[sure[index] for index in related if judged[index].intent_right],
            misread=[sure[index] for index in related if not judged[index].intent_right],
            unrelated=[sure[index] for index, outcome in enumerate(judged) if outcome.is_unrelated],
            everyday=[each for part in parts for each in part.everyday_confidences(scaled)],
        )
        threshold = choose_threshold(found, from_folds=len(parts) > 1, has_slots=bool(parts[0].manifest.labels.slots))
    return Calibration(
        threshold, plain.none_score, intent_temperature, _best_temperature(slot_confidences, slots_right)
    )


def _spans(parse: Parse) -> list[tuple[int, int]]:
    return [(slot.start, slot.end) for slot in parse.slots]


def _best_temperature(confidences: Callable[[float], list[float]], right: Sequence[bool]) -> float:
    def cost(temperature: float) -> float:
        sure = np.clip(confidences(temperature), 1e-4, 1 - 1e-4)
        return float(-np.log(np.where(right, sure, 1 - sure)).sum() + _CAUTION * np.log2(temperature) ** 2)

    return min(_TEMPERATURES, key=cost)
