"""For each language, a small grammar of how people ask for things, and of how they only seem to.

A language model wrote these. A guard learns from sentences that are drawn from one. In an entry, {name} is any entry of
the list of that name, or that form of any action, and (a|b|) is one of its alternatives.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

_FOLDER = Path(__file__).parent
_INNERMOST_CHOICE = re.compile(r"\(([^()]*)\)")
_NAME = re.compile(r"\{(\w+)\}")
_MARKS = str.maketrans("", "", "[]<>")
_WRITTEN_WITHOUT_SPACES = "ja", "zh"

# The lists that every phrasebook has, beside one for each mood.
RULING_OUT = "ruling_out"  # requests, with [brackets] around the words that are ruled out
SEVERAL = "several"  # commands, with <brackets> around the words that join them
JOINERS = "joiners"  # what may stand between any two requests
TITLES = "title"  # names of songs, films and shops, many of which read like commands
ASIDES = "asides"  # what may stand before a command, and sounds negative
EXCEPTIONS = "exceptions"  # how a command, written *, is given a value to leave out, written _
OPENERS = "openers"  # what may stand before any sentence


@dataclass(frozen=True)
class Phrasebook:
    lists: dict[str, list[str]]
    undoing: re.Pattern[str]  # finds the words for cancelling, stopping and removing
    space: str  # between two words

    def draw(self, name: str, rng: Random) -> str:
        """Only the entry's own marks stay: in a sentence that it quotes, as a message does, they mean nothing."""
        entry, count = rng.choice(self.lists[name]), 1
        while count:
            entry, count = _INNERMOST_CHOICE.subn(lambda choice: rng.choice(choice[1].split("|")), entry)
        return _NAME.sub(lambda inner: self._draw_inner(inner[1], rng), entry)

    def _draw_inner(self, name: str, rng: Random) -> str:
        drawn = self.draw(name, rng)
        return drawn.translate(_MARKS) if name in (RULING_OUT, SEVERAL) else drawn


@cache
def phrasebook_of(language: str) -> Phrasebook | None:
    path = _FOLDER / f"{language}.toml"
    if not path.exists():
        return None
    book = tomllib.loads(path.read_text(encoding="utf-8"))
    lists = {name: _lines(text) for name, text in (book["words"] | book["sentences"]).items()}
    actions = [_forms(line) for line in _lines(book["actions"])]
    lists |= dict(zip(_forms(book["forms"]), map(list, zip(*actions, strict=True)), strict=True))
    return Phrasebook(lists, re.compile(book["undoing"]), "" if language in _WRITTEN_WITHOUT_SPACES else " ")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _forms(line: str) -> list[str]:
    return [form.strip() for form in line.split(";")]
