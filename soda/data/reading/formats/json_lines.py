"""SoDA's own form: {"text", "intent", "slots": [{"name", "start", "end", "value", "role"}]}."""

import math
from collections.abc import Set
from datetime import datetime

from soda.data.example import ExpectedValue, Span
from soda.data.model_labelled import MARK, MARK_FIELD, READS_LIKE_FIELD
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.marks import note_unread_marks

# With those that `soda parse --json` adds, whose corrected output is valid data.
_FIELDS = frozenset({"text", "intent", "slots", "now", "id", "confidence", "rejected", "ranking", "call", "then"})
_FIELDS |= {MARK_FIELD, READS_LIKE_FIELD}
_SLOT_FIELDS = frozenset({"name", "start", "end", "value", "role", "text", "resolved", "confidence", "negated"})


def read(row: Node, into: Collector) -> None:
    text = row["text"].text()
    if row["then"].value:  # its labels are the first command's, and would teach a model to miss the others
        cause = "This sentence has several commands, and is left out, as are any further down. Give each its own line."
        into.note_once("several commands", cause, row.origin)
        return
    spans = []
    for slot in row["slots"]:
        name, start, end = slot["name"].text(), slot["start"].integer(), slot["end"].integer()
        if not 0 <= start < end <= len(text):
            raise slot.error(
                f"The slot {name!r} at {start}-{end} is not within the text's {len(text)} characters. "
                "Count code points from 0, and end after the last one."
            )
        if slot["text"] and slot["text"].text() != text[start:end]:
            raise slot.error(
                f"The slot {name!r} has the text {slot['text'].text()!r}, but {start}-{end} is {text[start:end]!r}. "
                "Correct the one that is wrong."
            )
        value = slot["value"].text_of_any() if slot["value"] else None
        spans.append(Span(name, start, end, value, slot["role"].optional_text(), _expected(slot["resolved"])))
        note_other_fields(slot, _SLOT_FIELDS, into)
    note_other_fields(row, _FIELDS, into)
    intent, by_model = row["intent"].optional_text(), row[MARK_FIELD].value == MARK
    into.add(text, intent, spans, row.origin, now=_moment(row["now"]), model_labelled=by_model)
    if not spans:
        note_unread_marks(text, row.origin, into)


def _expected(resolved: Node) -> ExpectedValue | None:
    """As `soda parse --json` writes it, or the value alone."""
    if resolved.value is None:
        return None
    is_whole = isinstance(resolved.value, dict)
    value = resolved["value"].value if is_whole else resolved.value
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf
    if not is_number and not isinstance(value, str):
        raise resolved.error('Write "resolved" as a number, a text, or such as {"value": 20, "unit": "EUR"}.')
    return ExpectedValue(value, resolved["unit"].optional_text() if is_whole else None)


def _moment(now: Node) -> datetime | None:
    if now.value is None or isinstance(now.value, datetime):
        return now.value
    try:
        return datetime.fromisoformat(now.text())
    except ValueError:
        raise now.error('Write "now" as a local time, such as 2026-03-11T14:20:05.') from None


def note_other_fields(row: Node, known: Set[str], into: Collector) -> None:
    """A misspelt field would otherwise lose its labels unseen."""
    for name in sorted(row.value.keys() - known):
        if row[name]:
            into.note_once("fields left out", f"The field {name!r} is not read, here or further down.", row.origin)
