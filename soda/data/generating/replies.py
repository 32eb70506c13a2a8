"""Turns a language model's reply into examples. It is untrusted: a line that fails a check is dropped and counted."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from soda.core import _native
from soda.data.alignment import fits_tokens
from soda.data.dataset import UNRELATED, Note
from soda.data.example import Example, Origin, Span, tidy_name
from soda.data.functions import Parameter
from soda.data.generating.intents import IntentBrief
from soda.data.generating.prompts import Prompt
from soda.data.model_labelled import wording
from soda.data.reading.marks import join_pieces, label
from soda.features.tokens import tokenize
from soda.locales.values.table import language_for

MALFORMED = "malformed lines dropped"
UNKNOWN_LABEL = "lines with unknown labels dropped"
OUTSIDE_LIST = "lines with values outside a closed list dropped"
REPEAT = "repeats dropped"
TWO_INTENTS = "lines given for two intents dropped"
SURPLUS = "lines past twice the number asked for dropped"

_LONGEST_LINE = 600  # characters, with its marks
_FEWEST_PLAIN_LINES = 5  # fewer lines without dashes are talk, such as a refusal
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_BULLET = re.compile(r"(?:[-*\u2022\u2013]|\d{1,3}[.)])\s+")
_MARK = re.compile(r"\[([^\[\]]+)\]\(((?:[^()\[\]]|\([^()\[\]]*\))+)\)")
_LEFTOVER = re.compile(r"[\[\]{}<>`|]|\*\*|^#|:$")  # of a broken mark, a placeholder, a table or a heading
_UNSEEN = ("Cc", "Cs", "Co", "Zl", "Zp")  # categories of characters
_TURNS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069\ufeff\ufffd-\uffff]")  # or stands for bytes that were no text


class _DroppedError(Exception):
    """With the topic and the reason."""


def split_reply(reply: str) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    """The lines that are offered as sentences, and the others that say anything, each with its number."""
    blanked = _THOUGHTS.sub(lambda thoughts: "\n" * thoughts[0].count("\n"), reply)
    inside: list[tuple[int, str]] = []
    outside: list[tuple[int, str]] = []
    is_in_block = False
    for number, line in enumerate(map(str.strip, blanked.split("\n")), 1):
        if line.startswith("```"):
            is_in_block = not is_in_block
        elif line:
            (inside if is_in_block else outside).append((number, line))
    lines, talk = (inside, outside) if inside else (outside, [])
    bulleted = [(number, line[bullet.end() :]) for number, line in lines if (bullet := _BULLET.match(line))]
    plain = [(number, line) for number, line in lines if not _BULLET.match(line)]
    # A chat window's list loses its dashes when it is copied.
    if not bulleted and (inside or len(plain) >= _FEWEST_PLAIN_LINES):
        return plain, talk
    return bulleted, sorted(plain + talk)


class ReplyReader:
    def __init__(self, users: Iterable[Example], locale: str | None) -> None:
        """No sentence may repeat one of the `users`, in any split."""
        self.notes: list[Note] = []
        self._locale = locale
        self._users = {wording(example.text) for example in users}
        self._kept: dict[str, Example] = {}
        self._contested: set[str] = set()

    @property
    def examples(self) -> list[Example]:
        return [example for words, example in self._kept.items() if words not in self._contested]

    def read(self, prompt: Prompt, reply: str, file: str) -> None:
        lines, talk = split_reply(reply)
        for number, line in talk:
            self._drop(MALFORMED, line, "is no sentence of the list", Origin(file, number))
        for index, (number, line) in enumerate(lines):
            origin = Origin(file, number)
            try:
                if index >= 2 * prompt.count:
                    raise _DroppedError(SURPLUS, f"is past the {prompt.count} that were asked for")
                self._keep(replace(_example(line, prompt.intent, self._locale), origin=origin))
            except _DroppedError as dropped:
                topic, reason = dropped.args
                self._drop(topic, line, reason, origin)

    def _keep(self, example: Example) -> None:
        words = wording(example.text)
        if words in self._users:
            raise _DroppedError(REPEAT, "is one of your own sentences")
        first = self._kept.setdefault(words, example)
        if first.intent != example.intent:
            if words not in self._contested:
                self._drop(TWO_INTENTS, first.text, f"is also given for {example.intent!r}", first.origin)
            self._contested.add(words)
            raise _DroppedError(TWO_INTENTS, f"is also given for {first.intent!r}")
        if first is not example:
            raise _DroppedError(REPEAT, f"is also at {first.origin}")

    def _drop(self, topic: str, line: str, reason: str, origin: Origin | None) -> None:
        self.notes.append(Note(topic, f"{line[:120]!r} {reason}.", origin))


def _example(line: str, intent: IntentBrief | None, locale: str | None) -> Example:
    if len(line) > _LONGEST_LINE:
        raise _DroppedError(MALFORMED, f"is longer than {_LONGEST_LINE} characters")
    line = re.sub("[ \t]+", " ", line)
    if _TURNS_TEXT.search(line) or any(unicodedata.category(character) in _UNSEEN for character in line):
        raise _DroppedError(MALFORMED, "has a control character")
    if quoted := re.fullmatch('["“]([^"“”]+)["”],?', line):
        line = quoted[1].strip()
    pieces: list[tuple[str, Span | None]] = []
    done = 0
    for mark in _MARK.finditer(line):
        words = mark[1].strip()
        span = _label(words, mark[2], intent, locale) if intent else None
        pieces += [(line[done : mark.start()], None), (words, span)]
        done = mark.end()
    text, spans = join_pieces([*pieces, (line[done:], None)])
    tokens = tokenize(text)
    if _LEFTOVER.search(text) or not any(map(str.isalnum, text)):
        raise _DroppedError(MALFORMED, "has a broken mark, or is no sentence")
    if intent and any(f"({name}" in text for name in intent.slots):
        raise _DroppedError(MALFORMED, "has a label without its words in brackets")
    if not all(fits_tokens(tokens, span.start, span.end) and span.start < span.end for span in spans):
        raise _DroppedError(MALFORMED, "marks less than a word")
    return Example(text.rstrip(), intent.name if intent else UNRELATED, tuple(spans), model_labelled=True)


def _label(words: str, written: str, intent: IntentBrief, locale: str | None) -> Span:
    name, sign, value = tidy_name(written), "", ""
    if name not in intent.slots and (parts := re.fullmatch("(.+?)([=~:])(.+)", name)):
        name, sign, value = parts[1].strip(), parts[2], parts[3].strip(" \"'")
    slot = intent.slots.get(name)
    has_choices = slot and slot.parameter and slot.parameter.choices
    if slot is None or (sign == ":" and not has_choices):
        raise _DroppedError(UNKNOWN_LABEL, f"has the label {written[:60]!r}")
    parameter = slot.parameter
    if parameter is None or not has_choices:
        return label(slot.name, role=slot.role)  # a value of the model's own making would become a synonym
    named = parameter.member(words) or _member_said_as_number(parameter, words, locale)
    member = parameter.member(value) if value else named
    if member is None or named not in (None, member):
        raise _DroppedError(OUTSIDE_LIST, f"gives {name!r} the value {(value or words)[:60]!r}")
    if parameter.type == "boolean":
        return label(name, member)
    if named:
        return label(name)
    return label(name, role=member) if sign == "~" and parameter.may_be_implied else label(name, member)


def _member_said_as_number(parameter: Parameter, words: str, locale: str | None) -> str | None:
    if parameter.kind is None:
        return None
    resolved = _native.resolve(parameter.kind, words, language_for(locale, frozenset([parameter.kind])), None, False)
    if resolved is None or isinstance(resolved[0], str):
        return None
    unit_seconds = (parameter.unit_milliseconds or 1000) / 1000
    return parameter.member(str(resolved[0] / unit_seconds))
