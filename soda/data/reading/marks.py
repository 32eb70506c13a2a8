"""Sentences that carry their labels inline, as in `fly to [Boston](city)`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, parse_json

_BRACKETS = frozenset("[]\uff3d\u3011")
_OBJECT = r'\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}'
_MARK = re.compile(
    rf"\[(?P<text>[^\[\]]+)\](?:\((?!\w+://)(?P<name>[^():\[]+)(?::(?P<value>[^()]*))?\)"
    rf"|(?P<json>{_OBJECT}|\[\s*{_OBJECT}(?:\s*,\s*{_OBJECT})*\s*\]))"
)
# With a space or a full-width bracket, with the brackets swapped, or with no closing one.
_BROKEN_MARK = re.compile(r"[\]\uff3d\u3011]\s*[({\uff08\uff5b](?!\w+://)|\)\[\w+\]|\[[^\[\]()]+\(\w+\)(?![^\[]*\])")


def join_pieces(pieces: Iterable[tuple[str, Span | None]]) -> tuple[str, list[Span]]:
    """Joins runs of text, and gives each run's label the range where the run ends up."""
    text = ""
    spans = []
    for piece, label in pieces:
        if label is not None:
            spans.append(Span(label.name, len(text), len(text) + len(piece), label.value, label.role))
        text += piece
    return text, spans


def label(name: str, value: str | None = None, role: str | None = None) -> Span:
    """A span that `join_pieces` has yet to place."""
    return Span(name, 0, 0, value, role)


def read_marks(marked: str, origin: Origin, into: Collector) -> tuple[str, list[Span]]:
    """Reads Rasa's marks: `[text](name)`, `[text](name:value)`, `[text]{...}` and `[text][{...}, {...}]`."""
    if _BRACKETS.isdisjoint(marked):
        return marked, []
    into.refuse_long(marked, origin, marked=True)
    pieces: list[tuple[str, Span | None]] = []
    end = 0
    for mark in _MARK.finditer(marked):
        if mark["json"]:
            parsed = parse_json(mark["json"].replace("\n", " "), origin)
            first, *others = parsed if isinstance(parsed.value, list) else [parsed]
            found = _rasa_label(first, into)
            if others:
                into.note("overlapping slots left out", f"{mark['text']!r} keeps the first of its labels.", origin)
        else:
            found = label(mark["name"], mark["value"])
        pieces += [(marked[end : mark.start()], None), (mark["text"], found)]
        end = mark.end()
    text, spans = join_pieces([*pieces, (marked[end:], None)])
    if _BROKEN_MARK.search(text):
        into.note("marks read as plain text", f"{text!r}: if that is a slot, write [text](name).", origin)
    return text, spans


def note_unread_marks(text: str, origin: Origin, into: Collector) -> None:
    """For a format that gives its slots as ranges."""
    if "](" in text and _MARK.search(text):
        message = f"{text!r}: this format has no marks. List the slot under 'slots', or write CSV or Rasa's YAML."
        into.note("marks read as plain text", message, origin)


def _rasa_label(entity: Node, into: Collector) -> Span:
    name = entity["entity"].text()
    if entity["group"]:
        into.note("groups left out", f"{name!r} is kept without its group {entity['group'].text()!r}.", entity.origin)
    return label(name, entity["value"].text_of_any() if entity["value"] else None, entity["role"].optional_text())


def rasa_span(entity: Node, text: str, into: Collector) -> Span:
    """Rasa's JSON gives every entity a value, which is mostly just its text."""
    span = replace(_rasa_label(entity, into), start=entity["start"].integer(), end=entity["end"].integer())
    return replace(span, value=None) if span.value == text[span.start : span.end].strip() else span
