"""Scores a model on an app's model-labelled sentences, whose headings are KIND/EXPECTED."""

from collections import defaultdict
from pathlib import Path

import soda
from soda.data.example import Example
from soda.data.reading import read_dataset

APPS = Path(__file__).parent / "apps"
NO_COMMANDS = "negated", "question", "report"


def locale_of(app: str) -> str | None:
    return app.partition("-")[2] or None


def sentences_of(app: str, split: str) -> list[Example]:
    return read_dataset([APPS / app / f"{split}.md"]).everything()


def is_wrong(example: Example, parse: soda.Parse) -> bool:
    """What is no command goes wrong by an action. Any other sentence also goes wrong by none."""
    kind, _, expected = str(example.intent).partition("/")
    commands = [parse, *parse.then]
    intents = [command.intent for command in commands]
    if kind in NO_COMMANDS:
        return any(intent not in (None, expected) for intent in intents)
    if kind == "ruled_out":
        wanted = [slot for command in commands if command.intent for slot in command.slots if not slot.negated]
        return any(slot.start < span.end and span.start < slot.end for slot in wanted for span in example.slots)
    return intents != expected.split("+") or any(slot.negated for command in commands for slot in command.slots)


def mistakes(parser: soda.Parser, examples: list[Example]) -> dict[str, list[bool]]:
    """By kind, whether each sentence went wrong."""
    found = defaultdict(list)
    for example, parse in zip(examples, parser.parse_many(each.text for each in examples), strict=True):
        found[str(example.intent).partition("/")[0]].append(is_wrong(example, parse))
    return found
