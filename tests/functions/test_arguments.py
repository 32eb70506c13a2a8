"""From slots to a call that is valid under its function's schema."""

import json
import struct
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import soda
from soda.data.tags import Labels
from soda.runtime.manifest import FOOTER, MAGIC, FileType, read_sections, seal
from soda.runtime.parser import open_core
from tests.functions.scripted import NOW, Scripted, call_of, function, row

TEXT, WHOLE, NUMBER, FLAG = ({"type": name} for name in ("string", "integer", "number", "boolean"))
ROOM = {"enum": ["kitchen", "living_room", "Café"]}
NONE = object()


def formatted(name):
    return {"type": "string", "format": name}


def listing(items, **rest):
    return {"type": "array", "items": items, **rest}


@pytest.mark.parametrize(
    ("schema", "marked", "value"),
    [
        (TEXT, 'say [hi "you" 🙂](x) now', 'hi "you" 🙂'),
        (TEXT | {"maxLength": 3}, "[été](x)", "été"),
        (TEXT | {"maxLength": 3}, "[étés](x)", NONE),
        (TEXT | {"minLength": 2}, "[é](x)", NONE),
        (WHOLE, "[twenty one](x)", 21),
        (WHOLE, "[2.5](x)", NONE),
        (WHOLE, "[a few](x)", NONE),
        (NUMBER, "[minus two and a half](x)", -2.5),
        (NUMBER | {"minimum": -2.5, "maximum": 0}, "[-2.5](x)", -2.5),
        (NUMBER | {"minimum": -2.5, "maximum": 0}, "[zero](x)", 0),
        (NUMBER | {"minimum": -2.5, "maximum": 0}, "[-3](x)", NONE),
        (NUMBER | {"exclusiveMinimum": 0}, "[0](x)", NONE),
        (WHOLE | {"maximum": 100}, "[101](x)", NONE),
        (WHOLE | {"enum": [1, 2, 4]}, "[four](x)", 4),
        (WHOLE | {"enum": [1, 2, 4]}, "[three](x)", NONE),
        (WHOLE | {"enum": [1, 2, 4]}, "[flat out](x:4)", 4),
        (WHOLE | {"description": "How long, in minutes"}, "[an hour and a half](x)", 90),
        (WHOLE | {"description": "How long, in minutes"}, "for [ten](x)", 10),
        (WHOLE | {"description": "How long, in minutes"}, "for [2](x) hours", 120),
        (WHOLE | {"description": "How long, in minutes"}, "[90 seconds](x)", NONE),
        (WHOLE | {"description": "How long, in minutes"}, "[2 months](x)", NONE),
        (NUMBER | {"description": "How long, in minutes"}, "[90 seconds](x)", 1.5),
        (WHOLE | {"description": "A delay in milliseconds"}, "[0.1 seconds](x)", 100),
        (NUMBER | {"format": "money"}, "[$12.50](x)", 12.5),
        (FLAG, "[mute](x:false) it", False),
        (FLAG, "turn it [on](x)", True),
        (ROOM, "the [Living Room](x)", "living_room"),
        (ROOM, "the [cafe](x)", "Café"),
        (ROOM, "where I [cook](x:kitchen)", "kitchen"),
        (ROOM, "the [garage](x)", NONE),
        (ROOM, "[kitchen](x), yes the [kitchen](x)", "kitchen"),
        (ROOM, "[kitchen](x) or [cafe](x)", NONE),
        (listing(ROOM), "[cafe](x) and [kitchen](x) and [café](x)", ["Café", "kitchen"]),
        (listing(WHOLE), "[one](x)", [1]),
        (listing(WHOLE), "[1](x) then [one](x)", [1, 1]),
        (listing(WHOLE, uniqueItems=True), "[1](x) then [one](x) then [2](x)", [1, 2]),
        (listing(TEXT, minItems=2), "[a](x)", NONE),
        (listing(TEXT, maxItems=1), "[a](x) [b](x)", NONE),
        (formatted("date"), "[tomorrow](x)", "2026-03-12"),
        (formatted("date"), "[next week](x)", NONE),
        (formatted("time"), "[7:30 pm](x)", "19:30:00"),
        (formatted("time"), "at [seven](x)", "07:00"),
        (formatted("time"), "[in ten minutes](x)", "14:30:05"),
        (formatted("time"), "[tomorrow](x)", NONE),
        (formatted("date-time"), "[tomorrow at 7 am](x)", "2026-03-12T07:00:00"),
        (formatted("date-time"), "at [7 pm](x)", "2026-03-11T19:00:00"),
        (formatted("date-time"), "at [7 am](x)", "2026-03-12T07:00:00"),
        (formatted("date-time"), "at [seven](x)", NONE),
        (formatted("date-time"), "[tomorrow](x)", NONE),
        (formatted("duration"), "[an hour](x)", "PT3600S"),
        (formatted("duration"), "[a while](x)", NONE),
        (formatted("interval"), "[Monday to Friday](x)", "2026-03-16/2026-03-20"),
        (formatted("recurrence"), "[every Monday](x)", "FREQ=WEEKLY;BYDAY=MO"),
        (formatted("recurrence"), "[now and then](x)", NONE),
    ],
)
def test_an_argument_has_its_declared_type_or_is_missing(schema, marked, value):
    call = call_of(marked, function(x=schema, required=["x"]))
    expected = {"name": "f", "arguments": {}, "missing": ["x"]} if value is NONE else None
    expected = expected or {"name": "f", "arguments": {"x": value}, "missing": []}
    # As text, so that 1 is neither 1.0 nor true.
    assert json.dumps({"name": call.name, "arguments": call.arguments, "missing": call.missing}) == json.dumps(expected)


@pytest.mark.parametrize(("said", "moment"), [("7 am", "2026-03-11T07:00:00"), ("7 pm", "2026-03-10T19:00:00")])
def test_a_time_without_a_day_may_be_the_last_one(said, moment):
    assert call_of(f"[{said}](x)", function(x=formatted("date-time")), prefer="past").arguments == {"x": moment}


def test_what_was_not_said_is_left_out_or_null_or_missing():
    strict = {"type": ["string", "null"]}
    call = call_of("do it", function(a=TEXT, b=strict, c=TEXT, d=listing(TEXT), required=["b", "c", "d"]))
    assert (call.arguments, call.missing) == ({"b": None}, ("c", "d"))


@pytest.mark.parametrize(
    ("required", "marked", "arguments", "missing"),
    [
        ([], "go", {}, ()),
        (["to"], "go", {"to": {}}, ("to.city",)),
        ([], "go to [5](to.floor)", {"to": {"floor": 5}}, ("to.city",)),
        ([], "go to [5](to.floor) in [Oslo](to.city)", {"to": {"city": "Oslo", "floor": 5}}, ()),
    ],
)
def test_an_object_is_filled_member_by_member(required, marked, arguments, missing):
    place = {"type": "object", "properties": {"city": TEXT, "floor": WHOLE}, "required": ["city"]}
    call = call_of(marked, function(to=place, required=required))
    assert (call.arguments, call.missing) == (arguments, missing)


def test_without_a_function_the_slots_are_the_arguments():
    marked = "from [Oslo](city:from) to [Rome](city:to) with [Al](who) and [Bo](who)"
    call = call_of(marked, function("other"))
    assert call == soda.Call("f", {"city:from": "Oslo", "city:to": "Rome", "who": ["Al", "Bo"]}, ())
    sample = soda.load("sample")
    parse = sample.parse("dim the living room lamp to 30%")
    assert parse.call == soda.Call("set_light", {"room": "living_room", "device": "lamp", "brightness": 30})
    assert hash(parse) == hash(sample.parse(parse.text))
    assert [sample.parse(text).call for text in ("", "what is for lunch")] == [None, None]


@pytest.mark.parametrize(
    ("name", "answer", "arguments"),
    [
        ("on", "no", {"on": False}),
        ("on", "Yes!", {"on": True}),
        ("on", "mute", {"on": False}),
        ("on", "banana", {}),
        ("room", "living room", {"room": "living_room"}),
        ("room", "garage", {}),
        ("level", "seven", {"level": 7}),
    ],
)
def test_what_is_missing_goes_straight_into_expect(name, answer, arguments):
    """No sentence labels `level`, and another function's is text."""
    declared = function(on=FLAG, room=ROOM, level=WHOLE, required=["on", "room", "level"])
    rows = [row("[mute](on:false) where I [cook](room:kitchen)"), row("[unmute](on:true)"), row("do it")]
    parser = Scripted([declared, function("e", level=TEXT)], [*rows, row("be [high](level)", "e")]).parser
    assert name in parser.parse("do it").call.missing
    assert parser.parse(answer, expect=name, intents=["f"]).call.arguments == arguments


def test_parameters_of_one_name_keep_their_own_words():
    schemas = {"light": FLAG, "quiet": FLAG, "mode": {"enum": ["on", "off", "full_auto"]}, "note": TEXT}
    said = {
        "light [off](state:false)": False,
        "light [on](state)": True,
        "light [low](state:false)": False,
        "quiet [low](state:true)": True,
        "mode [off](state)": "off",
        "mode [full auto](state)": "full_auto",
        "note [yes](state)": "yes",
        "note [full auto](state)": "full auto",
    }
    rows = [row(marked, marked.split()[0]) for marked in said]
    model = Scripted([function(name, state=schema, required=["state"]) for name, schema in schemas.items()], rows)
    assert [model.parser.parse(each["text"]).call.arguments.get("state") for each in rows] == list(said.values())
    answers = {("light", "on"): True, ("light", "low"): False, ("light", "yes"): True, ("quiet", "low"): True}
    answers |= {("quiet", "off"): None, ("mode", "off"): "off", ("mode", "yes"): None, ("note", "no"): "no"}
    for (name, answer), value in answers.items():
        assert model.parser.parse(answer, expect="state", intents=[name]).call.arguments.get("state") == value
    stored = asdict(model.labels)
    assert asdict(Labels.from_dict(json.loads(json.dumps(stored)))) == stored


def test_a_booleans_words_are_sure_answers():
    parser = Scripted([function(on=FLAG)], [row("[shut up](on:false) now")]).parser
    parses = [parser.parse(answer, expect="on") for answer in ("shut up", "yes")]
    assert [(each.call.arguments["on"], each.slots[0].confidence) for each in parses] == [(False, 1), (True, 1)]


SCHEMAS = [TEXT, WHOLE, NUMBER, FLAG, ROOM, formatted("date"), WHOLE | {"enum": [2, 30]}, TEXT | {"maxLength": 4}]
SCHEMAS += [WHOLE | {"minimum": 2, "exclusiveMaximum": 30}, NUMBER | {"description": "in hours"}, {"const": "kitchen"}]
WORDS = ["two", "30", "-1.5", "kitchen", "living room", "tomorrow", "May", "on", "off", "half an hour", "x", "🙂 y"]
plain = st.sampled_from(SCHEMAS)
lists = st.builds(listing, plain, minItems=st.integers(0, 2), maxItems=st.integers(1, 3), uniqueItems=st.booleans())


@settings(max_examples=150)
@given(
    st.fixed_dictionaries(dict.fromkeys("abc", plain | lists)),
    st.sets(st.sampled_from("abc")),
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from("abc")), max_size=8),
)
def test_any_call_is_valid_but_for_what_it_names_as_missing(properties, required, said):
    declared = function(**properties, required=sorted(required))
    call = call_of("do " + " with ".join(f"[{words}]({name})" for words, name in said), declared)
    assert set(call.missing) == required - call.arguments.keys()
    schema = declared["parameters"] | {"required": sorted(required - set(call.missing)), "additionalProperties": False}
    Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(call.arguments)


def test_hundreds_of_values_make_one_list():
    numbers = list(range(500))
    marked = " x ".join(f"[{number}](x)" for number in numbers)
    assert call_of(marked, function(x=listing(WHOLE, uniqueItems=True))).arguments == {"x": numbers}


def test_a_changed_section_is_refused_or_harmless():
    place = {"type": "object", "properties": {"room": ROOM, "at": formatted("date-time")}}
    sentence = row("[kitchen](to.room) at [7 pm](to.at) for [an hour](minutes)")
    model = Scripted([function(to=place, minutes=WHOLE, required=["to"])], [sentence])
    offset, length, *_ = FOOTER.unpack(model.file[-FOOTER.size :])
    manifest, section = model.file[offset : offset + length], read_sections(model.file)["CALL"]
    (scores,), refused = model.scores([sentence["text"]]), 0
    for at in range(manifest.index(section), manifest.index(section) + len(section)):
        for byte in (0, 1, 2, 7, 255):
            try:
                core = open_core(
                    seal(MAGIC, manifest[:at] + struct.pack("B", byte) + manifest[at + 1 :], FileType.MANIFEST)
                )
            except soda.ModelError:
                refused += 1
            else:
                assert core.parse(sentence["text"], ({"now": NOW.timetuple()}, None), *scores).call.name == "f"
    assert refused > 100
