from dataclasses import replace
from random import Random

import pytest

from soda.data.example import Example
from soda.evaluation.cascade import certainty
from soda.evaluation.comparison import Comparison, Contender
from soda.evaluation.units import duration, size
from soda.runtime.results import Parse, RankedIntent, Slot


def parse(intent, confidence, slots=()):
    rejected = confidence < 0.3
    return Parse("word", None if rejected else intent, confidence, rejected, (RankedIntent(intent, confidence),), slots)


def contender(name, size, parses):
    return Contender(name, size, 0, 0, True, True, [Example("word", "right")] * len(parses), parses)


@pytest.mark.parametrize("count", [1, 7, 1000])
def test_each_point_of_the_curve_is_what_its_threshold_gives(count):
    rng = Random(count)
    device, server = (
        [parse(rng.choice(["right", "wrong"]), round(rng.random(), 2)) for _ in range(count)] for _ in "ds"
    )
    (cascade,) = Comparison([contender("large", 2, server), contender("small", 1, device)]).cascades
    assert (cascade.first, cascade.second) == ("small", "large")
    assert min(count, 50) < len(cascade.points) <= 101
    for point in {*cascade.points, *cascade.every_point}:
        sent = [point.threshold is None or each.confidence < point.threshold for each in device]
        answers = [there if is_sent else here for here, there, is_sent in zip(device, server, sent, strict=True)]
        assert point.sent == sum(sent) / count
        assert point.accuracy == sum(each.ranking[0].intent == "right" for each in answers) / count
        assert point.handled_rightly == sum(each.intent == "right" for each in answers) / count


def test_an_unsure_slot_makes_a_parse_unsure():
    assert certainty(parse("right", 0.5, (Slot("a", None, "word", "word", None, 0, 4, 0.25),))) == 0.125


def test_a_further_command_counts_in_certainty_and_in_disagreement():
    one = parse("right", 0.5)
    two = replace(one, then=(parse("other", 0.5),))
    assert certainty(two) == 0.25
    assert Comparison([contender("a", 1, [one, two]), contender("b", 1, [two, two])]).disagreements == [0]


def test_models_disagree_by_intent_or_slots_and_not_by_confidence():
    slot = Slot("a", None, "word", "word", None, 0, 4, 1)
    other = [parse("right", 0.6), parse("wrong", 1), parse("right", 1, (slot,))]
    assert Comparison([contender("a", 1, [parse("right", 1)] * 3), contender("b", 1, other)]).disagreements == [1, 2]


def test_units_change_where_rounding_would_reach_a_thousand():
    assert [size(999_949), size(999_950)] == ["999.9 KB", "1.0 MB"]
    assert [duration(999.4e-6), duration(999.6e-6)] == ["999 µs", "1.0 ms"]
