import itertools
import json
import random
import re
import zipfile

import pytest

from soda.data.checking import check
from soda.data.reading import read_dataset
from soda.errors import DataError
from tests.data.files import FLIGHT, FORMATS, lines, marked, noted

SAVED = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "no last line end": str.rstrip,
}


def row(text, intent="a"):
    return lines({"text": text, "intent": intent})


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sentences_however_it_was_saved(read, name, saved):
    assert marked(read({name: SAVED[saved](FORMATS[name])}).unsplit) == FLIGHT


def test_the_order_of_files_does_not_matter_and_none_is_read_twice(read, tmp_path):
    whole = read(FORMATS)
    paths = [tmp_path, *(tmp_path / name for name in FORMATS)]
    random.Random(0).shuffle(paths)
    assert read_dataset(paths) == whole
    assert marked(whole.unsplit) == FLIGHT * len(FORMATS)


def test_a_zip_is_read_like_a_folder(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("export/rasa.yml", FORMATS["rasa.yml"])
        archive.writestr("__MACOSX/export/._rasa.yml", b"\0\5")
    assert marked(read_dataset([tmp_path / "export.zip"]).unsplit) == FLIGHT


@pytest.mark.parametrize(
    "names",
    [
        ("train.jsonl", "dev.jsonl", "test.jsonl"),
        ("en.train.jsonl", "en_val.jsonl", "test-en.jsonl"),
        ("train/a.jsonl", "validation/a.jsonl", "test/a.jsonl"),
    ],
)
def test_names_tell_the_split(read, names):
    dataset = read({name: row(text) for name, text in zip(names, "xyz", strict=True)})
    assert {split: examples[0].text for split, examples in dataset.splits.items()} == {
        "train": "x",
        "valid": "y",
        "test": "z",
    }
    assert not dataset.notes


def test_one_split_alone_serves_any_command(read):
    assert read({"dev.jsonl": row("x")}).examples("test")[0].text == "x"


def test_a_split_guessed_from_part_of_a_name_is_said(read):
    dataset = read({"greet.jsonl": row("hi"), "speed_test.jsonl": row("how fast")})
    assert [example.text for example in dataset.examples("train")] == ["hi"]
    assert noted(dataset) == [("splits told from a name", None)]


def test_a_missing_split_names_those_that_there_are(read):
    with pytest.raises(DataError, match=r"It has: train, valid\. Pick one with --split"):
        read({"train.jsonl": row("x"), "dev.jsonl": row("y")}).examples("test")


def test_the_values_of_test_sentences_do_not_become_synonyms(read):
    def valued(text):
        return lines({"text": text, "slots": [{"name": "room", "start": 0, "end": 3, "value": "study"}]})

    assert read({"train.jsonl": valued("den"), "test.jsonl": valued("lab")}).synonyms == {"room": {"den": "study"}}


def test_labels_that_look_the_same_are_one_and_those_that_nearly_do_are_reported(read):
    dataset = read({"a.jsonl": row("w", "café") + row("x", " cafe\u0301 ") + row("y", "Café") + row("z", "ｃafé.")})
    assert [example.intent for example in dataset.unsplit] == ["café", "café", "Café", "ｃafé."]
    assert noted(dataset) == [("labels spelled two ways", 3), ("labels spelled two ways", 4)]


def test_marks_in_json_lines_are_reported(read):
    assert noted(read({"a.jsonl": row("hi") + row("to [Rome](city)")})) == [("marks read as plain text", 2)]


def test_synonyms_that_differ_only_in_what_a_model_ignores_are_reported(read):
    dataset = read({"a.csv": "text,intent\n[bàn](x:table),a\n[Bán](x:sell),a\n[ban](x:table),a\n[bán](y:sell),a\n"})
    assert noted(dataset) == [("synonyms that a model cannot tell apart", 3)]


def test_a_listed_value_that_no_sentence_could_hold_is_left_out_and_named(read):
    examples = {"a.csv": "text,intent\nto [Rome](city),go\n"}
    dataset = read(examples | {"b.yml": f"nlu:\n- lookup: city\n  examples: |\n    - Bern\n    - {'Oslo, ' * 600}\n"})
    assert dataset.values == {"city": ["Bern"]}
    assert noted(dataset) == [("listed values left out", 2)]


def test_files_that_are_not_read_are_named(read):
    dataset = read(
        {
            "a.jsonl": row("x"),
            "b.xlsx": b"PK",
            "c.json": {"x": 1},
            "README.md": "# Data",
            "d.py": "x",
            "e.ini": "[a]".encode("utf-16"),
        }
    )
    assert [note.origin.file[-6:].strip("/") for note in dataset.notes] == ["b.xlsx", "c.json", "e.ini"]


@pytest.mark.parametrize(
    ("name", "content", "hint"),
    [
        ("watson.json", {"intents": [{"intent": "a", "examples": [{"text": "b"}]}], "dialog_nodes": []}, "Watson"),
        ("lex.yaml", "Resources:\n  Bot:\n    Type: AWS::Lex::Bot\n    Properties: {Name: !Ref Name}\n", "Amazon Lex"),
        ("water.chatito", "%[water]\n    water the @[plant]\n", "Convert it"),
        ("app.lu", "# Water\n- water the {plant=roses}\n", "as JSON"),
        ("qna.json", {"qnaList": [{"id": 0, "answer": "a", "questions": ["b"]}]}, ""),
        ("colours.json", {"warm": ["red"], "cold": ["blue"]}, ""),
        ("tox.ini", "[tox]\nenvlist =\n  py311\n  lint and more\nlevel: high\n", ""),
        ("grammar.jsgf", "[please] water the roses\n", ""),
    ],
)
def test_another_format_is_refused_as_unknown_with_those_that_are_read(read, name, content, hint):
    with pytest.raises(DataError, match=f"The format is unknown to SoDA.*{hint}.* SoDA reads JSON Lines, .*Rhino"):
        read({name: content})


def test_slots_that_cannot_be_used_as_written_are_reported_with_their_line(read):
    rows = [
        {"text": "from3May", "label": [[4, 8, "date"]]},
        {"text": "fromMay", "label": [[4, 7, "date"]]},
        {"text": "New York City", "label": [[0, 8, "state"], [0, 13, "city"]]},
        {"text": "short", "label": [[3, 30, "city"]]},
        {"text": "?!", "label": []},
    ]
    dataset = read({"a.jsonl": lines(*rows)})
    assert [text for text, _ in marked(dataset.unsplit)] == [
        "from[3May](date)",
        "from[May](date)",
        "[New York City](city)",
        "short",
        "?!",
    ]
    assert noted(dataset) == [
        ("slots that miss token edges", 2),
        ("overlapping slots left out", 3),
        ("slots outside the text left out", 4),
        ("sentences without words", 5),
    ]
    assert "date 'May' (4-7)" in dataset.notes[0].message
    assert "['fromMay']" in dataset.notes[0].message


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", row("x") + '{"text": "y",}\n', "a.jsonl:2: This is not valid JSON"),
        ("a.jsonl", row("x") + '{"txt": "y"}\n', 'a.jsonl:2: The row has no "text"'),
        ("a.jsonl", '{"text": "x", "slots": [{"name": "a", "start": 0, "end": 9}]}', "a.jsonl:1: The slot 'a' at 0-9"),
        ("a.jsonl", '{"text": "x", "slots": [{"name": "a", "start": 0}]}', "'end' is missing"),
        ("a.jsonl", '{"text": "x", "intent": "a", "intent": "b"}', "'intent' stands twice"),
        ("a.jsonl", '{"text": "\\ud83d", "intent": "a"}', "surrogate"),
        ("a.jsonl", row("x", "a\nb"), "line break"),
        ("a.jsonl", row("x " * 1025), "a.jsonl:1: .*1,?024"),
        ("a.jsonl", row("x" * 17000), "a.jsonl:1: .*16 KiB"),
        ("a.jsonl", "\n", "empty"),
        ("a.csv", "text,intent\n", "no sentences"),
        ("a.csv", "text,intent\nx,a\ncafé,a".encode("cp1252"), "a.csv:3: This is not UTF-8"),
        ("a.csv", "text,intent\nx,a".encode("utf-16"), "Save the file as UTF-8"),
        ("a.yml", "nlu:\n- intent: a\n  examples:\n  - [x](y)\n", "a.yml:4: This is not valid YAML"),
        ("a.yml", "nlu:\n- intent: a\n  examples: |\n    - x\n  intent: b\n", "a.yml:5: The key 'intent' stands twice"),
        ("a.json", json.dumps({"rasa_nlu_data": {"common_examples": [{}]}}, indent=1), "a.json:4: 'text' is missing"),
        ("a.json", '[{"annotation_id": 1, "intent": "a"}]', "None of the fields"),
        ("a.xlsx", b"PK", "The workbook cannot be read"),
        ("a.zip", b"PK", "The zip cannot be read"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_file_and_line(read, name, content, message):
    with pytest.raises(DataError, match=message):
        read({name: content})


def test_the_benchmark_layout_needs_a_tag_for_each_word(read):
    files = {"seq.in": "a  b \nc d\n", "seq.out": "O B-x \nB-x I-x\n", "label": "p\nq\n"}
    assert marked(read(files).unsplit) == [("a [b](x)", "p"), ("[c d](x)", "q")]
    with pytest.raises(DataError, match=r"seq\.out:2: 1 tags for the 2 words"):
        read(files | {"seq.out": "O O\nO\n"})


DAMAGED = FORMATS | {
    "templates.yaml": (
        "intents: {On: {data: [{sentences: ['<turn> (on;[the] {room}) {n:level}'], slots: {a: b}}]}}\n"
        "lists: {room: {values: [hall, {in: 'den[s]', out: 1}]}, n: {range: {from: 1, to: 9, step: 2}}}\n"
        "expansion_rules: {turn: (turn|switch)}\nskip_words: [please]\n"
    ),
    "alexa.json": (
        '{"languageModel": {"intents": [{"name": "a", "slots": [{"name": "b", "type": "c"}], "samples": ["x {b}"]}],\n'
        '"types": [{"name": "c", "values": [{"name": {"value": "d", "synonyms": ["e"]}}]}]}}'
    ),
    "sentences.ini": (
        "[On]\nlamp = (lamp | desk light):l1{name!lower}\n\\[please] turn (on|off){state} <lamp> $rooms (1..9,2){n}\n"
    ),
    "rhino.yml": (
        "context:\n expressions: {a: ['[go, @m] (to) $r:r $pv.Percent:p']}\n slots: {r: [den]}\n macros: {m: [run]}"
    ),
    "patterns.json": (
        '{"culture": "en-us", "utterances": [], "patterns": [{"pattern": "(a|b) [c] {d:e}", "intent": "f"}],\n'
        '"closedLists": [{"name": "d", "subLists": [{"canonicalForm": "g", "list": ["h"]}]}],\n'
        '"composites": [{"name": "i", "children": ["d"]}], "prebuiltEntities": [{"name": "number"}]}'
    ),
    "clinc.json": '{"train": [["a", "b"]], "oos_test": [["c", "oos"]]}',
    "config.yml": "pipeline: [{name: DucklingEntityExtractor, dimensions: [time]}]\nentities: [a, {b: {roles: [c]}}]",
}
_PIECES = [
    *"[]{}()<>|;:,\"'\n\t -#*&!\\",
    "null",
    "[]",
    "{}",
    "true",
    "-1",
    "1e99",
    '""',
    "🙂",
    "\u2028",
    "\x1b",
    "\\ud800",
]


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_read_soundly_or_refused_with_a_message(read, name):
    rng = random.Random(name)
    pieces = re.findall(r'"[^"\n]*"|\w+|\W', DAMAGED[name])
    outcomes = set()
    for _ in range(250):
        damaged = list(pieces)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.choice((0, 1, 1, 1, 4))] = [rng.choice(rng.choice((_PIECES, pieces, [""])))]
        try:
            dataset = read({name: "".join(damaged)})
        except DataError as error:
            assert name in str(error)
            outcomes.add("refused")
            continue
        outcomes.add("read")
        check(dataset)
        for example in dataset.everything():
            assert all(0 <= span.start < span.end <= len(example.text) for span in example.slots)
            assert all(one.end <= other.start for one, other in itertools.pairwise(example.slots))
    assert outcomes == ({"refused"} if name == "config.yml" else {"read", "refused"})
