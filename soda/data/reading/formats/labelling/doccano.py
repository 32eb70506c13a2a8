"""doccano's exports for intent detection, sequence labelling, relations and text classification."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from soda.data.alignment import fits_tokens
from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.json_lines import note_other_fields
from soda.data.reading.marks import rasa_span
from soda.data.reading.offsets import from_utf16
from soda.errors import TextError
from soda.features.tokens import tokenize

LABEL_FIELDS = ("intent", "cats", "label", "labels", "entities")
_FIELDS = frozenset({*LABEL_FIELDS, "id", "text", "data"})

_Label = TypeVar("_Label")


class _Row(NamedTuple):
    text: str
    intent: str | None
    spans: tuple[Span, ...]
    origin: Origin
    split: str | None


def recognizes(row: Node) -> bool:
    return any(name in row for name in LABEL_FIELDS if name != "intent")


class Reader:
    """A project's export has a file for each member, with every sentence and only that member's labels."""

    def __init__(self, into: Collector) -> None:
        self._into = into
        self._copies: dict[tuple[object, ...], list[_Row]] = {}  # of one sentence, one from each file
        self._in_file: Counter[tuple[object, ...]] = Counter()

    @property
    def waiting(self) -> int:
        """The sentences that `finish` has yet to hand over."""
        return len(self._copies)

    def read(self, node: Node) -> None:
        row = _read_row(node, self._into)
        if not node["id"]:
            self._into.add(row.text, row.intent, row.spans, row.origin)
            return
        sentence = (Path(row.origin.file).parent, row.split, node["id"].text_of_any(), row.text)
        # What one file holds twice stays two sentences.
        self._in_file[sentence, row.origin.file] += 1
        self._copies.setdefault((sentence, self._in_file[sentence, row.origin.file]), []).append(row)

    def finish(self) -> None:
        rows = [self._merged(copies) for copies in self._copies.values()]
        with_intents = {Path(row.origin.file).parent for row in rows if row.intent}
        for row in rows:
            if not row.intent and not row.spans and Path(row.origin.file).parent in with_intents:
                self._into.note("rows without a label left out", repr(row.text), row.origin)
            else:
                self._into.add(row.text, row.intent, row.spans, row.origin, split=row.split)

    def _merged(self, copies: list[_Row]) -> _Row:
        row = next((copy for copy in copies if copy.intent or copy.spans), copies[0])
        intent = self._most_given([copy.intent for copy in copies if copy.intent], row.origin)
        spans = self._most_given([copy.spans for copy in copies if copy.spans], row.origin)
        return row._replace(intent=intent, spans=spans or ())

    def _most_given(self, labels: Sequence[_Label], origin: Origin) -> _Label | None:
        if len(set(labels)) > 1:
            message = "Members label the sentence differently. What most of them give is used, or else the first."
            self._into.note("annotations left out", message, origin)
        return Counter(labels).most_common(1)[0][0] if labels else None


def one_intent(intents: list[str], origin: Origin, into: Collector) -> str | None:
    """A model gives one intent, so several are joined as Rasa joins them."""
    joined = "+".join(sorted(set(intents)))
    if len(set(intents)) > 1:
        into.note("sentences with several intents", f"They become the one intent {joined!r}.", origin)
    return joined or None


def _read_row(row: Node, into: Collector) -> _Row:
    text = row["data" if "data" in row and "text" not in row else "text"].text()
    intents, spans, rasa_spans = [], [], []
    for label in (each for name in LABEL_FIELDS if row[name] for each in row[name].one_or_more()):
        if "entity" in label:
            rasa_spans.append(rasa_span(label, text, into))
        elif isinstance(label.value, list | dict):
            spans.append(_span(label))
        else:
            intents.append(label.text())
    note_other_fields(row, _FIELDS, into)
    spans = sorted([*_in_code_points(text, spans), *rasa_spans], key=lambda span: (span.start, span.end))
    return _Row(text, one_intent(intents, row.origin, into), tuple(spans), row.origin, into.split)


def _span(span: Node) -> Span:
    if "start_offset" in span:
        return Span(span["label"].text(), span["start_offset"].integer(), span["end_offset"].integer())
    if isinstance(span.value, dict):
        return Span(span["label"].text(), span["start"].integer(), span["end"].integer())
    cells = list(span)
    if len(cells) != 3:
        raise span.error("This is not a span. Write [start, end, label].")
    return Span(cells[2].text(), cells[0].integer(), cells[1].integer())


def _in_code_points(text: str, spans: list[Span]) -> list[Span]:
    """doccano counts in UTF-16. Scripts that write its format count code points, and then only those fit the words."""
    converted = spans if text.isascii() else [from_utf16(text, span) for span in spans]
    if converted == spans:
        return spans
    try:
        tokens = tokenize(text)
    except TextError:
        return spans  # the collector reports it, with the line

    def fitting(candidates: list[Span]) -> int:
        return sum(span.end <= len(text) and fits_tokens(tokens, span.start, span.end) for span in candidates)

    return spans if fitting(spans) > fitting(converted) else converted
