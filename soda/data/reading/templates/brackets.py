"""Parses the notations in which one kind of bracket is a choice and the other is optional."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.documents import DEEPEST_NESTING
from soda.data.reading.templates.parts import Group, Order, Part, too_deep, within_limits
from soda.errors import DataError

_CLOSING = {"(": ")", "[": "]"}

# Adds a token that is no bracket or separator to the parts before it, the last of which it may change.
AddToken = Callable[[re.Match[str], list[Part]], None]


class BrokenTemplateError(DataError):
    """One template cannot be read. The others still can."""


@dataclass(frozen=True, slots=True)
class Notation:
    token: re.Pattern[str]  # must match each bracket and separator alone
    optional: str  # the opening bracket of what may be left out
    separator: str  # between choices


@dataclass(slots=True)
class _Open:
    bracket: str
    choices: list[list[Part]] = field(default_factory=lambda: [[]])


def parse(text: str, notation: Notation, add_token: AddToken, origin: Origin) -> Group:
    stack = [_Open("")]
    for token in notation.token.finditer(text):
        if token[0] in _CLOSING:
            stack.append(_Open(token[0]))
            if len(stack) > DEEPEST_NESTING:
                raise too_deep(origin)
        elif token[0] in _CLOSING.values():
            if token[0] != _CLOSING.get(stack[-1].bracket):
                raise BrokenTemplateError(f"{text!r} has a {token[0]} that closes nothing.")
            group = _close(stack.pop(), notation, origin)
            # Brackets around one part add nothing. Without them, each use of a rule is the same object.
            stack[-1].choices[-1].append(group.parts[0] if len(group.parts) == 1 else group)
        elif token[0] == notation.separator:
            stack[-1].choices.append([])
        else:
            add_token(token, stack[-1].choices[-1])
    if len(stack) > 1:
        raise BrokenTemplateError(f"{text!r} has a {stack[-1].bracket} that is never closed.")
    return _close(stack[0], notation, origin)


def _close(opened: _Open, notation: Notation, origin: Origin) -> Group:
    choices = [Group(Order.IN_TURN, parts) for parts in opened.choices]
    group = choices[0] if len(choices) == 1 else Group(Order.ONE_OF, choices)
    if opened.bracket == notation.optional:
        group = Group(Order.ONE_OF, [group, ""])
    return within_limits(group, origin)


@contextmanager
def leaving_out_broken(origin: Origin, into: Collector) -> Iterator[None]:
    try:
        yield
    except BrokenTemplateError as error:
        into.note("templates left out", str(error), origin)
