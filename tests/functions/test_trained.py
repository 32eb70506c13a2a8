"""From the example's functions and sentences to calls, on every backend and through every door."""

import json
import pickle

import pytest

import soda
from soda.server.client import connect
from tests.commands import run_soda
from tests.conftest import FUNCTIONS
from tools.serving import serving

CALLS = {
    "turn off the living room lights": soda.Call("set_lights", {"room": "living_room", "on": False}),
    "it's too dark in the bedroom": soda.Call("set_lights", {"room": "bedroom", "on": True}),
    "turn the lights on": soda.Call("set_lights", {"on": True}, ("room",)),
    "set a timer for two hours": soda.Call("set_timer", {"minutes": 120}),
    "add rice and eggs to my list": soda.Call("add_to_shopping_list", {"items": ["rice", "eggs"]}),
    "who turned on the lights": None,
}


@pytest.mark.parametrize("name", ["", "model.soda", "model.tflite", "model.onnx"])
def test_every_backend_gives_the_calls(function_model, name):
    parser = soda.load(function_model.folder / name)
    assert [parse.call for parse in parser.parse_many(CALLS)] == list(CALLS.values())
    assert parser.parse("lounge", expect="room").call.arguments == {"room": "living_room"}
    assert parser.parse("ten", expect="minutes").call == soda.Call("set_timer", {"minutes": 10})


def test_sentences_that_are_all_model_labelled_give_no_scores(function_model):
    assert function_model.scores == {}
    assert "no scores" in [note.topic for note in function_model.notes]


def test_a_call_survives_json_pickling_and_the_server(function_model):
    file = function_model.folder / "model.soda"
    parses = soda.load(file).parse_many(CALLS)
    lines = run_soda("parse", file, "--json", *CALLS).stdout.splitlines()
    assert json.loads(lines[2])["call"] == {"name": "set_lights", "arguments": {"on": True}, "missing": ["room"]}
    assert [parse.call for parse in pickle.loads(pickle.dumps(parses))] == list(CALLS.values())
    with serving(file) as server:
        (remote,) = connect(server.url)
        assert [parse.call for parse in remote.parse_many(list(CALLS))] == list(CALLS.values())


def test_the_terminal_shows_the_call(function_model):
    shown = run_soda("parse", function_model.folder / "model.soda", "turn the lights on").stdout
    assert shown.endswith('  set_lights({"on": true}), missing room\n')


def test_sentences_are_scored_without_their_functions_beside_them(function_model):
    scores = soda.evaluate(function_model.folder / "model.soda", FUNCTIONS / "sentences.yml")
    assert scores.slots["on:false"].f1 > 0.9
