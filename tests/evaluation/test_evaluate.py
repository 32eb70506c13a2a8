import json

import pytest

import soda
from soda.data.reading import read_dataset
from tests.commands import run_soda

CALL = soda.Example("call Anna", "call", (soda.Span("contact", 5, 9),))


def test_paths_parsers_and_examples_give_what_the_command_prints(capfd):
    printed = json.loads(run_soda("eval", "sample", "sample", "--json").stdout)
    examples = read_dataset(["sample"]).examples("test")
    for model, data in [("sample", "sample"), (soda.loading.SAMPLE, ["sample"]), (soda.load("sample"), iter(examples))]:
        scores = soda.evaluate(model, data)
        assert scores.to_dict() == printed
        assert [outcome.example for outcome in scores.outcomes] == examples
    assert capfd.readouterr() == ("", "")


def test_the_table_tells_real_commands_from_unrelated_sentences(tmp_path):
    rows = [("call Anna", "call"), ("call Bo", "turn_on"), ("what is for lunch", "call"), ("asdf qwer", "oos")]
    data = tmp_path / "data.jsonl"
    data.write_text("".join(json.dumps({"text": text, "intent": intent}) + "\n" for text, intent in rows))
    done = run_soda("eval", "sample", data, "--fail-under=acted_rightly=0.5", fails=True)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert {"intent_accuracy 50.00%", "related_intent_accuracy 33.33%"} <= set(lines)
    assert lines[-2:] == [
        "Real commands 3 1 (33.3%) 1 (33.3%) 1 (33.3%)",
        "Unrelated sentences 1 0 (0.0%) 0 (0.0%) 1 (100.0%)",
    ]
    assert "acted_rightly is 0.333333, under 0.5" in done.stderr


def test_dicts_are_examples_too_and_what_is_left_out_is_noted(tmp_path):
    as_dict = {"text": "call Anna", "intent": "call", "slots": [{"name": "contact", "start": 5, "end": 9}]}
    scores = soda.evaluate("sample", [CALL, as_dict, soda.Example(" ", "call")], report=tmp_path / "report.html")
    assert (scores.commands.acted_rightly, scores.slot_f1) == (2, 1)
    assert list(map(str, scores.notes)) == ["data[2]: There is no text."]
    assert "sample on the given sentences" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "no sentences"),
        (None, "not NoneType"),
        ({"text": "hi"}, "not dict"),
        ("nowhere.jsonl", "no such file"),
        ([CALL, "call Bo"], r"data\[1\]: .* type str"),
        ([("call Bo", "call")], r"data\[0\]: .* type tuple"),
        ([{"intent": "call"}], r"data\[0\]: .*text"),
        ([soda.Example("hi", "call", (soda.Span("contact", 0, 9),))], "not within the text"),
        ([soda.Example("hi", "call", (("contact", 0, 2),))], r"data\[0\]"),
        ([CALL, soda.Example("a " * 2000, "call")], r"data\[1\]: .*limit"),
    ],
)
def test_bad_data_raises_our_error_with_its_place(data, cause):
    with pytest.raises(soda.DataError, match=cause):
        soda.evaluate("sample", data)


def test_a_wrong_split_or_model_raises_our_error():
    with pytest.raises(soda.SettingError, match="no split 'dev'"):
        soda.evaluate("sample", "sample", split="dev")
    with pytest.raises(soda.ModelError, match="no such model"):
        soda.evaluate("nowhere.soda", "sample")
