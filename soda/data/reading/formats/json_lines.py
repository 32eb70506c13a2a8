"""SoDA's own form: {"text", "intent", "slots": [{"name", "start", "end", "value", "role"}]}."""

from collections.abc import Set

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.marks import note_unread_marks

# With those that `soda parse --json` adds, whose corrected output is valid data.
_FIELDS = frozenset({"text", "intent", "slots", "id", "confidence", "rejected", "ranking"})
_SLOT_FIELDS = frozenset({"name", "start", "end", "value", "role", "text", "resolved", "confidence"})


def read(row: Node, into: Collector) -> None:
    text = row["text"].text()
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
        spans.append(Span(name, start, end, value, slot["role"].optional_text()))
        note_other_fields(slot, _SLOT_FIELDS, into)
    note_other_fields(row, _FIELDS, into)
    into.add(text, row["intent"].optional_text(), spans, row.origin)
    if not spans:
        note_unread_marks(text, row.origin, into)


def note_other_fields(row: Node, known: Set[str], into: Collector) -> None:
    """A misspelt field would otherwise lose its labels unseen."""
    for name in sorted(row.value.keys() - known):
        if row[name]:
            into.note_once("fields left out", f"The field {name!r} is not read, here or further down.", row.origin)
