"""JSON and YAML as values that know their line, so that a value of the wrong type gets a message that points at it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from soda.data.example import Origin
from soda.data.reading.source import Source
from soda.errors import DataError

DEEPEST_NESTING = 64
MOST_ALIASED = 1_000_000  # values and characters that the aliases of one YAML file stand for

_JSON_PIECE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]')
_YAML_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(slots=True)
class Node:
    """A missing value acts as an empty list or mapping."""

    value: Any
    origin: Origin
    key: str | None = None
    lines: Mapping[int, int] | None = None  # in JSON, the line of each list and mapping by its id()

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, key: str) -> "Node":
        return self._child(self._expect(dict, "a mapping").get(key), key)

    def __iter__(self) -> Iterator["Node"]:
        return (self._child(value, None) for value in self._expect(list, "a list"))

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def fields(self) -> dict[str, "Node"]:
        return {key: self[key] for key in self._expect(dict, "a mapping")}

    def first(self) -> "Node":
        """The first item, by which a list's format is told. Missing if this is no list."""
        return self._child(self.value[0] if isinstance(self.value, list) and self.value else None, None)

    def text(self) -> str:
        if type(self.value) in (int, float):
            return str(self.value)
        if not isinstance(self.value, str):
            raise self._wrong("text in quotes")
        if not self.value.isascii() and re.search("[\ud800-\udfff]", self.value):
            raise self.error("The text has half of a surrogate pair, which is not Unicode. Remove it.")
        return self.value

    def optional_text(self) -> str | None:
        return self.text() if self else None

    def integer(self) -> int:
        if not re.fullmatch(
            r"-?[0-9]{1,18}(\.0)?", str(self.value) if isinstance(self.value, str | int | float) else ""
        ):
            raise self._wrong("a whole number")
        return int(str(self.value).removesuffix(".0"))

    def flag(self, default: bool = False) -> bool:
        return self.text_of_any().lower() in ("true", "yes", "on") if self else default

    def text_of_any(self) -> str:
        """A value that an app gets back as a string, whatever its type here."""
        return self.text() if isinstance(self.value, str) else json.dumps(self.value, default=lambda node: node.value)

    def error(self, message: str) -> DataError:
        return DataError(f"{self.origin}: {message}")

    def _child(self, value: Any, key: str | None) -> "Node":
        if isinstance(value, Node):
            return Node(value.value, value.origin, key)
        line = self.lines.get(id(value)) if self.lines else None
        return Node(value, self.origin if line is None else Origin(self.origin.file, line), key, self.lines)

    def _expect(self, kind: type, wanted: str) -> Any:
        if self.value is None:
            return kind()
        if not isinstance(self.value, kind):
            raise self._wrong(wanted)
        return self.value

    def _wrong(self, wanted: str) -> DataError:
        subject = "This entry" if self.key is None else repr(self.key)
        names = {dict: "a mapping", list: "a list", type(None): "missing"}
        return self.error(f"{subject} is {names.get(type(self.value)) or repr(self.value)[:60]}. Write {wanted} there.")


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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {key!r} stands twice in one object, and one would be lost. Join the two.")
        mapping[key] = value
    return mapping


_JSON = json.JSONDecoder(object_pairs_hook=_without_repeats)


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
                raise _too_deep(Origin(file, line))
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
            waiting.extend(reversed(value.values() if isinstance(value, dict) else value))


def parse_yaml(source: Source) -> list[Node]:
    """The file's documents. Every scalar stays text, so that `yes`, `on` and `007` are read as written."""
    try:
        return _YamlBuilder(source).documents()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may reach its own limit first
            raise _too_deep(source.at(line)) from None
        raise DataError(
            f"{source.at(line)}: This is not valid YAML: {error.problem}. "
            "Indent with spaces, and quote text that starts with a bracket or holds a colon."
        ) from None
    except yaml.YAMLError:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(source.text)
        line = source.text.count("\n", 0, bad.start()) + 1 if bad else None
        raise DataError(f"{source.at(line)}: YAML cannot hold the control character in this line. Remove it.") from None


class _YamlBuilder:
    """Builds from the parser's events, since PyYAML's own builder has no limits and runs out of stack."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._events = yaml.parse(source.text, _YAML_PARSER)
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height
        self._size = self._aliased = self._deepest = 0

    def documents(self) -> list[Node]:
        found = [self._build(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        return [document for document in found if document]

    def _build(self, event: Any, depth: int) -> Node:
        origin = self._source.at(event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._follow(str(event.anchor), origin, depth)
        if depth > DEEPEST_NESTING:
            raise _too_deep(origin)
        size_before, deepest_before, self._deepest = self._size, self._deepest, depth
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value)
            if event.style in ("|", ">"):
                origin = self._source.at(event.start_mark.line + 2)  # type: ignore[union-attr]
            node = Node(None if not event.style and event.value in ("", "~", "null") else event.value, origin)
        else:
            children = []
            while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
                children.append(self._build(child, depth + 1))
            node = Node(children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children), origin)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _follow(self, anchor: str, origin: Origin, depth: int) -> Node:
        if anchor not in self._anchors:
            raise DataError(f"{origin}: *{anchor} names no finished YAML anchor. If it is text, put it in quotes.")
        node, size, height = self._anchors[anchor]
        self._size += size
        self._aliased += size
        self._deepest = max(self._deepest, depth + height)
        if self._aliased > MOST_ALIASED:
            raise DataError(f"{origin}: The aliases are past the limit of {MOST_ALIASED:,} characters. Use fewer.")
        if self._deepest > DEEPEST_NESTING:
            raise _too_deep(origin)
        return node


def _mapping(children: list[Node]) -> dict[str, Node]:
    mapping: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text_of_any()
        if name == "<<":
            for other in value if isinstance(value.value, list) else [value]:
                merged = other.fields() | merged
        elif name in mapping:
            raise key.error(f"The key {name!r} stands twice, and one would be lost. Join the two.")
        else:
            mapping[name] = value
    return merged | mapping


def _too_deep(origin: Origin) -> DataError:
    return DataError(f"{origin}: The nesting is past the limit of {DEEPEST_NESTING} levels. Flatten it.")
