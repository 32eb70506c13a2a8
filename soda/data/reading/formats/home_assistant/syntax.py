"""Turns Home Assistant's `turn (on|off) [the] {room} <light>` into a template's parts, through its own parser."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from hassil import expression as hassil
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError

from soda.data.reading.collector import LONGEST_SENTENCE
from soda.data.reading.documents import DEEPEST_NESTING, Node
from soda.data.reading.templates.parts import MOST_LEVELS, Group, Order, Part, too_deep, within_limits
from soda.data.reading.templates.rules import Rules

_BRACKET = re.compile(r"\\.|[()\[\]]")
_ORDERS = {hassil.Alternative: Order.ONE_OF, hassil.Permutation: Order.SHUFFLED}


class Compiler:
    def __init__(self, rules: Mapping[str, Sequence[Node]], fill: Callable[[hassil.ListReference, Node], Part]) -> None:
        """`fill` gives the part that stands for a {list}."""
        self._definitions = rules
        self._fill = fill
        self._rules = Rules()

    def compile(self, template: Node, depth: int = 0) -> Part:
        return self._build(_parse(template), template, depth)

    def _build(self, expression: hassil.Expression, template: Node, depth: int) -> Part:
        if depth > MOST_LEVELS:
            raise too_deep(template.origin)
        if isinstance(expression, hassil.TextChunk):
            return expression.original_text
        if isinstance(expression, hassil.ListReference):
            return self._fill(expression, template)
        if isinstance(expression, hassil.RuleReference):
            return self._rule(expression.rule_name, template, depth)
        assert isinstance(expression, hassil.Group)
        parts = [self._build(item, template, depth + 1) for item in expression.items]
        return within_limits(Group(_ORDERS.get(type(expression), Order.IN_TURN), parts), template.origin)

    def _rule(self, name: str, template: Node, depth: int) -> Part:
        if name not in self._definitions:
            raise template.error(f"There is no rule <{name}>. Also give the file whose 'expansion_rules' has it.")

        def build() -> Part:
            bodies = [self.compile(body, depth + 1) for body in self._definitions[name]]
            return within_limits(Group(Order.ONE_OF, bodies), template.origin)

        return self._rules.get(f"<{name}>", build, template.origin)


def _parse(template: Node) -> hassil.Expression:
    text = template.text()
    if len(text) > LONGEST_SENTENCE:
        raise template.error(f"The template is past the limit of {LONGEST_SENTENCE:,} characters. Use a list.")
    steps = ((piece in "([") - (piece in ")]") for piece in _BRACKET.findall(text))
    if max(accumulate(steps), default=0) > DEEPEST_NESTING:
        raise too_deep(template.origin)
    try:
        return parse_sentence(text).expression
    except (ParseError, AssertionError):
        raise template.error(f"{text!r} is no template. Close each bracket, and leave none empty.") from None
