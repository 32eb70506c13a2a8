"""A value that knows its line, so that one of the wrong type gets a message that points at it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from soda.data.example import Origin
from soda.errors import DataError

DEEPEST_NESTING = 64


class RepeatingKeys(dict[str, Any]):
    """A JSON object that has a key twice. Files written by hand often do, and it matters only if that key is read."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.values_as_written = [value for _, value in pairs]
        self.repeated = {key for key, value in pairs if value != self[key]}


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
        mapping = self._expect(dict, "a mapping")
        if isinstance(mapping, RepeatingKeys) and key in mapping.repeated:
            raise self.error(f"The key {key!r} stands twice in one object, and one would be lost. Join the two.")
        return self._child(mapping.get(key), key)

    def __iter__(self) -> Iterator["Node"]:
        return (self._child(value, None) for value in self._expect(list, "a list"))

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def fields(self) -> dict[str, "Node"]:
        return {key: self[key] for key in self._expect(dict, "a mapping")}

    def get(self, key: str) -> "Node":
        """The field, which is missing if this is no mapping. For telling formats apart without an error."""
        return self[key] if key in self else self._child(None, key)

    def one_or_more(self) -> list["Node"]:
        """The items of a list, or the one value that was written without brackets."""
        return list(self) if self.value is None or isinstance(self.value, list) else [self]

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
        written = str(self.value) if isinstance(self.value, str | int | float) else ""
        if not re.fullmatch(r"-?[0-9]{1,18}(\.0)?", written):
            raise self._wrong("a whole number")
        return int(written.removesuffix(".0"))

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


def nested_too_deep(origin: Origin) -> DataError:
    return DataError(f"{origin}: The nesting is past the limit of {DEEPEST_NESTING} levels. Flatten it.")
