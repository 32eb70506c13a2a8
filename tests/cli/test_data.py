import json
import zipfile

import pytest
from click.testing import CliRunner

from soda.cli.main import main


def soda(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    train = [f"hello {n},greet" for n in "abcde"] + ["Hello A!,greet", "hello b,Greet", "to [Os](city)lo,go"]
    (tmp_path / "train.csv").write_text("\n".join(["text,intent", *train]))
    (tmp_path / "test.csv").write_text("text,intent\nhello c,greet\nbye,leave\n")
    return tmp_path


def test_check_counts_labels_and_finds_each_sort_of_mistake(folder):
    found = json.loads(soda("data", "check", folder, "--json").stdout)
    assert (found["sentences"], found["splits"]) == (10, {"train": 8, "test": 2})
    assert (found["intents"], found["slots"]) == ({"Greet": 1, "go": 1, "greet": 7, "leave": 1}, {"city": 1})
    assert {(each["topic"], each["file"].rsplit("/")[-1], each["line"]) for each in found["warnings"]} == {
        ("duplicates", "train.csv", 7),
        ("sentences with two labellings", "train.csv", 8),
        ("labels spelled two ways", "train.csv", 8),
        ("labels with too few examples", "train.csv", 8),
        ("labels with too few examples", "train.csv", 9),
        ("slots that miss token edges", "train.csv", 9),
        ("sentences in two splits", "test.csv", 2),
        ("labels that training lacks", "test.csv", 3),
    }


def test_check_prints_counts_to_standard_output_and_warnings_to_standard_error(folder):
    run = soda("data", "check", folder)
    assert run.exit_code == 0
    assert ["greet", "6", "1"] in [line.split() for line in run.stdout.splitlines()]
    assert "Warning: duplicates (1)" in run.stderr


def test_a_sentence_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a\x1b[2J.csv").write_text("text,intent\n" + "a\x1b[2J,b\x9b\n" * 2)
    run = CliRunner().invoke(main, ["data", "check", str(tmp_path)], color=True)
    assert "duplicates" in run.output
    assert "\x1b[2J" not in run.output
    assert "\x9b" not in run.output


def test_convert_writes_every_split_or_the_one_asked_for(folder, tmp_path_factory):
    output = tmp_path_factory.mktemp("out") / "a.jsonl"
    assert "splits not written" in soda("data", "convert", folder, "-o", output).stderr
    assert len(output.read_text().splitlines()) == 10
    soda("data", "convert", folder, "-o", output, "--split", "test")
    assert [json.loads(line)["text"] for line in output.read_text().splitlines()] == ["hello c", "bye"]


def test_convert_overwrites_nothing_when_it_fails(tmp_path):
    output = tmp_path / "a.yml"
    output.write_text(before := "nlu: [{intent: a, examples: [x]}, {regex: b}]")
    assert "also an input" in soda("data", "convert", output, "-o", output).stderr
    assert "also an input" in soda("data", "convert", tmp_path, "-o", output).stderr
    assert "no such file" in soda("data", "convert", tmp_path / "missing", "-o", output).stderr
    assert "Use .jsonl, .yml or .conll" in soda("data", "convert", output, "-o", tmp_path / "a.csv").stderr
    assert output.read_text() == before


def test_a_folder_that_the_sample_hides_is_pointed_out(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert "./sample" not in soda("parse", "sample", "stop").stderr
    (folder / "sample").mkdir()
    assert "./sample" in soda("parse", "sample", "stop").stderr


@pytest.mark.parametrize("command", [["train"], ["teacher", "train"]])
def test_training_names_a_missing_split_and_a_cure_that_it_has(folder, command):
    assert "no 'valid' split, only train and test. Give just" in soda(*command, folder, "--valid", folder).stderr
    (folder / "train.csv").rename(folder / "dev.csv")
    assert "no 'train' split, only valid and test. Give just" in soda(*command, folder).stderr


def test_training_says_when_it_will_not_use_the_validation_sentences(folder):
    # The folder is refused next, which spares the training.
    run = soda("train", folder / "train.csv", "--valid", folder / "test.csv", "-o", folder)
    assert "validation sentences (2) are too few" in run.stderr
    assert "too few" not in soda("train", folder / "train.csv", "-o", folder).stderr


def test_check_reads_and_shows_the_locale_that_is_asked_for(tmp_path):
    (tmp_path / "a.csv").write_text("text,intent,locale\nhi,greet,en-GB\nhallo,greet,de-DE\nmoin,greet,de-DE\n")
    found = json.loads(soda("data", "check", tmp_path, "--locale", "de", "--json").stdout)
    assert (found["sentences"], found["locale"]) == (2, "de-DE")
    assert "Locale: en-GB." in soda("data", "check", tmp_path, "--locale", "en").stdout


@pytest.mark.parametrize("rows", ["hi,safe\u202egnp", 'hi,"never closed'])
@pytest.mark.parametrize("packed", [True, False])
def test_names_and_labels_cannot_steer_the_terminal(tmp_path, rows, packed):
    name, text = "\x1b]0;title\x07\u202e.csv", f"text,intent\n{rows}\n"
    if packed:
        with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
            archive.writestr(name, text)
    else:
        (tmp_path / name).write_text(text, encoding="utf-8")
    output = soda("data", "check", tmp_path).output
    assert "\\x1b]0;title\\x07\\u202e.csv" in output
    assert not {"\x1b", "\x07", "\u202e"} & set(output)
