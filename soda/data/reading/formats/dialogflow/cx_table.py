"""Dialogflow CX's intents as CSV. An intent and its language are named on its first row only."""

import re
from collections.abc import Sequence

from soda.data.example import Origin, Span
from soda.data.reading.collector import Collector
from soda.data.reading.formats.dialogflow import common
from soda.data.reading.formats.dialogflow.cx import NEGATIVE_INTENT
from soda.data.reading.formats.tables.columns import Record
from soda.data.reading.marks import join_pieces

# (two)[@sys.number, cups]
_MARK = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)\[\s*(@[^\[\],]+?)\s*(?:,\s*([^\[\]]*?)\s*)?\]")


def read(records: Sequence[Record], into: Collector) -> None:
    if not records:
        return
    first = records[0][1]
    held = [cells["language"].lower() for cells, _ in records if cells.get("language")]
    chosen = into.locales.choose(list(dict.fromkeys(held)), None, first)
    if not into.locales.admit(chosen, first):
        return
    intent, language = "", chosen
    for cells, origin in records:
        intent = cells["intent"] or intent
        language = cells.get("language", "").lower() or language
        if language != chosen:
            continue
        if not intent:
            into.note("rows without a label left out", repr(cells["text"]), origin)
        elif not cells["text"]:
            into.note_no_sentences(intent, origin)
        else:
            text, spans = _read_marks(cells["text"], origin, into)
            name = common.fallback_name(intent, first, into) if intent == NEGATIVE_INTENT else intent
            into.add(text, name, spans, origin)


def _read_marks(phrase: str, origin: Origin, into: Collector) -> tuple[str, list[Span]]:
    into.refuse_long(phrase, origin, marked=True)
    pieces: list[tuple[str, Span | None]] = []
    end = 0
    for mark in _MARK.finditer(phrase):
        words, type_name, parameter = mark.groups()
        pieces += [(phrase[end : mark.start()], None), (words, common.typed_label(parameter, type_name, origin, into))]
        end = mark.end()
    text, spans = join_pieces([*pieces, (phrase[end:], None)])
    if ")[" in text:
        into.note("marks read as plain text", f"{text!r}: if that is a slot, write (text)[@type, name].", origin)
    return text, spans
