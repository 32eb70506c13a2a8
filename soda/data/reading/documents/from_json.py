"""Parses JSON into nodes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from soda.data.example import Origin
from soda.data.reading.documents.node import DEEPEST_NESTING, Node, RepeatingKeys, nested_too_deep
from soda.data.reading.source import File
from soda.errors import DataError

_JSON_PIECE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]')  # a string or a bracket


def load_json(file: File) -> Node:
    source = file.read()
    return parse_json(source.text, source.at())


def parse_json(text: str, origin: Origin) -> Node:
    """`text` starts at the line of `origin`."""
    first_line = origin.line or 1
    one_line = "\n" not in text
    # Counting is much quicker than scanning, and settles nearly every row of JSON Lines.
    shallow = one_line and text.count("[") + text.count("{") <= DEEPEST_NESTING
    opening_lines = [] if shallow else _opening_lines(text, origin.file, first_line)
    try:
        value = _JSON.decode(text)
    except json.JSONDecodeError as error:
        where = Origin(origin.file, first_line + error.lineno - 1)
        raise DataError(f"{where}: This is not valid JSON. Mend column {error.colno}: {error.msg}.") from None
    except ValueError as error:
        raise DataError(f"{origin}: This is not valid JSON: {error}") from None
    lines = None if one_line else dict(zip(map(id, _containers(value)), opening_lines, strict=True))
    return Node(value, Origin(origin.file, first_line), None, lines)


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    return mapping if len(mapping) == len(pairs) else RepeatingKeys(pairs)


_JSON = json.JSONDecoder(object_pairs_hook=_mapping)


def _opening_lines(text: str, file: str, line: int) -> list[int]:
    """The line of each opening bracket, which the json module does not tell."""
    lines = []
    depth = counted = 0
    for piece in _JSON_PIECE.finditer(text):
        if piece[0] in "[{":
            line += text.count("\n", counted, piece.start())
            counted = piece.start()
            lines.append(line)
            depth += 1
            if depth > DEEPEST_NESTING:
                raise nested_too_deep(Origin(file, line))
        elif piece[0] in "]}":
            depth -= 1
    return lines


def _containers(value: Any) -> Iterator[Any]:
    """Lists and mappings, in the order of their opening brackets."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list):
            yield value
            inner = value.values() if isinstance(value, dict) else value
            waiting.extend(reversed(value.values_as_written if isinstance(value, RepeatingKeys) else inner))
