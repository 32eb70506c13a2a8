"""JSON Lines, MASSIVE, CLINC150, doccano and Label Studio."""

import pytest

from soda.errors import DataError
from soda.runtime.results import Parse, RankedIntent, Slot
from tests.data.files import lines, marked, noted


def test_the_output_of_parse_is_valid_data(read):
    slot = Slot("room", "to", "den", "study", None, 3, 6, 0.9)
    row = Parse("to den", "go", 0.9, False, (RankedIntent("go", 0.9),), (slot,)).to_dict()
    dataset = read({"a.jsonl": lines(row)})
    assert (marked(dataset.unsplit), dataset.notes) == ([("to [den](room:to=study)", "go")], [])
    with pytest.raises(DataError, match="Correct the one that is wrong"):
        read({"a.jsonl": lines(row | {"text": "to the den"})})


def test_a_misspelt_field_is_reported_once(read):
    row = {"text": "a", "intent": "b", "slot": [1]}
    assert noted(read({"a.jsonl": lines(row, row)})) == [("fields left out", 1)]


def test_massive_slots_fit_a_text_without_the_spaces_around_them(read):
    row = {"utt": "今週は五 時に", "annot_utt": "[date : 今週] は [time : 五 時] に", "intent": "a"}
    dataset = read({"ja.jsonl": lines(row | {"partition": "dev"}, row | {"partition": "train"})})
    assert marked(dataset.splits["valid"]) == [("[今週](date)は[五 時](time)に", "a")]


def test_clinc_puts_its_unrelated_sentences_into_their_splits(read):
    dataset = read({"data.json": {"oos_val": [["x", "oos"]], "val": [["y", "a"]], "train": [["z", "a"]]}})
    assert marked(dataset.splits["valid"]) == [("x", "oos"), ("y", "a")]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"data": "to Oslo", "label": [[3, 7, "city"]]}, ("to [Oslo](city)", None)),
        ({"text": "to Oslo", "labels": [[3, 7, "city"]]}, ("to [Oslo](city)", None)),
        (
            {"text": "to Oslo", "entities": [{"id": 1, "label": "city", "start_offset": 3, "end_offset": 7}]},
            ("to [Oslo](city)", None),
        ),
        ({"text": "hi", "label": ["greet"]}, ("hi", "greet")),
        ({"text": "hi", "label": ["greet", "ask"]}, ("hi", "ask+greet")),
    ],
)
def test_each_of_doccanos_exports_is_read(read, row, expected):
    assert marked(read({"all.jsonl": lines(row)}).unsplit) == [expected]


def test_label_studio_uses_one_finished_annotation_and_checks_its_offsets(read):
    def annotation(start, end, **fields):
        value = {"start": start, "end": end, "text": "Oslo", "labels": ["city"]}
        return {"result": [{"type": "labels", "value": value}], **fields}

    tasks = [
        {"data": {"body": "🙂 Oslo"}, "annotations": [annotation(3, 7)]},
        {"data": {"text": "Oslo Oslo"}, "annotations": [annotation(0, 4, ground_truth=True), annotation(5, 9)]},
        {"data": {"text": "to Oslo"}, "annotations": [annotation(0, 4)]},
        {"data": {"text": "skipped"}, "annotations": [annotation(0, 4, was_cancelled=True)]},
    ]
    dataset = read({"project.json": tasks})
    assert [text for text, _ in marked(dataset.unsplit)] == ["🙂 [Oslo](city)", "[Oslo](city) Oslo", "to Oslo"]
    assert [note.topic for note in dataset.notes] == [
        "annotations left out",
        "slots outside the text left out",
        "tasks left out",
    ]
