"""A model from ten single commands an intent copes with negations, questions, exceptions and joined commands."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import soda
from benchmarks.safe_commands import moods
from soda.locales.encoders import shipped_encoders
from soda.locales.phrasebooks import ASIDES, EXCEPTIONS, TITLES, phrasebook_of
from soda.runtime.description import describe
from soda.runtime.results import parse_from_dict
from soda.training.encoder_file import Pretrained
from soda.training.guard.sentences import GuardSentences
from tests.commands import run_soda

TWO = "turn off the 🌙 kitchen light, and then lock the back door"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return soda.train(moods.APPS / "home" / "train.md", tmp_path_factory.mktemp("home"), quiet=True).export()


@pytest.fixture(scope="module")
def engine(files):
    return soda.load(files[0])


@pytest.fixture(scope="module", params=range(3), ids=["soda", "tflite", "onnx"])
def home(request, files):
    return soda.load(files[request.param])


def intents(parse):
    return [command.intent for command in (parse, *parse.then)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't turn off the kitchen lights", [None]),
        ("is the light on", [None]),
        ("I turned off the lamp an hour ago", [None]),
        ("don't cancel the cleaning", [None]),
        ("how warm is it in the bedroom", ["get_temperature"]),
        ("can you turn it off", ["turn_off"]),
        ("don't forget to lock the front door", ["lock_door"]),
        ("play Don't Stop Me Now", ["play_music"]),
        ("play Simon and Garfunkel", ["play_music"]),
        ("turn on the kitchen and hall lights", ["turn_on"]),
        ("turn off the kitchen light and turn on the bedroom fan", ["turn_off", "turn_on"]),
        ("play some jazz, lock the door and turn off the tv", ["play_music", "lock_door", "turn_off"]),
        ("lock the door but don't turn off the lights", ["lock_door", None]),
        ("don't lock the door and don't turn off the lights", [None]),
        ("lock the front door and then lock it", ["lock_door"]),
        (" and ".join(["turn on the kitchen light", "turn off the bedroom fan"] * 5), [None]),
    ],
)
def test_a_sentence_gives_the_commands_that_were_meant(home, text, expected):
    assert intents(home.parse(text)) == expected


def test_a_value_that_is_ruled_out_is_no_argument(home):
    parse = home.parse("turn off all the lights except the kitchen")
    assert [slot.text for slot in parse.slots if slot.negated] == ["kitchen"]
    assert (parse.call.name, "room" in parse.call.arguments) == ("turn_off", False)


def test_each_command_has_its_own_slots_at_their_place_in_the_whole_text(home):
    parse = home.parse(TWO)
    (second,) = parse.then
    assert (second.text, second.then, second.call.name) == (TWO, (), "lock_door")
    assert second.slots
    assert all(TWO[slot.start : slot.end] == slot.text and slot.start > TWO.index("lock") for slot in second.slots)
    assert all(slot.end <= TWO.index(",") for slot in parse.slots)


def test_json_and_the_command_line_show_later_commands(files, engine):
    assert parse_from_dict(json.loads(run_soda("parse", files[0], "--json", TWO).stdout)) == engine.parse(TWO)
    assert "\nthen\n  lock_door" in run_soda("parse", files[0], TWO).stdout


def test_an_answer_has_no_mood_but_a_negated_command_is_no_answer(engine):
    assert [slot.text for slot in engine.parse("the kitchen", expect="room").slots] == ["kitchen"]
    assert engine.parse("don't turn off the kitchen lights", expect="room").call is None


def test_no_part_of_a_dictated_answer_is_a_further_command(home):
    parse = home.parse("play me a river and then lock the back door", expect="song")
    assert (parse.then, parse.intent == "lock_door") == ((), False)


def test_to_act_on_a_second_command_is_wrong_for_a_sentence_labelled_as_one(engine):
    scores = soda.evaluate(engine, [soda.Example("lock up and play some jazz", "lock_door")])
    assert scores.commands.acted_wrongly == 1


def test_few_sentences_that_are_no_commands_act(engine):
    wrong = moods.mistakes(engine, moods.sentences_of("home", "valid"))
    assert sum(sum(wrong[kind]) for kind in moods.NO_COMMANDS) <= 7  # of 66
    assert sum(wrong["lookalike"]) <= 5  # of 50


PIECES = ["turn off the light", "lock it", "don't", "and", "then", ",", ".", "play 你好", "but not", "p.m.", "?", "é"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=24).map(" ".join), max_size=4))
def test_sentences_parse_together_as_they_do_alone(engine, texts):
    parses = engine.parse_many(texts)
    assert parses == [engine.parse(text) for text in texts]
    for text, parse in zip(texts, parses, strict=True):
        slots = [slot for command in (parse, *parse.then) for slot in command.slots]
        assert [text[slot.start : slot.end] for slot in slots] == [slot.text for slot in slots]
        assert sorted(slots, key=lambda slot: slot.start) == slots


def test_a_model_can_do_without_its_guard(engine, tmp_path):
    data = [soda.Example(text, "on") for text in ("lights on", "turn it on")] + [soda.Example("lock up", "lock")]
    (file,) = soda.train(data, tmp_path, preset="tiny", epochs=1, set={"guard": False}, quiet=True).export("soda")
    assert ("guard" in describe(engine)["parts"], "guard" in describe(soda.load(file))["parts"]) == (True, False)


@pytest.mark.parametrize(("language", "preset"), sorted(shipped_encoders()))
def test_every_encoder_has_a_guard_and_a_whole_phrasebook(language, preset):
    assert Pretrained.read(shipped_encoders()[language, preset]).guard
    phrasebook, rng = phrasebook_of(language), Random(0)
    sentences = GuardSentences(phrasebook, draw_real=None, real_share=0)
    words = {each.word for _ in range(500) for each in sentences.draw(rng).words}
    assert not words & set("{}()[]<>|")
    assert all(phrasebook.draw(name, rng) for name in (TITLES, ASIDES, EXCEPTIONS))
