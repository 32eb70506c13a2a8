"""Function definitions as data."""

import json
from datetime import date, timedelta
from enum import Enum
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

import soda
from soda.data.reading import read_dataset
from soda.data.reading.given import read_given
from tests.commands import run_soda
from tests.functions.scripted import function

SCHEMA = {
    "type": "object",
    "properties": {"room": {"type": "string", "enum": ["hall", "living_room"]}, "level": {"type": "integer"}},
    "required": ["room"],
}
IN_CAPITALS = json.loads(json.dumps(SCHEMA).replace("object", "OBJECT").replace("string", "STRING"))
ABOUT = {"name": "dim", "description": "Dim a lamp"}
CHAT = {"type": "function", "function": ABOUT | {"parameters": SCHEMA}}
FORMS = {
    "OpenAI chat": [CHAT],
    "OpenAI request": {"model": "m", "messages": [{"role": "system", "content": "Help."}], "tools": [CHAT]},
    "OpenAI responses": [{"type": "function", **ABOUT, "parameters": SCHEMA, "strict": False}],
    "OpenAI functions": {"functions": [ABOUT | {"parameters": SCHEMA}]},
    "Anthropic": [ABOUT | {"input_schema": SCHEMA}],
    "Gemini": {"tools": [{"functionDeclarations": [ABOUT | {"parameters": IN_CAPITALS}]}]},
    "Gemini in Python": [{"function_declarations": [ABOUT | {"parameters_json_schema": SCHEMA}]}],
    "MCP": {"jsonrpc": "2.0", "id": 1, "result": {"tools": [ABOUT | {"inputSchema": SCHEMA, "annotations": {}}]}},
    "alone": ABOUT | {"parameters": SCHEMA},
}


def read(tmp_path, document, sentences=None):
    (tmp_path / "tools.json").write_text(json.dumps(document, indent=1))
    if sentences:
        blocks = [{"intent": intent, "examples": lines} for intent, lines in sentences.items()]
        (tmp_path / "sentences.yml").write_text(json.dumps({"nlu": blocks}))
    return read_dataset([tmp_path])


@pytest.mark.parametrize("form", FORMS)
def test_each_vendors_form_gives_the_same_function(form, tmp_path):
    dataset = read(tmp_path, FORMS[form])
    (found,) = dataset.functions.values()
    described = [(each.name, each.type, each.kind, each.choices, each.presence) for each in found.parameters]
    assert (found.name, found.description, dataset.notes) == ("dim", "Dim a lamp", [])
    assert described == [
        ("room", "string", None, ("hall", "living_room"), "required"),
        ("level", "integer", "number", (), "optional"),
    ]
    assert dataset.synonyms == {"room": {"hall": "hall", "living room": "living_room"}}


def test_definitions_may_stand_one_a_line(tmp_path):
    (tmp_path / "tools.jsonl").write_text(f"{json.dumps(CHAT)}\n{json.dumps(function('stop'))}\n")
    assert list(read_dataset([tmp_path]).functions) == ["dim", "stop"]


def test_a_packages_manifest_is_no_function(tmp_path):
    dataset = read(tmp_path, {"name": "app", "description": "Mine"}, {"stop": ["stop"]})
    assert (dataset.functions, [note.topic for note in dataset.notes]) == ({}, ["files left out"])


class Mode(Enum):
    ECO = "eco"
    BOOST = "boost"


class Place(BaseModel):
    city: str


def heat(
    mode: Mode,
    rooms: list[Literal["hall", "den"]],
    degrees: Annotated[float, Field(ge=5, le=30)] = 20,
    day: date | None = None,
    length: timedelta | None = None,
    quiet: bool = False,
    at: Place | None = None,
):
    """Heat some rooms."""
    raise AssertionError("It is never called")


def test_a_typed_python_function_is_a_definition():
    found = read_given([heat]).functions["heat"]
    assert found.description == "Heat some rooms."
    assert [(each.name, each.kind, each.choices, each.presence == "required") for each in found.parameters] == [
        ("mode", None, ("eco", "boost"), True),
        ("rooms", None, ("hall", "den"), True),
        ("degrees", "number", (), False),
        ("day", "date", (), False),
        ("length", "duration", (), False),
        ("quiet", None, (False, True), False),
        ("at.city", None, (), True),
    ]
    assert (found.parameters[1].is_list, found.parameters[2].least, found.parameters[2].most) == (True, 5, 30)


def test_python_functions_may_stand_beside_files(tmp_path):
    (tmp_path / "mine.csv").write_text("text,intent\n[silently](quiet:true) please,heat\n")
    assert read_given([heat, tmp_path / "mine.csv"]).unsplit[0].slots[0].label == "quiet:true"


@pytest.mark.parametrize("given", [lambda: None, Place, print])
def test_what_is_no_typed_function_is_refused(given):
    with pytest.raises(soda.DataError, match=r"data\[0\]"):
        read_given([given])


DEEP = {"type": "object", "properties": {"b": {"type": "object", "properties": {"c": {"type": "string"}}}}}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (DEEP, "'x.b' of 'f' is nested too deeply"),
        ({"type": "array", "items": DEEP}, "'x' of 'f' is nested too deeply"),
        ({"type": "object"}, "'x' of 'f' is an object with no properties"),
        ({"type": "string", "pattern": "^a"}, "'x' of 'f' has 'pattern'"),
        ({"$ref": "#/properties/x"}, "'x' of 'f' refers to itself"),
        ({"$ref": "other.json#/x"}, "'x' of 'f' refers to 'other.json#/x'"),
        ({"oneOf": [{"type": "integer"}, {"type": "number"}]}, "'x' of 'f' combines schemas"),
        ({"type": "colour"}, "unknown type 'colour'"),
        ({"type": "integer", "enum": ["a"]}, "has an enum that is no list of the type integer"),
        ({"enum": ["Red", "red"]}, "differ only in case"),
        ({"type": "integer", "minimum": "low"}, "'minimum' that is no number"),
        ({}, "'x' of 'f' has no type"),
    ],
)
def test_a_schema_that_cannot_be_served_is_refused_by_name(schema, message, tmp_path):
    with pytest.raises(soda.DataError, match=r"tools\.json:2: ") as refusal:
        read(tmp_path, [function(x=schema)])
    assert message in str(refusal.value)


def test_sentences_are_checked_against_their_functions(tmp_path):
    declared = [CHAT, function("mute", on={"type": "boolean"}), function("idle")]
    sentences = {"dim": ["the [den](room:cellar) [lamp](device)"], "mute": ["[hush](on)", "[shh](on:False)"]}
    dataset = read(tmp_path, declared, sentences)
    assert [[span.label for span in each.slots] for each in dataset.unsplit] == [["room", "device"], [], ["on:false"]]
    assert sorted(note.topic for note in dataset.notes) == [
        "booleans without a value left out",
        "functions without sentences left out",
        "parameters that the sentences do not label",
        "slots that are no parameters",
        "values outside an enum",
    ]


def test_functions_alone_can_be_checked_but_not_trained_on(tmp_path):
    read(tmp_path, [CHAT])
    assert "Functions: 1." in run_soda("data", "check", tmp_path / "tools.json").stdout
    with pytest.raises(soda.DataError, match="soda data generate"):
        soda.train(tmp_path / "tools.json", tmp_path / "model")
