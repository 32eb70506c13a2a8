import json
from datetime import datetime

import pytest

import soda
from soda.data.example import ExpectedValue
from tests.commands import run_soda

NOW = "2026-03-11T14:20:05"


def row(text, name, said, resolved, **more):
    start = text.index(said)
    return {
        "text": text,
        "slots": [{"name": name, "start": start, "end": start + len(said), "resolved": resolved}],
        **more,
    }


ROWS = [
    row("set a timer for ten minutes", "duration", "ten minutes", {"kind": "duration", "value": 600, "unit": None}),
    row("set a timer for ten minutes", "duration", "for ten minutes", 600.0),  # another span, and the same value
    row("set a timer for five minutes", "duration", "five minutes", 5),
    row("set a timer for five minutes", "duration", "five minutes", {"value": 300, "unit": "second"}),
    row("set a timer for a while", "duration", "a while", 60),
    row("will it rain tomorrow", "date", "tomorrow", "2026-03-12", now=NOW),
    row("will it rain tomorrow", "date", "tomorrow", "2031-01-01", now="2030-12-31T23:00:00"),
    row("will it rain tomorrow", "date", "tomorrow", "2026-03-12"),
]


def test_values_are_right_wrong_or_missing():
    scores = soda.evaluate("sample", ROWS)
    assert scores.to_dict()["values"] == {
        "date": {"expected": 2, "right": 2, "wrong": 0, "missing": 0},
        "duration": {"expected": 5, "right": 2, "wrong": 2, "missing": 1},
    }
    assert (scores.value_accuracy, scores.wrong_values) == (4 / 7, 2 / 7)
    assert [(note.topic, str(note.origin)) for note in scores.notes] == [("dates not scored", "data[7]")]


def test_examples_in_memory_carry_values_too():
    span = soda.Span("date", 13, 21, resolved=ExpectedValue("2026-03-12"))
    example = soda.Example("will it rain tomorrow", slots=(span,), now=datetime.fromisoformat(NOW))
    assert soda.evaluate("sample", [example]).value_accuracy == 1


def test_data_without_values_has_no_such_figures():
    scores = soda.evaluate("sample", [row("set a timer for ten minutes", "duration", "ten minutes", None)])
    assert (scores.value_accuracy, scores.wrong_values, scores.values) == (None, None, {})


def test_values_survive_conversion_and_reach_the_table_the_report_and_the_gate(tmp_path):
    data, copy, report = tmp_path / "a.jsonl", tmp_path / "b.jsonl", tmp_path / "report.html"
    data.write_text("".join(json.dumps(each) + "\n" for each in ROWS))
    run_soda("data", "convert", data, "-o", copy)
    printed = run_soda("eval", "sample", copy, "--report", report, "--fail-under", "value_accuracy=0.5").stdout
    assert ["value_accuracy", "57.14%"] in [line.split() for line in printed.splitlines()]
    assert "expected <bdi>300 second</bdi>, found <bdi>300</bdi>" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("resolved", "now", "field"),
    [([1], NOW, "resolved"), (True, NOW, "resolved"), ({"unit": "EUR"}, NOW, "resolved"), (1, "yesterday", "now")],
)
def test_a_malformed_value_or_moment_is_named(resolved, now, field):
    with pytest.raises(soda.DataError, match=f'Write "{field}"'):
        soda.evaluate("sample", [row("wait a while", "duration", "a while", resolved, now=now)])
