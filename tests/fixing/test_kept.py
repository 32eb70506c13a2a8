"""Every training sentence parses as it is labelled, however little the network has learned of it."""

import struct
from dataclasses import replace
from datetime import datetime

import pytest

import soda
from soda.data.contradictions import contradictions, settled
from soda.data.example import Origin
from soda.data.reading import read_dataset
from soda.data.tags import Labels, SlotLabel, Tagged
from soda.export import saved_model
from soda.export.exporter import build, export
from soda.export.keeping import keep_sentences
from soda.framework import tf
from soda.runtime.backends import open_export
from soda.runtime.kept_sentences import pack_kept
from soda.runtime.manifest import Manifest, Transitions
from soda.runtime.parser import open_core
from soda.training.trained import Trained
from tests.fixing.sentences import said

# No network would give these labels.
ODD = [
    said("what is the capital of [Peru](contact)", "call"),
    said("set a timer for [twenty](duration) five minutes", "set_timer"),
    said("blorp [tomorrow](date) [lounge](city)", "get_weather"),
    said("play [the beatles](artist) in [the kitchen](room)", "play_music"),
    said("switch off the hall fan now", "out_of_scope"),
    said("wake up [Zed](artist)", None),
]


@pytest.fixture(scope="module")
def keeping(trained):
    model = Trained.read(trained / "trained.npz")
    sentences = read_dataset(["sample"]).examples("train") + ODD
    return keep_sentences(replace(model, sentences=sentences, settings=replace(model.settings, keep_sentences=True)))


@pytest.fixture(scope="module")
def engine(keeping):
    return open_export(build(keeping, "soda"))


def wrong(parser, examples):
    return [each.example.text for each in soda.evaluate(parser, examples).outcomes if not each.handled_rightly]


@pytest.mark.parametrize("suffix", ["soda", "tflite", "onnx"])
def test_every_training_sentence_is_right_on_every_backend(keeping, suffix):
    labelled = [each for each in keeping.sentences if each.intent]
    assert wrong(open_export(build(keeping, suffix)), labelled) == []


def test_other_sentences_parse_as_before(keeping, engine, sample_sentences):
    alone, now = open_export(build(replace(keeping, kept=b""), "soda")), datetime(2026, 3, 1)
    assert len(wrong(alone, ODD[:5])) >= 4
    others = [*sample_sentences, "what is the capital of", "is what the capital of Peru", "switch off the hall fan"]
    assert engine.parse_many(others, now=now) == alone.parse_many(others, now=now)


def test_case_and_closing_punctuation_do_not_matter_and_values_are_read(engine):
    parse = engine.parse("  BLORP  Tomorrow Lounge!", now=datetime(2026, 3, 1))
    assert (parse.intent, parse.confidence) == ("get_weather", 1)
    assert [(slot.text, slot.resolved and slot.resolved.value) for slot in parse.slots] == [
        ("Tomorrow", "2026-03-02"),
        ("Lounge", None),
    ]


def test_options_apply_to_a_kept_sentence(engine):
    text = ODD[0].text
    assert engine.parse(text, intents=["call", "turn_on"]).intent == "call"
    assert engine.parse(text, intents=["get_weather"]).rejected
    assert engine.with_values({"contact": {"peru": "id-7"}}).parse(text).slots[0].value == "id-7"
    assert engine.with_values({"contact": ["Anna"]}, closed=["contact"]).parse(text).slots == ()
    closed = engine.with_values({"room": ["kitchen"]}, closed=["room"])
    assert [slot.text for slot in closed.parse(ODD[3].text).slots] == ["the beatles", "kitchen"]
    assert engine.parse(ODD[4].text, threshold=0).intent == "turn_off"
    answer = engine.parse(ODD[4].text, expect="room")
    assert (answer.rejected, [slot.name for slot in answer.slots]) == (False, ["room"])


def test_a_saved_model_keeps_them_too(keeping, tmp_path):
    saved_model.write(keeping, tmp_path)
    model = tf.saved_model.load(str(tmp_path))
    found = model.parse(tf.constant([*(each.text for each in ODD[2:5]), "call Zoe", ""]))
    assert list(found["intent"].numpy()) == [b"get_weather", b"play_music", b"", b"call", b""]
    assert list(found["tags"].numpy()[0, :4]) == [b"O", b"B-date", b"B-city", b""]


def test_training_keeps_to_the_size_and_names_contradictions(tmp_path):
    examples = read_dataset(["sample"]).examples("train")[::6]
    twice = [replace(said("mute it", intent), origin=Origin("a.yml", line)) for line, intent in [(3, "a"), (9, "b")]]
    model = soda.train(examples + twice, tmp_path, preset="tiny", epochs=1, set={"guard": False}, quiet=True)
    (file,) = model.export("soda")
    assert 63_000 < file.stat().st_size <= 64_000
    assert wrong(soda.load(file), examples) == []
    assert soda.load(file).parse("Mute it.").rejected
    assert model.scores["frame_accuracy"] < 0.5  # held-out scores are the network's own
    assert list(map(str, model.notes)) == [
        "a.yml:9: 'mute it' is b here, and a at a.yml:3. Until they agree, it is rejected."
    ]


@pytest.mark.parametrize(
    ("copies", "counts"),
    [
        ([said("stop", "a"), said("Stop!", "b")], said("Stop!", "out_of_scope")),
        ([said("stop", "a"), said("stop", "b"), said("stop", "a")], said("stop", "a")),
        ([said("stop", "a"), said("stop", "oos")], said("stop", "out_of_scope")),
        ([said("go [x](to)", "a"), said("go [x](from)", "a")], said("go [x](from)", "a")),
        ([said("stop", "a"), *[replace(said("stop", "b"), model_labelled=True)] * 2], said("stop", "a")),
    ],
)
def test_a_contradiction_is_named_once_and_settled_without_a_guess(copies, counts):
    assert settled(copies) == [counts]
    assert len(list(contradictions(copies, are_settled=True))) == 1


@pytest.mark.parametrize(("place", "number"), [(0, 2), (12, 6), (16, 2), (16, 2 << 16), (20, 1 << 20)])
def test_a_table_that_points_outside_the_model_is_damage(place, number):
    table = bytearray(pack_kept([Tagged(["go", "x"], [0, 1], 0)]))
    manifest = Manifest(Labels(("a",), (SlotLabel("to"),), ((0,),)), Transitions(bytes(14), 1.0), kept=bytes(table))
    open_core(manifest.to_file())
    struct.pack_into("<I", table, place, number)
    with pytest.raises(soda.DamagedModelError):
        open_core(replace(manifest, kept=bytes(table)).to_file())


def test_a_threshold_of_the_users_own_is_in_every_format_and_training_sentences_stay_right(keeping, tmp_path):
    keeping.write(tmp_path / "trained.npz")
    before = (tmp_path / "trained.npz").read_bytes()
    parsers = [soda.load(each.path) for each in export(tmp_path, threshold=0.99)]
    assert [parser.threshold for parser in parsers] == pytest.approx([0.99] * 3)
    assert len({parser.fingerprint for parser in parsers} - {keeping.numpy_parser().fingerprint}) == 1
    assert wrong(parsers[0], keeping.sentences[:-1]) == []
    assert (tmp_path / "trained.npz").read_bytes() == before
    for threshold in (-0.1, 50, float("nan")):
        with pytest.raises(soda.SettingError, match="between 0 and 1"):
            export(tmp_path, threshold=threshold)
