"""What a model can learn. Each data set is small enough to be learned in seconds."""

import json
import re
from itertools import product

import pytest

import soda
from soda.data.reading import read_dataset
from soda.export.exporter import build
from soda.model.settings import PRESETS
from soda.runtime.backends import open_export
from soda.training.distillation import Teaching
from soda.training.job import Job
from soda.training.trainer import train
from tests.commands import run_soda

FORMATS = ["soda", "tflite", "onnx"]
HARD = {
    "ring": ["ring [dr. Patel](who)", "ring [Anna](who)", "你好，我叫 [Anna](who)", "please ring [mr. Jones](who) now"],
    "send": ["send it to [12 Elm St., Unit 4](place)", "send [$1,250.50](sum) at [6:30pm](when)"],
    "order": ["order [7f3a-22b1-c9](code)", "order [AC/DC](who) tickets", "from[3May](when)"],
    "buy": [
        "我想买[红色](colour)的鞋",
        "[赤い](colour)靴を買いたい",
        "ซื้อรองเท้า[สีแดง](colour)หน่อย",
        "ទិញ[ក្រហម](colour)មួយ",
        "मुझे [दूध](food) चाहिए",
    ],
    "add": ["add [salt](food), [basil](food), [thyme](food)", "visit [Oslo](place) [Bergen](place) and [Turku](place)"],
}


def record(marked, intent):
    text, slots = "", []
    for plain, value, name in re.findall(r"([^[]*)(?:\[(.*?)\]\((\w+)\))?", marked):
        text += plain + value
        slots += [{"name": name, "start": len(text) - len(value), "end": len(text)}] if name else []
    return {"text": text, "slots": slots} | ({"intent": intent} if intent else {})


def learn(folder, records, *settings, teaching=None):
    (folder / "data.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    settings = PRESETS["small"].changed(["epochs=40", "batch_size=8", *settings])
    return train(Job(read_dataset([folder / "data.jsonl"]), settings, "small", quiet=True, teaching=teaching), folder)[
        0
    ]


def found(parse):
    return [{"name": slot.name, "start": slot.start, "end": slot.end} for slot in parse.slots]


def test_slots_with_punctuation_without_spaces_and_side_by_side_are_found_whole(tmp_path):
    records = [record(marked, intent) for intent, lines in HARD.items() for marked in lines]
    model = learn(tmp_path, records, "epochs=150")
    for suffix in FORMATS:
        parses = open_export(build(model, suffix)).parse_many(each["text"] for each in records)
        assert [(parse.intent, found(parse)) for parse in parses] == [
            (each["intent"], each["slots"]) for each in records
        ]


TRIPS = [f"{verb} to [{city}](city)" for verb, city in product(["fly", "drive", "go"], ["Oslo", "Rome", "New York"])]
SONGS = [f"{verb} some {genre}" for verb, genre in product(["play", "put on"], ["jazz", "rock", "folk", "soul"])]


def test_data_with_only_slots_trains(tmp_path):
    model = learn(tmp_path, [record(marked, None) for marked in TRIPS])
    for suffix in FORMATS:
        parse = open_export(build(model, suffix)).parse("fly to Paris")
        assert (parse.intent, parse.rejected, parse.ranking, parse.slots[0].text) == (None, False, (), "Paris")


def test_data_with_only_intents_trains(tmp_path):
    trips = [record(re.sub(r"\(city\)|[][]", "", marked), "travel") for marked in TRIPS]
    model = learn(tmp_path, trips + [record(text, "play") for text in SONGS])
    for suffix in FORMATS:
        parse = open_export(build(model, suffix)).parse("play some blues")
        assert (parse.intent, parse.slots) == ("play", ())


def test_other_values_may_not_take_a_sentence_past_the_limit(tmp_path):
    long = [f"note [{'la ' * 600}la](body)", f"{'say ' * 600}[hi](body)"]
    assert learn(tmp_path, [record(marked, "note") for marked in long], "epochs=4", "swaps=1").about["sentences"] == 2


FEW = [
    record("call [Anna](contact)", "call"),
    record("call [Ben](contact)", "call"),
    record("stop the music", "stop_music"),
    record("stop playing", "stop_music"),
]


def test_a_student_learns_from_a_teacher_what_its_own_data_lacks(tmp_path, trained):
    unlabeled = [f"{verb} {name}" for verb, name in product(["phone", "dial"], ["Mark", "Dad", "Sarah", "Tom"])]
    teaching = Teaching(soda.load(trained), [*unlabeled, "pause", "pause the song", "pause it"])
    student = learn(tmp_path, FEW, teaching=teaching).parser()
    assert [(parse.intent, len(parse.slots)) for parse in student.parse_many(["dial Sarah", "pause it"])] == [
        ("call", 1),
        ("stop_music", 0),
    ]
    asked = (tmp_path / "teacher-answers.npz").stat().st_mtime_ns
    learn(tmp_path, FEW, "epochs=1", teaching=teaching)
    assert (tmp_path / "teacher-answers.npz").stat().st_mtime_ns == asked
    learn(tmp_path, FEW, "epochs=1", teaching=Teaching(teaching.teacher, unlabeled))
    assert (tmp_path / "teacher-answers.npz").stat().st_mtime_ns != asked


def test_a_teacher_must_know_the_labels(tmp_path, trained):
    with pytest.raises(soda.SettingError, match="does not know travel"):
        learn(tmp_path, [record(marked, "travel") for marked in TRIPS], teaching=Teaching(soda.load(trained)))


def test_a_slot_type_makes_three_examples_enough(tmp_path):
    timers = ["timer for [ten minutes](length)", "count down [2 hours](length) please", "a [30 second](length) timer"]
    records = [record(marked, "timer") for marked in timers] + [record(text, "play") for text in SONGS]
    (tmp_path / "data.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    run_soda("train", "data.jsonl", "--slot-type=length=duration", "--preset=small", cwd=tmp_path)
    parser = soda.load(tmp_path / "model")
    for text, seconds in [("timer for an hour and a half", 5400), ("count down forty five seconds please", 45)]:
        assert [slot.resolved.value for slot in parser.parse(text).slots] == [seconds]


@pytest.mark.parametrize(("preset", "kilobytes"), [("small", 256), ("tiny", 64)])
def test_a_preset_fills_its_size_and_keeps_to_it(tmp_path, preset, kilobytes):
    model, _, _ = train(
        Job(read_dataset(["sample"]), PRESETS[preset].changed(["epochs=1"]), preset, quiet=True), tmp_path
    )
    assert kilobytes - 2 < len(build(model, "soda")) / 1000 <= kilobytes
