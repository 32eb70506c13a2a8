"""Tables that have one row for each intent, with all its sentences in one cell."""

import ast
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.formats.tables.columns import Record, plain_name

_SEPARATORS = ("|", "\n", ";", ",")
_LIST = re.compile(r"""\[\s*["'].*["']\s*,?\s*\]""", re.DOTALL)  # as pandas and JSON write one


def unpack(records: list[Record], column_name: str, into: Collector) -> list[Record]:
    """A record for each sentence. Where it is not plain that a cell holds several, it warns and changes nothing."""
    filled = [(record["text"], origin) for record, origin in records if record["text"]]
    if not filled:
        return records
    cells, origin = [cell for cell, _ in filled], filled[0][1]
    if all(_LIST.fullmatch(cell) for cell in cells):
        return _unpacked(records, _items_of_list, "Each is a list.", origin, into)

    is_plural = plain_name(column_name).endswith("s") and plain_name(column_name) != "usersays"
    row_per_intent = len({record.get("intent") for record, _ in records}) == len(records)
    for separator in _SEPARATORS:
        # One comma or semicolon is common within a sentence.
        fewest = 1 if separator in "|\n" else 2
        packed = sum(cell.count(separator) >= fewest for cell in cells)
        mostly = 2 * packed > len(cells)
        if is_plural and separator != "," and (mostly or (packed and row_per_intent)):
            how = f"They are cut at each {separator!r}."
            return _unpacked(records, partial(str.split, sep=separator), how, origin, into)
        if mostly and (row_per_intent or separator == "|") and (is_plural or len(cells) > 1):
            message = (
                f"Most cells hold {separator!r}, and each is read as one sentence. If they are several, "
                "give each a row, or part them with | and name the column 'sentences'."
            )
            into.note("cells that may hold several sentences", message, origin)
            break
    return records


def _unpacked(
    records: list[Record], cut: Callable[[str], list[str]], how: str, origin: Origin, into: Collector
) -> list[Record]:
    into.note("cells read as several sentences", how, origin)
    unpacked = []
    for record, where in records:
        sentences = [text.strip() for text in cut(record["text"]) if text.strip()]
        unpacked += [(record | {"text": text}, where) for text in sentences or [""]]
    return unpacked


def _items_of_list(cell: str) -> list[str]:
    # Python warns of escapes that it does not know.
    with warnings.catch_warnings(action="ignore"), suppress(ValueError, SyntaxError, TypeError, RecursionError):
        items = ast.literal_eval(cell)
        if all(isinstance(item, str) for item in items):
            return list(items)
    return [cell]
