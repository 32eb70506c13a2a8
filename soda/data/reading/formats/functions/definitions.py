"""Function definitions, as OpenAI, Anthropic, Gemini and MCP write them."""

from collections.abc import Iterator

from soda.data.example import tidy_name
from soda.data.functions import Function
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, parse_json
from soda.data.reading.formats.functions.schema import read_parameters

_SCHEMA_FIELDS = ("parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema")
# What may stand around a definition: a request's body, MCP's reply to tools/list, or one of Gemini's tools.
_WRAPPERS = ("tools", "functions", "function", "functionDeclarations", "function_declarations", "result")
_FIELDS_OF_A_BARE_ONE = frozenset({"name", "description", "title", "type", "strict"})


def recognizes(document: Node) -> bool:
    found = list(find(document))
    # A name and a description alone may be anything, such as a package's manifest.
    is_plain = isinstance(document.value, list) or any(key in document for key in _WRAPPERS)
    return any(is_plain or _schema(each).value is not None for each in found)


def read(document: Node, into: Collector) -> None:
    for definition in find(document, into):
        into.functions.add(as_function(definition), definition.origin)


def find(node: Node, into: Collector | None = None) -> Iterator[Node]:
    """The definitions in `node`. With `into`, whatever else a list of them holds gets a note."""
    if isinstance(node.value, list):
        for item in node:
            yield from find(item, into)
    elif _is_definition(node):
        yield node
    elif wrapper := next((key for key in _WRAPPERS if key in node), None):
        yield from find(node[wrapper], into)
    elif into:
        into.note("tools left out", "This is no function with a name and parameters.", node.origin)


def as_function(definition: Node) -> Function:
    name = tidy_name(definition["name"].text())
    if not name or not name.isprintable():
        raise definition.error(f"The function's name {name!r} is empty or has a control character. Rename it.")
    parameters = read_parameters(name, unpacked(_schema(definition)).value, definition.origin)
    return Function(name, definition["description"].optional_text() or "", parameters)


def unpacked(node: Node) -> Node:
    """Logs and data sets often hold JSON as a string."""
    return parse_json(node.text(), node.origin) if isinstance(node.value, str) and node.value.strip() else node


def _schema(definition: Node) -> Node:
    return definition.get(next((key for key in _SCHEMA_FIELDS if key in definition), "parameters"))


def _is_definition(node: Node) -> bool:
    if "name" not in node:
        return False
    is_bare = "description" in node or node.get("type").value == "function"
    has_no_others = node.value.keys() <= {*_FIELDS_OF_A_BARE_ONE, *_SCHEMA_FIELDS}
    return isinstance(_schema(node).value, dict) or (is_bare and has_no_others)
