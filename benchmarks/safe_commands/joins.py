"""Scores a model that has learned from single commands on sentences of several."""

import json
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import soda
from benchmarks.corpora import DATA
from soda.data.example import Example

# None of these is in MixSNIPS, which has "and", "and then", "and also" and a comma.
_OTHER_JOINS = ". ", " then ", ", after that ", " plus ", " oh and ", "; ", ". Also, ", " and after that ", " "
_PAIRS = 900


class Joined(NamedTuple):
    text: str
    intents: list[str]
    slots: set[tuple[str, int, int]]


def mixsnips(split: str) -> list[Joined]:
    rows = map(json.loads, (DATA / "few" / "mixsnips_clean" / f"{split}.jsonl").read_bytes().splitlines())
    return [
        Joined(row["text"], row["intents"], {(slot["name"], slot["start"], slot["end"]) for slot in row["slots"]})
        for row in rows
    ]


def otherwise_joined(examples: Sequence[Example]) -> list[Joined]:
    rng, found = Random(0), []
    for number in range(_PAIRS):
        first, second = rng.sample(examples, 2)
        start = first.text + _OTHER_JOINS[number % len(_OTHER_JOINS)]
        slots = {(span.name, span.start, span.end) for span in first.slots}
        slots |= {(span.name, len(start) + span.start, len(start) + span.end) for span in second.slots}
        found.append(Joined(start + second.text, [str(first.intent), str(second.intent)], slots))
    return found


def shares_right(parser: soda.Parser, sentences: Sequence[Joined]) -> dict[str, float]:
    """A rejected command is wrong. MixSNIPS does not list the intents in their order."""
    counts = dict.fromkeys(("count_right", "intents_right", "all_right"), 0)
    for sentence, parse in zip(sentences, parser.parse_many(each.text for each in sentences), strict=True):
        commands = [parse, *parse.then]
        slots = {(slot.name, slot.start, slot.end) for command in commands for slot in command.slots}
        has_intents = sorted(command.intent or "" for command in commands) == sorted(sentence.intents)
        counts["count_right"] += len(commands) == len(sentence.intents)
        counts["intents_right"] += has_intents
        counts["all_right"] += has_intents and slots == sentence.slots
    return {name: count / len(sentences) for name, count in counts.items()}


def share_split(parser: soda.Parser, examples: Sequence[Example]) -> float:
    return sum(bool(parse.then) for parse in parser.parse_many(each.text for each in examples)) / len(examples)
