import json
import os
import socket

import pytest

from tests.commands import run_soda
from tests.teacher.tiny import row
from tools.browser import opened

FIGURES = ("intent_accuracy", "slot_f1", "frame_accuracy", "rejected", "size_bytes")


def compared(*arguments, **options):
    return json.loads(run_soda("compare", *arguments, "--json", **options).stdout)


def test_a_served_model_scores_as_its_folder_does_and_as_eval_says(url, teacher, flights):
    result = compared(teacher, f"{url}?model=teacher", "--data", flights)
    local, remote = result["models"]
    assert [local[name] for name in FIGURES] == [remote[name] for name in FIGURES]
    assert local["slot_f1"] == json.loads(run_soda("eval", teacher, flights, "--json").stdout)["slot_f1"]
    assert 0 < local["p50_us"] <= local["p95_us"]
    assert result["disagreements"] == []


def test_an_address_stands_for_all_its_models_and_the_curve_runs_from_one_to_the_other(url, flights):
    result = compared(url, "--data", flights)
    assert [model["model"].split(" at ")[0] for model in result["models"]] == ["sample", "teacher"]
    assert len(result["disagreements"]) == result["sentences"] == 39
    (cascade,) = result["cascades"]
    accuracies = {model["model"]: model["frame_accuracy"] for model in result["models"]}
    ends = [(point["sent"], point["accuracy"]) for point in (cascade["points"][0], cascade["points"][-1])]
    assert ends == [(0, accuracies[cascade["device"]]), (1, accuracies[cascade["server"]])]


def test_the_table_and_the_report_keep_a_sentence_as_text(teacher, tmp_path):
    hostile = "play <img src=x onerror=alert(1)>\x1b[2J"
    (tmp_path / "data.jsonl").write_text(json.dumps(row("play", hostile + " {genre}", genre="jazz")))
    report = tmp_path / "report.html"
    printed = run_soda("compare", "sample", teacher, "--data", tmp_path / "data.jsonl", "--report", report).stdout
    assert "They disagree on 1 of 1 sentences\nplay <img src=x onerror=alert(1)>\\x1b[2J jazz\n" in printed
    with opened(report.as_uri()) as page:
        assert page.locator("#models tbody th").all_inner_texts() == ["sample", str(teacher)]
        assert page.locator("#sentences .sentence").all_text_contents() == [hostile + " jazz"] * 3
        assert len(page.get_attribute("svg polyline", "points").split()) == 2


def test_a_sentence_that_one_model_refuses_is_named(url, teacher, tmp_path):
    (tmp_path / "long.jsonl").write_text("".join(json.dumps(row("fly", "to " * count)) + "\n" for count in (1, 60)))
    for model in (teacher, url):
        errors = run_soda("compare", model, "--data", tmp_path / "long.jsonl", fails=True).stderr
        assert "long.jsonl:2: " in errors
        assert "60 wordpieces" in errors


def test_the_token_is_sent(guarded_url, flights):
    assert "Set SODA_TOKEN" in run_soda("compare", guarded_url, "--data", flights, fails=True).stderr
    assert compared(guarded_url, "--data", flights, env=os.environ | {"SODA_TOKEN": "sesame"})["sentences"] == 39


@pytest.mark.parametrize(("ending", "cause"), [("?model=b", "It has: sample, teacher"), ("/b", "Check the address")])
def test_a_wrong_address_is_explained(url, flights, ending, cause):
    assert cause in run_soda("compare", url + ending, "--data", flights, fails=True).stderr


def test_a_server_that_is_down_is_explained(flights):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        errors = run_soda(
            "compare", f"http://127.0.0.1:{silent.getsockname()[1]}", "--data", flights, fails=True
        ).stderr
    assert "Is 'soda serve' running there?" in errors
