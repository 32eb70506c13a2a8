"""MASSIVE: rows with `utt`, and with `annot_utt`, where a slot is `[name : text]`."""

import re
from dataclasses import replace

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.marks import join_pieces, label
from soda.data.reading.splits import split_named

_MARK = re.compile(r"\[([^\[\]:]+):([^\[\]]+)\]")


def read(row: Node, into: Collector) -> None:
    if not into.locales.admit(row["locale"].optional_text(), row.origin):
        return
    text = row["utt"].text()
    # Runs of plain text, with each slot's name and text between them.
    parts = _MARK.split(row["annot_utt"].optional_text() or text)
    pieces = [("".join(parts[0].split()), None)] + [
        ("".join(piece.split()), name)
        for index in range(1, len(parts), 3)
        for piece, name in ((parts[index + 1], label(parts[index])), (parts[index + 2], None))
    ]
    # Spaces are no guide: in Japanese and Chinese, `annot_utt` has some that `utt` lacks.
    squeezed, spans = join_pieces(pieces)
    if squeezed != "".join(text.split()):
        into.note("sentences that differ from their labels", "'annot_utt' is used, and not 'utt'.", row.origin)
        text = _MARK.sub(lambda mark: mark[2].strip(), row["annot_utt"].text())
    places = [index for index, character in enumerate(text) if not character.isspace()]
    spans = [
        replace(span, start=places[span.start], end=places[span.end - 1] + 1) if span.end > span.start else span
        for span in spans
    ]
    partition = row["partition"].optional_text()
    split = split_named(partition) if partition else None
    if partition and not split:
        into.note("sentences of an unknown split left out", f"{partition!r} is not train, dev or test.", row.origin)
    else:
        into.add(text, row["intent"].optional_text(), spans, row.origin, split=split)
