"""Turns the JSON Schema of a function's parameters into slots, or refuses it if a call could break it."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from soda.core import _native
from soda.data.example import Origin, tidy_name
from soda.data.functions import Choice, Parameter, Presence
from soda.data.kinds import Kind
from soda.errors import DataError

Schema = dict[str, Any]

# With Python's names, which the data sets of small function-calling models use.
_TYPES = {
    **dict.fromkeys(("string", "str"), "string"),
    **dict.fromkeys(("integer", "int"), "integer"),
    **dict.fromkeys(("number", "float", "double"), "number"),
    **dict.fromkeys(("boolean", "bool"), "boolean"),
    **dict.fromkeys(("array", "list", "set", "tuple"), "array"),
    **dict.fromkeys(("object", "dict"), "object"),
}
_PYTHON_LIST = re.compile(r"(?:list|set)\[(.+)\]")
_UNCHECKED = (
    *("pattern", "multipleOf", "not", "if", "prefixItems", "contains", "minProperties", "maxProperties"),
    *("dependentRequired", "dependentSchemas", "dependencies"),
)
_KINDS_OF_STRINGS = {"date-time": "time"} | {
    name: name for name in ("date", "time", "duration", "interval", "recurrence")
}
_KINDS_OF_NUMBERS = ("ordinal", "percent", "duration", "money", "quantity")
_MILLISECONDS = {"ms": 1, "millis": 1, "milliseconds": 1, "secs": 1000, "seconds": 1000}
_MILLISECONDS |= {"mins": 60_000, "minutes": 60_000, "hours": 3_600_000}
_MOST_REFERENCES = 16  # in a row; more are a loop
_MOST_PARAMETERS = 1024  # as many as a model has slots


class UnservableError(DataError):
    """A model could not fill the schema, or could not keep to it."""


def read_parameters(function: str, schema: object, origin: Origin) -> tuple[Parameter, ...]:
    reader = _Reader(function, schema, origin)
    parameters: list[Parameter] = []
    for parameter in reader.parameters():
        parameters.append(parameter)
        if len(parameters) > _MOST_PARAMETERS:
            raise reader.refusal("", f"is past the limit of {_MOST_PARAMETERS:,} parameters", "Split it")
    for name, count in Counter(each.name for each in parameters).items():
        if count > 1:
            raise reader.refusal(name, "stands twice", "Rename one")
    # Where hours and minutes are two parameters, each is a plain number.
    if len({each.unit_milliseconds for each in parameters} - {0}) > 1:
        return tuple(
            replace(each, kind=Kind.NUMBER, unit_milliseconds=0) if each.unit_milliseconds else each
            for each in parameters
        )
    return tuple(parameters)


class _Reader:
    def __init__(self, function: str, root: object, origin: Origin) -> None:
        self._function, self._root, self._origin = function, root, origin

    def refusal(self, name: str, fault: str, cure: str) -> UnservableError:
        subject = f"The parameter {name!r} of {self._function!r}" if name else f"The function {self._function!r}"
        return UnservableError(f"{self._origin}: {subject} {fault}. {cure}.")

    def parameters(self) -> Iterator[Parameter]:
        if not self._root:
            return
        root = self._plain(_with_properties(self._root), "")
        if root.get("type", "object") != "object":
            raise self.refusal("", "has parameters that are no object", "List them under 'properties'")
        for name, schema, presence in self._members(root, ""):
            if schema["type"] != "object":
                yield self._parameter(name, schema, presence)
            elif not schema.get("properties"):
                raise self.refusal(name, "is an object with no properties", "List them, or make it a string")
            else:
                for member, inner, inner_presence in self._members(schema, f"{name}."):
                    yield replace(self._parameter(member, inner, inner_presence), object=name, object_presence=presence)

    def _members(self, schema: Schema, prefix: str) -> Iterator[tuple[str, Schema, Presence]]:
        properties, required = schema.get("properties") or {}, schema.get("required")
        required = required if isinstance(required, list) else []
        if not isinstance(properties, dict):
            raise self.refusal(prefix[:-1], "has 'properties' that are no mapping", "Write one schema for each name")
        for name in required:
            if not isinstance(name, str) or name not in properties:
                raise self.refusal(f"{prefix}{name}", "is required, but not defined", "Add it to 'properties'")
        for name, written in properties.items():
            if not name or name != tidy_name(name) or not name.isprintable():
                raise self.refusal(prefix + name or " ", "cannot be a slot's name", "Rename it")
            member = self._plain(written, prefix + name)
            if "type" not in member:
                raise self.refusal(prefix + name, "has no type", "Give it one, such as string or integer")
            presence = Presence.OPTIONAL
            if name in required or member.get("required") is True:
                presence = Presence.OR_NULL if member.get("nullable") is True else Presence.REQUIRED
            yield prefix + name, member, presence

    def _plain(self, schema: object, name: str) -> Schema:
        """Without references and alternatives, and with at most one type."""
        for _ in range(_MOST_REFERENCES):
            if not isinstance(schema, dict):
                raise self.refusal(name, "has no schema", 'Write one, such as {"type": "string"}')
            keyword = next((each for each in ("$ref", "allOf", "anyOf", "oneOf") if each in schema), None)
            if keyword is None:
                return self._with_one_type(schema, name)
            beside = {key: value for key, value in schema.items() if key != keyword}
            schema = self._inner(keyword, schema[keyword], name) | beside
        raise self.refusal(name, "refers to itself", "Flatten it")

    def _inner(self, keyword: str, value: Any, name: str) -> Schema:
        if keyword == "$ref":
            target = self._root if str(value).startswith("#/") else None
            for step in str(value).split("/")[1:]:
                target = target.get(step) if isinstance(target, dict) else None
            if not isinstance(target, dict):
                raise self.refusal(name, f"refers to {value!r}, which is not in its schema", "Put it under '$defs'")
            return target
        options: list[Schema] = [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
        real = [each for each in options if str(each.get("type")).lower() != "null"]
        nullable = {"nullable": True} if len(real) < len(options) else {}
        if keyword != "allOf" and real and all("const" in each for each in real):
            return {"enum": [each["const"] for each in real]} | nullable
        # Any one alternative of anyOf makes a valid call. One of oneOf might also fit another.
        if len(real) == 1 or (real and name and keyword == "anyOf"):
            return real[0] | nullable
        raise self.refusal(name, f"combines schemas with '{keyword}'", "Give it one schema")

    def _with_one_type(self, schema: Schema, name: str) -> Schema:
        for keyword in _UNCHECKED:
            is_idle = keyword == "multipleOf" and schema.get(keyword) == 1 and schema.get("type") == "integer"
            if keyword in schema and not is_idle:
                raise self.refusal(name, f"has '{keyword}', which a model cannot keep to", "Check that in your app")
        plain = dict(schema)
        if "const" in plain:
            plain["enum"] = [plain["const"]]
        written = plain.pop("type", None) or _type_by_content(plain)
        types = [str(each).lower() for each in (written if isinstance(written, list) else [written]) if each]
        if "null" in types:
            plain["nullable"] = True
        if isinstance(plain.get("enum"), list) and None not in plain["enum"]:
            plain["nullable"] = plain.get("nullable") is True and "null" not in types
        for each in [each for each in types if each != "null"][:1]:
            if items := _PYTHON_LIST.fullmatch(each):
                each, plain["items"] = "array", {"type": items[1]}
            if each not in _TYPES:
                raise self.refusal(name, f"has the unknown type {each!r}", "Use one of JSON Schema's")
            plain["type"] = _TYPES[each]
        return plain

    def _parameter(self, name: str, schema: Schema, presence: Presence) -> Parameter:
        description = str(schema.get("description") or "")
        is_list = schema["type"] == "array"
        value = {"type": "string"} | self._plain(schema.get("items") or {}, name) if is_list else schema
        if value["type"] in ("object", "array"):
            cure = "A parameter may be a value, a list of values, or an object of those. Flatten it"
            raise self.refusal(name, "is nested too deeply", cure)
        choices = self._choices(name, value)
        least, most = self._limits(name, value)
        most_items = self._count(name, schema, "maxItems")
        parameter = Parameter(
            name,
            value["type"],
            description or str(value.get("description") or ""),
            format=str(value.get("format") or ""),
            choices=choices,
            presence=presence,
            default=schema.get("default"),
            least=least,
            most=most,
            is_list=is_list,
            is_set=is_list and bool(schema.get("uniqueItems") or choices),
            fewest_items=self._count(name, schema, "minItems") or 0,
            most_items=most_items,
        )
        return with_kind(parameter)

    def _choices(self, name: str, schema: Schema) -> tuple[Choice, ...]:
        if "enum" not in schema:
            return (False, True) if schema["type"] == "boolean" else ()
        members = [each for each in schema["enum"] if each is not None] if isinstance(schema["enum"], list) else []
        fitting = {schema["type"], "integer"} if schema["type"] == "number" else {schema["type"]}
        if not members or any(json_type(each) not in fitting for each in members):
            raise self.refusal(name, f"has an enum that is no list of the type {schema['type']}", "Correct one of them")
        by_key: dict[int, str] = {}
        for member in members if schema["type"] == "string" else ():
            if not member.isprintable():
                raise self.refusal(name, f"has the member {member!r}, which cannot be said", "Remove it")
            if (other := by_key.setdefault(_native.value_key(member), member)) != member:
                fault = f"has the members {other!r} and {member!r}, which differ only in case, accents or punctuation"
                raise self.refusal(name, fault, "Spell out the difference")
        return tuple(dict.fromkeys(members))

    def _limits(self, name: str, schema: Schema) -> tuple[float | None, float | None]:
        if schema["type"] == "string":
            return self._count(name, schema, "minLength"), self._count(name, schema, "maxLength")
        least = self._bounds(name, schema, "minimum", "exclusiveMinimum", inward=math.inf)
        most = self._bounds(name, schema, "maximum", "exclusiveMaximum", inward=-math.inf)
        return max(least, default=None), min(most, default=None)

    def _bounds(self, name: str, schema: Schema, closed: str, open_: str, inward: float) -> list[float]:
        if isinstance(schema.get(open_), bool):  # OpenAPI 3.0 says with a flag whether the limit itself is allowed
            schema = {open_ if schema[open_] else closed: schema.get(closed)}
        bounds = {keyword: self._number(name, schema, keyword) for keyword in (closed, open_)}
        return [
            math.nextafter(bound, inward) if keyword == open_ else bound
            for keyword, bound in bounds.items()
            if bound is not None
        ]

    def _count(self, name: str, schema: Schema, keyword: str) -> int | None:
        number = self._number(name, schema, keyword)
        return None if number is None else max(0, int(number))

    def _number(self, name: str, schema: Schema, keyword: str) -> float | None:
        """Gemini writes some as strings."""
        if schema.get(keyword) is None:
            return None
        try:
            if math.isfinite(number := float(schema[keyword])):
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise self.refusal(name, f"has a '{keyword}' that is no number", "Write one")


def with_kind(parameter: Parameter) -> Parameter:
    """The kind follows from the type and format. For a number, its name or description may tell a unit of time."""
    kind = None
    unit = 0
    if parameter.type == "string" and not parameter.choices:
        kind = _KINDS_OF_STRINGS.get(parameter.format)
    elif parameter.type in ("integer", "number"):
        words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", parameter.name).lower())
        units = [*words[-1:], *re.findall(r"\bin (\w*seconds|minutes|hours)\b", parameter.description.lower())]
        unit = next((_MILLISECONDS[each] for each in units if each in _MILLISECONDS), 0)
        kind = "duration" if unit else "percent" if {"percent", "percentage", "pct"} & {*words} else "number"
        if parameter.format in _KINDS_OF_NUMBERS:
            kind = parameter.format
            unit = (unit or _MILLISECONDS["seconds"]) if kind == "duration" else 0
    return replace(parameter, kind=Kind(kind) if kind else None, unit_milliseconds=unit)


def json_type(value: object) -> str | None:
    """Of a single value."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if type(value) is int and abs(value) > 2**53:  # which a double no longer holds exactly
        return None
    return {str: "string", int: "integer", float: "number", bool: "boolean"}.get(type(value))


def _type_by_content(schema: Schema) -> list[str]:
    if isinstance(schema.get("enum"), list):
        types = {"null" if each is None else json_type(each) or "string" for each in schema["enum"]}
        return sorted(types - {"integer"} if "number" in types else types)
    return ["object"] if "properties" in schema else ["array"] if "items" in schema else []


def _with_properties(root: object) -> object:
    """xLAM and Needle list parameters with no object around them, as {"city": {"type": "str, optional"}}."""
    if not isinstance(root, dict) or "properties" in root or not all(isinstance(each, dict) for each in root.values()):
        return root
    properties = {}
    for name, schema in root.items():
        written, _, remarks = str(schema.get("type", "")).partition(",")
        is_required = "optional" not in remarks.lower() and "default" not in schema
        properties[name] = {"required": is_required} | schema | ({"type": written} if remarks else {})
    return {"properties": properties}
