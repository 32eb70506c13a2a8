"""JSON Lines, MASSIVE, CLINC150, doccano and Label Studio."""

import pytest

import soda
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


def test_a_parse_of_several_commands_is_not_taken_for_its_first(read):
    rows = [soda.load("sample").parse(text).to_dict() for text in ("call Anna and stop the music", "stop the music")]
    dataset = read({"a.jsonl": lines(*rows)})
    assert [example.text for example in dataset.unsplit] == ["stop the music"]
    assert [(note.topic, note.origin.line) for note in dataset.notes] == [("several commands", 1)]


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


@pytest.mark.parametrize(
    ("text", "start", "end", "expected"),
    [
        ("🙂 fly to Oslo today", 10, 14, "🙂 fly to [Oslo](city) today"),
        ("🙂 fly to Oslo", 10, 14, "🙂 fly to [Oslo](city)"),
        ("🙂🙂🙂🙂 fly to Ulm now please", 16, 19, "🙂🙂🙂🙂 fly to [Ulm](city) now please"),
        ("🙂 fly to Oslo today", 9, 13, "🙂 fly to [Oslo](city) today"),  # written by a script, in code points
    ],
)
def test_doccano_counts_an_emoji_as_two(read, text, start, end, expected):
    dataset = read({"a.jsonl": lines({"id": 1, "text": text, "entities": [[start, end, "city"]]})})
    assert (marked(dataset.unsplit), dataset.notes) == ([(expected, None)], [])


def test_the_files_of_doccanos_members_give_each_sentence_once(read):
    def member(**labels):
        rows = [{"id": n, "text": text, "cats": [], "entities": []} for n, text in enumerate(("Oslo", "Rome", "Ulm"))]
        return lines(*(row | labels.get(row["text"], {}) for row in rows))

    dataset = read(
        {
            "admin.jsonl": member(Rome={"cats": ["book"]}),
            "ann.jsonl": member(Oslo={"cats": ["book"]}, Rome={"cats": ["cancel"]}),
            "bob.jsonl": member(Oslo={"entities": [[0, 4, "city"]]}, Rome={"cats": ["cancel"]}),
        }
    )
    assert marked(dataset.unsplit) == [("[Oslo](city)", "book"), ("Rome", "cancel")]
    assert noted(dataset) == [("annotations left out", 2), ("rows without a label left out", 3)]


def test_label_studios_short_export_gives_the_newest_annotation_of_each_finished_task(read):
    rows = [
        {"text": "not yet", "id": 3},
        {"text": "Oslo", "id": 1, "intent": "book", "annotation_id": "12"},
        {"text": "Oslo", "id": 1, "intent": "cancel", "annotation_id": 11},
        {"text": "Rome", "id": 2, "annotator": None, "annotation_id": None},
        {
            "text": "Ulm",
            "id": 4,
            "intent": [{"taxonomy": [["travel", "book"]]}],
            "annotation_id": 5,
            "updated_at": "2026-02",
        },
        {"text": "Ulm", "id": 4, "intent": "cancel", "annotation_id": 6, "updated_at": "2026-01"},
    ]
    dataset = read({"a.json": rows})
    assert marked(dataset.unsplit) == [("Oslo", "book"), ("Ulm", "travel/book")]
    assert [note.topic for note in dataset.notes] == ["tasks left out", "annotations left out"] * 2
