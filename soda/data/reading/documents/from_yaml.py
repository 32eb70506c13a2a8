"""Turns what PyYAML composes into nodes, within limits that it lacks."""

from typing import NamedTuple

import yaml

from soda.data.reading.documents.node import DEEPEST_NESTING, Node, nested_too_deep
from soda.data.reading.source import Source
from soda.errors import DataError

MOST_ALIASED = 1_000_000  # values and characters that the aliases of one file stand for

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_yaml(source: Source) -> list[Node]:
    """The file's documents. Every scalar stays text, so that `yes`, `on` and `007` are read as written."""
    try:
        _refuse_deep_nesting(source)
        composed = list(yaml.compose_all(source.text, _LOADER))
    except yaml.MarkedYAMLError as error:
        origin = source.at(error.problem_mark.line + 1 if error.problem_mark else None)
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may reach its own limit first
            raise nested_too_deep(origin) from None
        problem = error.context if "duplicate anchor" in str(error.context) else error.problem
        raise DataError(
            f"{origin}: This is not valid YAML: {problem}. "
            "Indent with spaces, and quote text that starts with a bracket or a star, or holds a colon."
        ) from None
    except yaml.YAMLError:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(source.text)
        line = source.text.count("\n", 0, bad.start()) + 1 if bad else None
        raise DataError(f"{source.at(line)}: YAML cannot hold the control character in this line. Remove it.") from None
    converter = _Converter(source)
    documents = [converter.convert(document, 0).node for document in composed]
    return [document for document in documents if document]


def _refuse_deep_nesting(source: Source) -> None:
    """The composer recurses, in C, and would overflow the stack."""
    depth = 0
    for event in yaml.parse(source.text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST_NESTING:
            raise nested_too_deep(source.at(event.start_mark.line + 1 if event.start_mark else None))


class _Converted(NamedTuple):
    node: Node
    size: int  # values and characters, with aliases written out
    levels: int


class _Converter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._done: dict[yaml.Node, _Converted] = {}  # an alias is the same object again
        self._aliased = 0

    def convert(self, composed: yaml.Node, depth: int) -> _Converted:
        origin = self._source.at(composed.start_mark.line + 1)
        aliased = self._done.get(composed)
        if depth + (aliased.levels if aliased else 0) > DEEPEST_NESTING:
            raise nested_too_deep(origin)
        if aliased:
            self._aliased += aliased.size
            if self._aliased > MOST_ALIASED:
                raise DataError(f"{origin}: The aliases are past the limit of {MOST_ALIASED:,} characters. Use fewer.")
            return aliased

        if isinstance(composed, yaml.ScalarNode):
            if composed.style in ("|", ">"):  # the text starts on the next line
                origin = self._source.at(composed.start_mark.line + 2)
            is_null = not composed.style and composed.value in ("", "~", "null")
            converted = _Converted(Node(None if is_null else composed.value, origin), 1 + len(composed.value), 0)
        else:
            is_list = isinstance(composed, yaml.SequenceNode)
            inner = composed.value if is_list else [each for pair in composed.value for each in pair]
            children = [self.convert(each, depth + 1) for each in inner]
            nodes = [child.node for child in children]
            converted = _Converted(
                Node(nodes if is_list else _mapping(nodes), origin),
                size=1 + sum(child.size for child in children),
                levels=1 + max((child.levels for child in children), default=0),
            )
        self._done[composed] = converted
        return converted


def _mapping(keys_and_values: list[Node]) -> dict[str, Node]:
    mapping: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(keys_and_values[::2], keys_and_values[1::2], strict=True):
        name = key.text_of_any()
        if name == "<<":
            for other in value.one_or_more():
                merged = other.fields() | merged
        elif name in mapping:
            raise key.error(f"The key {name!r} stands twice, and one would be lost. Join the two.")
        else:
            mapping[name] = value
    return merged | mapping
