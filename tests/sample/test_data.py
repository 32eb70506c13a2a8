from collections import defaultdict
from datetime import datetime

import pytest
import yaml

import soda
from soda.data.kinds import Kind
from soda.data.reading import SAMPLE, read_dataset

KINDS = {
    "temperature": Kind.NUMBER,
    "volume": Kind.NUMBER,
    "position": Kind.ORDINAL,
    "brightness": Kind.PERCENT,
    "duration": Kind.DURATION,
    "time": Kind.TIME,
    "date": Kind.DATE,
}


@pytest.fixture(scope="module")
def splits():
    return read_dataset(["sample"]).splits


def slots_of(*examples):
    return [(span, example.text[span.start : span.end]) for example in examples for span in example.slots]


def test_the_sample_declares_every_kind():
    documents = yaml.safe_load_all((SAMPLE / "slots.yml").read_text(encoding="utf-8"))
    declared = {slot["name"]: slot["entity"] for document in documents for slot in document.get("slots", [])}
    assert declared == {name: f"snips/{kind}".replace("percent", "percentage") for name, kind in KINDS.items()}
    assert set(KINDS.values()) <= set(Kind)


def test_every_typed_slot_of_the_sample_resolves(splits):
    typed = [(span.name, text) for span, text in slots_of(*splits["train"], *splits["test"]) if span.name in KINDS]
    assert {name for name, _ in typed} == set(KINDS)
    for name, text in typed:
        assert soda.resolve(KINDS[name], text, now=datetime(2026, 3, 11, 9)) is not None, text


def test_the_splits_share_their_intents_and_no_sentence(splits):
    train, test = ({example.text.lower().strip(".?!") for example in splits[name]} for name in ("train", "test"))
    assert not train & test
    assert {example.intent for example in splits["train"]} == {example.intent for example in splits["test"]}


def test_a_name_has_one_canonical_value(splits):
    values = defaultdict(set)
    for span, text in slots_of(*splits["train"], *splits["test"]):
        values[span.name, text.lower()].add((span.value or text).lower())
    assert values["room", "lounge"] == {"living_room"}
    assert {key: found for key, found in values.items() if len(found) > 1} == {}
