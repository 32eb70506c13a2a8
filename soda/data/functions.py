"""An app's functions. Each is an intent, and its parameters are slots."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from soda.core import _native
from soda.data.example import Example, Span, slot_label
from soda.data.kinds import Kind

Choice = str | int | float | bool

_WORD_BREAK = re.compile(r"_+|(?<=[a-z])(?=[A-Z])")  # in living_room and livingRoom


class Presence(StrEnum):
    """What a call holds for a parameter that was not said."""

    OPTIONAL = "optional"  # nothing
    REQUIRED = "required"  # its name, in `missing`
    OR_NULL = "or null"  # null, as with OpenAI's strict mode, in which every parameter is required


@dataclass(frozen=True)
class Parameter:
    name: str  # the slot's: "city", or "address.city" for a member of an object
    type: str = "string"  # string, integer, number or boolean; of each item, if it is a list
    description: str = field(default="", compare=False)
    format: str = ""  # as JSON Schema names it
    kind: Kind | None = None
    choices: tuple[Choice, ...] = ()  # an enum's members, or false and true
    presence: str = Presence.OPTIONAL
    default: Any = None
    least: float | None = None  # of a number, or of a string's length; both ends are allowed
    most: float | None = None
    unit_milliseconds: int = 0  # of a number that counts time
    is_list: bool = False
    is_set: bool = False  # a list that holds no value twice
    fewest_items: int = 0
    most_items: int | None = None
    object: str = ""  # the parameter that this is a member of
    object_presence: str = Presence.OPTIONAL
    cues: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # a boolean's words, each with its value

    @cached_property
    def wordings(self) -> dict[str, str]:
        """From how a member is read aloud to the member, as text."""
        if self.type == "boolean":
            return dict(self.cues)
        return {_WORD_BREAK.sub(" ", text).strip(): text for text in map(choice_text, self.choices)}

    @cached_property
    def members_by_key(self) -> dict[int, str]:
        pairs = [*self.wordings.items(), *((text, text) for text in map(choice_text, self.choices))]
        return {key: member for text, member in pairs if (key := _native.value_key(text))}

    def member(self, text: str | None) -> str | None:
        """The member that `text` spells, whatever its case and punctuation."""
        if text is None or not self.choices:
            return None
        if self.type == "string":
            return self.members_by_key.get(_native.value_key(text))
        try:
            value = json.loads(text.lower())
        except (ValueError, RecursionError):
            return None
        is_right_type = isinstance(value, bool) == (self.type == "boolean")
        return next((choice_text(each) for each in self.choices if is_right_type and each == value), None)

    @property
    def may_be_implied(self) -> bool:
        """Words that imply a value, as "mute" does `false`, have that value as their role."""
        return bool(self.choices) and self.type in ("boolean", "string")

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Parameter":
        kind = fields["kind"] and Kind(fields["kind"])
        cues = tuple(map(tuple, fields.get("cues", ())))
        return cls(**{**fields, "kind": kind, "choices": tuple(fields["choices"]), "cues": cues})


@dataclass(frozen=True)
class Function:
    name: str
    description: str = ""
    parameters: tuple[Parameter, ...] = ()  # the members of an object stand together

    def parameter(self, name: str) -> Parameter | None:
        return next((each for each in self.parameters if each.name == name), None)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Function":
        """The reverse of `dataclasses.asdict`."""
        return cls(fields["name"], fields["description"], tuple(map(Parameter.from_dict, fields["parameters"])))


def choice_text(choice: Choice) -> str:
    """As a slot's value or role holds it."""
    return choice if isinstance(choice, str) else json.dumps(choice)


def parameter_of(functions: Mapping[str, Function], example: Example, span: Span) -> Parameter | None:
    function = functions.get(example.intent or "")
    return function.parameter(span.name) if function else None


def implied_labels(functions: Mapping[str, Function]) -> frozenset[str]:
    """The slot labels, such as on:false, whose words imply a value."""
    parameters = (each for function in functions.values() for each in function.parameters if each.may_be_implied)
    return frozenset(slot_label(each.name, choice_text(choice)) for each in parameters for choice in each.choices)


def with_roles_of(labels: Collection[str], example: Example) -> Example:
    """For a sentence that was read without the functions: the roles that they gave the model with these `labels`."""

    def with_role(span: Span) -> Span:
        if span.role is None and example.intent and slot_label(span.name, example.intent) in labels:
            return replace(span, role=example.intent)
        if span.role is None and span.value in ("true", "false") and slot_label(span.name, span.value) in labels:
            return replace(span, role=span.value, value=None)
        return span

    return replace(example, slots=tuple(map(with_role, example.slots)))
