"""Turns Home Assistant's `turn (on|off) [the] {room} <light>` into a template's parts, within limits."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from hassil import expression as hassil
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError

from soda.data.reading.collector import LONGEST_SENTENCE
from soda.data.reading.documents import DEEPEST_NESTING, Node
from soda.data.reading.templates import Group, Order, Part

MOST_PARTS = 5000  # in the longest sentence that a template can give
MOST_WORDINGS = 200  # that are kept of one listed value
_BRACKET = re.compile(r"\\.|[()\[\]]")


class _Built(NamedTuple):
    part: Part
    size: int  # parts in its longest sentence
    height: int


class Compiler:
    """Builds each rule once, so that rules which multiply each other cost only their own length."""

    def __init__(self, rules: Mapping[str, Sequence[Node]], fill: Callable[[hassil.ListReference, Node], Part]) -> None:
        self._rules = rules
        self._fill = fill
        self._built: dict[str, _Built] = {}
        self._open: list[str] = []

    def compile(self, template: Node) -> Part:
        return self._build(_parse(template), template, 0).part

    def _build(self, expression: hassil.Expression, template: Node, depth: int) -> _Built:
        # hassil makes two levels of each pair of brackets.
        if depth > 2 * DEEPEST_NESTING:
            raise _too_deep(template)
        if isinstance(expression, hassil.TextChunk):
            return _Built(expression.original_text, 1, 1)
        if isinstance(expression, hassil.ListReference):
            return _Built(self._fill(expression, template), 1, 1)
        if isinstance(expression, hassil.RuleReference):
            return self._rule(expression.rule_name, template, depth)
        assert isinstance(expression, hassil.Group)
        orders = {hassil.Alternative: Order.ONE_OF, hassil.Permutation: Order.SHUFFLED}
        items = [self._build(item, template, depth + 1) for item in expression.items]
        return _group(orders.get(type(expression), Order.IN_TURN), items, template)

    def _rule(self, name: str, template: Node, depth: int) -> _Built:
        if name in self._open:
            circle = " → ".join(f"<{each}>" for each in [*self._open[self._open.index(name) :], name])
            raise template.error(f"The rules recurse without limit: {circle}. Write the repeats out.")
        if name not in self._rules:
            raise template.error(f"There is no rule <{name}>. Also give the file whose 'expansion_rules' has it.")
        if name not in self._built:
            self._open.append(name)
            bodies = [self._build(_parse(body), body, depth + 1) for body in self._rules[name]]
            self._built[name] = _group(Order.ONE_OF, bodies, template)
            self._open.pop()
        return self._built[name]


def _group(order: Order, items: list[_Built], template: Node) -> _Built:
    sizes = [item.size for item in items] or [0]
    size = 1 + (max(sizes) if order is Order.ONE_OF else sum(sizes))
    height = 1 + max((item.height for item in items), default=0)
    if size > MOST_PARTS:
        raise template.error(f"The template grows past the limit of {MOST_PARTS:,} parts. Shorten it or its rules.")
    if height > 2 * DEEPEST_NESTING:
        raise _too_deep(template)
    return _Built(Group(order, [item.part for item in items]), size, height)


def _parse(template: Node) -> hassil.Expression:
    text = template.text()
    if len(text) > LONGEST_SENTENCE:
        raise template.error(f"The template is past the limit of {LONGEST_SENTENCE:,} characters. Use a list.")
    steps = ((piece in "([") - (piece in ")]") for piece in _BRACKET.findall(text))
    if max(accumulate(steps), default=0) > DEEPEST_NESTING:
        raise _too_deep(template)
    try:
        return parse_sentence(text).expression
    except (ParseError, AssertionError):
        raise template.error(f"{text!r} is no template. Close each bracket, and leave none empty.") from None


def _too_deep(template: Node) -> Exception:
    return template.error(f"Brackets and rules are nested past the limit of {DEEPEST_NESTING} levels. Flatten them.")


def wordings(part: Part) -> list[str]:
    """The first few ways to say a listed value."""
    known: dict[Group, list[str]] = {}

    def of(part: Part) -> list[str]:
        if not isinstance(part, Group):
            return [str(part)]
        if part not in known:
            if part.order is Order.ONE_OF:
                found = [text for each in part.parts for text in of(each)]
            else:
                found = [""]
                for tails in map(of, part.parts):
                    joined = ((head + tail)[: LONGEST_SENTENCE + 1] for head in found for tail in tails)
                    found = list(islice(joined, MOST_WORDINGS + 1))
            known[part] = list(dict.fromkeys(found))[: MOST_WORDINGS + 1]
        return known[part]

    return list(dict.fromkeys(" ".join(text.split()) for text in of(part) if text.strip()))
