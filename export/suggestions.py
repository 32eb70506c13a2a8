"""Sentences for the page of `soda export --web` to suggest.

The page is made to be passed on, and training sentences may be private. So these are put together from what the model's
file shows to anyone anyway: its labels and its canonical values.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from soda.data.tags import SlotLabel
from soda.errors import TextError
from soda.locales.tags import is_english
from soda.runtime.description import describe, locale_of
from soda.runtime.manifest import read_sections
from soda.runtime.parser import Parser
from soda.runtime.synonyms import read_values

_MOST_SENTENCES = 5
_MOST_INTENTS_TRIED, _MOST_SLOTS_TRIED = 100, 5  # a sentence has up to two of its intent's slots
_TYPED_WORDS = {
    "number": "to 20",
    "ordinal": "number 3",
    "percent": "to 40%",
    "duration": "for ten minutes",
    "time": "at 7:30 am",
    "date": "tomorrow",
    "money": "25 dollars",
    "interval": "from Monday to Friday",
    "recurrence": "every Monday",
}
_BEFORE_PLACES = {"room": "in the ", "area": "in the ", "zone": "in the ", "city": "in ", "country": "in "}


class _Command(NamedTuple):
    text: str
    intent: str
    slots: tuple[str, ...]  # their names, in order


def known_values(parser: Parser) -> dict[str, list[str]]:
    """For each slot's name that has any, its canonical values."""
    found = read_values(read_sections(parser._file), len(parser.slots))
    return {parser.slots[family].name: values for family, values in found.items()}


def made_up_sentences(parser: Parser) -> list[str]:
    """A few that the model parses as they are meant. The wording is English, so other languages get none."""
    if not is_english(locale_of(parser)):
        return []
    labels, values = {str(slot): slot for slot in parser.slots}, known_values(parser)
    commands = []
    for turn, (intent, own) in enumerate(islice(describe(parser)["intent_slots"].items(), _MOST_INTENTS_TRIED)):
        wordings = _wordings([labels[label] for label in own], values, turn)
        if command := _fullest_command(parser, intent, wordings):
            commands.append(command)
    chosen = _varied(commands)
    texts = [command.text for command in chosen]
    for pair in combinations(sorted(chosen, key=lambda command: len(command.text)), 2):
        if _is_understood(parser, *pair):  # the model takes several commands in a sentence
            return [*texts[: _MOST_SENTENCES - 1], _joined(*pair)]
    return texts


def _wordings(slots: Sequence[SlotLabel], values: Mapping[str, Sequence[str]], turn: int) -> dict[str, str]:
    """Words for the slots that there are any for, in English order. Each `turn` takes other values."""
    wordings: dict[str, str] = {}
    for slot in sorted(slots, key=lambda slot: (slot.name in _BEFORE_PLACES, slot.kind is not None)):
        known = values.get(slot.name, ())
        if slot.role in ("true", "false"):  # a boolean's values are any words that have implied it
            wordings |= {slot.name: "on"} if "on" in known else {}
        elif slot.kind in _TYPED_WORDS:
            wordings[slot.name] = _TYPED_WORDS[slot.kind]
        elif known:
            wordings[slot.name] = _BEFORE_PLACES.get(slot.name, "") + _as_words(known[turn % len(known)])
    return dict(islice(wordings.items(), _MOST_SLOTS_TRIED))


def _fullest_command(parser: Parser, intent: str, wordings: Mapping[str, str]) -> _Command | None:
    """The intent's name as words, followed by two slots, one or none."""
    for count in (2, 1, 0):
        for names in combinations(wordings, count):
            command = _Command(" ".join([_as_words(intent), *(wordings[name] for name in names)]), intent, names)
            if _is_understood(parser, command):
                return command
    return None


def _is_understood(parser: Parser, *commands: _Command) -> bool:
    try:
        first = parser.parse(_joined(*commands))
    except TextError:  # a label may be of any length
        return False
    found = [(parse.intent, tuple(slot.name for slot in parse.slots)) for parse in (first, *first.then)]
    return found == [(command.intent, command.slots) for command in commands]


def _varied(commands: Sequence[_Command]) -> list[_Command]:
    """Each next one starts with another word if it can, and shows the most slots that the others do not."""
    chosen: list[_Command] = []

    def novelty(command: _Command) -> tuple[bool, int, int]:
        is_new_verb = all(command.text.split()[:1] != other.text.split()[:1] for other in chosen)
        new_slots = set(command.slots).difference(*(other.slots for other in chosen))
        return is_new_verb and bool(command.slots), len(new_slots), -len(command.text)

    while len(chosen) < min(len(commands), _MOST_SENTENCES):
        chosen.append(max((command for command in commands if command not in chosen), key=novelty))
    return chosen


def _joined(*commands: _Command) -> str:
    return " and ".join(command.text for command in commands)


def _as_words(name: str) -> str:
    """From set_timer, SetTimer or set-timer."""
    return " ".join(re.split(r"[\s_./-]+|(?<=[a-z])(?=[A-Z])", name)).strip().lower()
