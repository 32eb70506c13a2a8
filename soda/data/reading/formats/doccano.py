"""doccano's exports for intent detection, sequence labelling, relations and text classification."""

from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.json_lines import note_other_fields
from soda.data.reading.marks import rasa_span

LABEL_FIELDS = ("intent", "cats", "label", "labels", "entities")
_FIELDS = frozenset({*LABEL_FIELDS, "id", "text", "data"})


def read(row: Node, into: Collector) -> None:
    text = row["data" if "data" in row and "text" not in row else "text"].text()
    intents, spans = [], []
    for field in filter(None, (row[name] for name in LABEL_FIELDS)):
        for each in field if isinstance(field.value, list) else [field]:
            if isinstance(each.value, list | dict):
                spans.append(_span(each, text, into))
            else:
                intents.append(each.text())
    note_other_fields(row, _FIELDS, into)
    into.add(text, one_intent(intents, row.origin, into), spans, row.origin)


def one_intent(intents: list[str], origin: Origin, into: Collector) -> str | None:
    """A model gives one intent, so several are joined as Rasa joins them."""
    joined = "+".join(sorted(set(intents)))
    if len(set(intents)) > 1:
        into.note("sentences with several intents", f"They become the one intent {joined!r}.", origin)
    return joined or None


def _span(span: Node, text: str, into: Collector) -> Span:
    if "start_offset" in span:
        return Span(span["label"].text(), span["start_offset"].integer(), span["end_offset"].integer())
    if "entity" in span:
        return rasa_span(span, text, into)
    if isinstance(span.value, dict):
        return Span(span["label"].text(), span["start"].integer(), span["end"].integer())
    cells = list(span)
    if len(cells) != 3:
        raise span.error("This is not a span. Write [start, end, label].")
    return Span(cells[2].text(), cells[0].integer(), cells[1].integer())
