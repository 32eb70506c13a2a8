"""Reads a language's words: those that CLDR knows, and those that were written for it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from soda.core import _native


class Sense(NamedTuple):
    """One meaning of a spelling. A spelling that stands for several words has a sense at each `place`."""

    place: int
    meaning: str
    value: str


@dataclass(frozen=True)
class Spelling:
    text: str
    length: int  # in bytes, as the core folds it
    senses: frozenset[Sense]

    @property
    def meanings(self) -> set[str]:
        return {sense.meaning for sense in self.senses}

    @property
    def word_count(self) -> int:
        return 1 + max(sense.place for sense in self.senses)


@dataclass(frozen=True)
class Vocabulary:
    customs: frozenset[str]
    spellings: dict[int, Spelling]  # by the core's hash


@cache
def languages() -> list[str]:
    """Those that have words. Any other has only the signs that all share."""
    names = (file.name.removesuffix(".toml") for file in files(__package__).joinpath("written").iterdir())
    return sorted(name for name in names if name != "shared")


@cache
def read_file(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(folder, f"{name}.toml").read_text(encoding="utf-8"))


def expand(spellings: str) -> Iterator[str]:
    """The text a|b{,c} gives a, b and bc."""
    for pattern in filter(None, spellings.split("|")):
        pieces = re.split(r"\{(.*?)\}", pattern)
        choices = [piece.split(",") if index % 2 else [piece] for index, piece in enumerate(pieces)]
        yield from map("".join, product(*choices))


def examples_of(language: str, kind: str) -> list[str]:
    """Values of that kind, for training to vary."""
    name = language if language in languages() else "shared"
    return list(expand(read_file("written", name)["examples"].get(kind, "")))


def _senses(key: str) -> set[Sense]:
    """The key "day 0 + part_of_day 17-29" has two."""
    words = (word.partition(" ") for word in key.split(" + "))
    return {Sense(place, meaning, value) for place, (meaning, _, value) in enumerate(words)}


def _spellings(file: dict[str, Any], respell: dict[int, str]) -> dict[int, Spelling]:
    """A meaning that comes with two values, as the "m" of both minutes and months does, is left out."""
    found: dict[int, Spelling] = {}
    for key, spellings in file["words"].items():
        senses = _senses(key)
        for text in dict.fromkeys(form for each in expand(spellings) for form in (each, each.translate(respell))):
            digest, length = _native.hash_spelling(text)
            earlier = found.get(digest, Spelling(text, length, frozenset()))
            found[digest] = Spelling(earlier.text, length, earlier.senses | senses)
    clear = {}
    for digest, spelling in found.items():
        uses = [sense[:2] for sense in spelling.senses]
        if senses := {sense for sense in spelling.senses if uses.count(sense[:2]) == 1}:
            clear[digest] = Spelling(spelling.text, spelling.length, frozenset(senses))
    return clear


def _overlay(below: dict[int, Spelling], above: dict[int, Spelling]) -> dict[int, Spelling]:
    """A spelling keeps the meanings from below that it does not get anew."""
    merged = dict(below)
    for digest, new in above.items():
        old = below.get(digest)
        if old and old.word_count == new.word_count == 1:
            kept = {sense for sense in old.senses if sense.meaning not in new.meanings}
            new = Spelling(new.text, new.length, new.senses | kept)
        merged[digest] = new
    return merged


@cache
def vocabulary_of(language: str) -> Vocabulary:
    names = ["shared", language] if language in languages() else ["shared"]
    generated = [read_file("cldr", name) for name in names]
    written = [read_file("written", name) for name in names]
    respell = str.maketrans(written[-1].get("respell", {}))
    spellings: dict[int, Spelling] = {}
    for file in generated:
        spellings = _overlay(spellings, _spellings(file, respell))
    for text in expand(written[-1].get("drop", "")):
        spellings.pop(_native.hash_spelling(text)[0], None)
    for file in written:
        spellings = _overlay(spellings, _spellings(file, respell))
    customs = frozenset(custom for file in generated + written for custom in file.get("customs", ()))
    return Vocabulary(customs, spellings)
