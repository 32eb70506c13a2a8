"""Compares an export's parses with the trained model's."""

from collections.abc import Sequence

from soda.runtime.results import Parse

WARN_BELOW, FAIL_BELOW = 0.98, 0.90


def decision(parse: Parse) -> object:
    """The top intent and the slots: what must not change, as confidences may a little."""
    return [each.intent for each in parse.ranking[:1]], [(s.name, s.role, s.start, s.end) for s in parse.slots]


def agreement(first: Sequence[Parse], second: Sequence[Parse]) -> float:
    return sum(decision(one) == decision(other) for one, other in zip(first, second, strict=True)) / len(first)
