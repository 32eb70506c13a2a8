"""CLINC150: one object that holds, for each split, a list of [text, intent]."""

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.splits import split_mentioned


def recognizes(document: Node) -> bool:
    return any(split_mentioned(key) and isinstance(rows.first().value, list) for key, rows in document.fields().items())


def read(document: Node, into: Collector) -> None:
    for key, rows in document.fields().items():
        split = split_mentioned(key)
        if split is None:
            into.note("fields left out", f"{key!r} names no split.", rows.origin)
            continue
        for row in rows:
            cells = list(row)
            if len(cells) != 2:
                raise row.error("This is not a pair. Write [text, intent].")
            into.add(cells[0].text(), cells[1].text(), (), row.origin, split=split)
