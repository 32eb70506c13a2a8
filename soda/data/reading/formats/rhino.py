"""A context of Picovoice Rhino, as YAML: `[turn, switch] on (the) $room:room @lights`.

Its brackets are the reverse of most: [a, b] is a choice, and (a, b) is optional.
"""

import re
import string
from functools import partial
from random import Random

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.templates import brackets
from soda.data.reading.templates.parts import Blank, Draw, Group, Order, Part, Template, within_limits
from soda.data.reading.templates.ranges import numbers_of
from soda.data.reading.templates.rules import Rules
from soda.data.reading.vocabulary import Entry

_NOTATION = brackets.Notation(
    re.compile(r"\$(?P<type>[\w.-]+)(?:\s*:\s*(?P<slot>[\w-]+))?|@(?P<macro>[\w-]+)|[()\[\],]|[^\s()\[\],]+"),
    optional="(",
    separator=",",
)
_RANGES = {"pv.SingleDigitInteger": range(10), "pv.TwoDigitInteger": range(100)}
_CHARACTERS = {"pv.Alphabetic": string.ascii_uppercase, "pv.Alphanumeric": string.ascii_uppercase + string.digits}


def recognizes(document: Node) -> bool:
    return "expressions" in document.get("context")


def read(document: Node, into: Collector) -> None:
    context = document["context"]
    for name, values in context["slots"].fields().items():
        into.vocabulary.add_list(name, [Entry(value.text()) for value in values if value], values.origin)
    compiler = _Compiler(context["macros"], into)
    for intent, expressions in context["expressions"].fields().items():
        if not expressions:
            into.note_no_sentences(intent, expressions.origin)
        for expression in expressions.one_or_more():
            with brackets.leaving_out_broken(expression.origin, into):
                body = compiler.compile(expression)
                into.templates.append(Template(intent, _written(expression), body, expression.origin))


def _written(expression: Node) -> str:
    """Without quotes, YAML takes `[yes, sure]` for a list."""
    if isinstance(expression.value, list):
        return f"[{', '.join(map(_written, expression))}]"
    return expression.optional_text() or ""


class _Compiler:
    def __init__(self, macros: Node, into: Collector) -> None:
        self._macros = macros
        self._into = into
        self._rules = Rules()

    def compile(self, expression: Node) -> Part:
        text, origin = _written(expression), expression.origin
        self._into.refuse_long(text, origin, marked=True)
        return brackets.parse(text, _NOTATION, partial(self._add_token, origin), origin)

    def _add_token(self, origin: Origin, token: re.Match[str], parts: list[Part]) -> None:
        part: Part = token[0]
        if token["type"]:
            slot = token["slot"] or token["type"]
            self._into.vocabulary.declare(slot, token["type"], origin)
            part = Blank(slot, token["type"], self._built_in(token["type"]))
        elif token["macro"]:
            part = self._rules.get(token[0], partial(self._macro, token["macro"], origin), origin)
        parts += [" ", part, " "]

    def _macro(self, name: str, used_at: Origin) -> Part:
        if not self._macros[name]:
            raise brackets.BrokenTemplateError(f"There is no macro @{name}, or it is empty.")
        phrases = [self.compile(phrase) for phrase in self._macros[name].one_or_more()]
        return within_limits(Group(Order.ONE_OF, phrases), used_at)

    def _built_in(self, type_name: str) -> Draw | None:
        """A context does not say its language, so these are worded in none unless the user does."""
        if type_name in _RANGES:
            return numbers_of(_RANGES[type_name], self._into.locales.asked)
        if type_name in _CHARACTERS:
            return partial(_character, _CHARACTERS[type_name])
        return _percent if type_name == "pv.Percent" else None


def _character(characters: str, rng: Random) -> Entry:
    return Entry(rng.choice(characters))


def _percent(rng: Random) -> Entry:
    return Entry(f"{rng.randint(0, 100)}%")
