"""The page at /. Its cards are drawn here and not in the browser, so that they mark slots as the reports do."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from soda.errors import TextError
from soda.evaluation.outcomes import marks, top_intent
from soda.evaluation.page import pieces, templates
from soda.runtime.results import Parse, Resolved
from soda.server.served import ServedModel

# The reports' page forbids every request, so only their style and their marks are taken.
_TEMPLATES = templates("soda.server", "soda.evaluation")
_UNITS = {"duration": "seconds"}  # of the kinds whose name does not tell, and whose values name none


@dataclass(frozen=True)
class Card:
    model: ServedModel
    parse: Parse | None = None
    seconds: float = 0.0
    attention: Sequence[Any] = field(default_factory=list)  # a teacher's AttendedWords
    refusal: str = ""


def whole_page(needs_token: bool) -> str:
    return _TEMPLATES.get_template("server.html").render(needs_token=needs_token)


def card(model: ServedModel, text: str) -> Card:
    try:
        attention = model.parser.attention(text) if hasattr(model.parser, "attention") else []
        model.parser.parse(text)  # a model that has lain idle is out of the processor's cache
        start = time.perf_counter()
        parse = model.parser.parse(text)
        return Card(model, parse, time.perf_counter() - start, attention)
    except TextError as error:
        return Card(model, refusal=str(error))


def side_by_side(cards: Sequence[Card]) -> str:
    """What the models do not all find is drawn as disputed."""
    parses = [each.parse for each in cards if each.parse]
    agreed = set.intersection(*(set(marks(parse)) for parse in parses)) if parses else set()
    return _TEMPLATES.get_template("cards.html").render(
        cards=cards,
        typed=_typed,
        marked=lambda parse: pieces(parse.text, marks(parse), agreed),
        intent_disputed=len({top_intent(parse) for parse in parses if parse.ranking}) > 1,
    )


def _typed(resolved: Resolved) -> str:
    """As in "5400 seconds (duration)"."""
    unit = getattr(resolved, "unit", None) or _UNITS.get(resolved.kind)
    return f"{resolved.value} {unit} ({resolved.kind})" if unit else f"{resolved.value} ({resolved.kind})"
