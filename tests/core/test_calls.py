"""A call as C gets it: as structs, and as JSON."""

import ctypes as c
import json

import soda
from tests.core.test_c_interface import OK, Model, String, struct
from tests.core.test_host import Host
from tests.functions.scripted import Scripted, function, row

Argument = struct(
    size=c.c_size_t,
    type=c.c_uint32,
    **dict.fromkeys(("name", "object", "role"), String),
    is_true=c.c_int,
    number=c.c_double,
    text=String,
    room=c.c_char * 32,
)
MISSING = "missing"


def arguments_of(library, scripted, text):
    def string(each):
        return each.bytes and c.string_at(each.bytes, each.length).decode()

    model, (scores,) = Model(library, scripted.file), scripted.scores([text])
    tokens = c.c_size_t(len(scores[0]) // 4 // scripted.labels.tag_count)
    utf8 = text.encode()  # which the result points into
    status, result = model.parse(utf8, scores=(tokens, *scores))
    assert status == OK
    found, each = [], Argument(size=c.sizeof(Argument))
    while library.soda_call_argument(model.opened, c.byref(result), c.c_size_t(len(found)), c.byref(each)):
        value = [None, bool(each.is_true), each.number, string(each.text), MISSING][each.type]
        found.append((string(each.object), string(each.name), string(each.role), value))
    return found


def test_the_arguments_as_structs(library):
    text, whole = {"type": "string"}, {"type": "integer"}
    declared = function(
        on={"type": "boolean"},
        to={"type": "object", "properties": {"floors": {"type": "array", "items": whole}, "city": text}},
        wait={"type": "string", "format": "duration"},
        note={"type": ["string", "null"]},
        who=text,
        required=["note", "who"],
    )
    long_name = "Llanfair" * 5
    said = row(f"[mute](on:false) [-2](to.floors) or [six](to.floors) in [{long_name}](to.city) for [an hour](wait)")
    other = row("to [Rome](city:to)", "fly")
    scripted = Scripted([declared], [said, other])
    assert arguments_of(library, scripted, said["text"]) == [
        (None, "on", None, False),
        ("to", "floors", None, -2),
        ("to", "floors", None, 6),
        ("to", "city", None, long_name),
        (None, "wait", None, "PT3600S"),
        (None, "note", None, None),
        (None, "who", None, MISSING),
    ]
    assert arguments_of(library, scripted, other["text"]) == [(None, "city", "to", "Rome")]


def test_the_json_of_a_call_is_pythons_byte_for_byte(library, function_model):
    file = function_model.folder / "model.soda"
    host, parser = Host(library, file.read_bytes()), soda.load(file)
    for text in ("lights off", "set a timer for an hour", "add 🧀 crème\\fraîche and salt to my list", ""):
        expected = json.dumps(parser.parse(text).to_dict(), ensure_ascii=False)
        assert host.parse(json.dumps({"text": text}).encode()) == expected
