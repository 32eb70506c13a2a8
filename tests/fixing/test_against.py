"""`soda eval --against`: what was fixed, and what broke."""

import json

import pytest

import soda
from tests.commands import run_soda
from tests.fixing.sentences import said

SENTENCES = [
    said("call [Anna](contact)", "call"),
    said("call [Ben](contact)", "call"),
    said("call [Tom](contact)", "call"),
    said("call [Mum](contact)", "call"),
    said("call [Dad](contact)", "stop_music"),
]


def test_changes_are_counted_by_what_an_app_does():
    def knowing(*contacts):
        return soda.load("sample").with_values({"contact": contacts}, closed=["contact"])

    scores = soda.evaluate(knowing("Anna", "Tom", "Mum"), SENTENCES, against=knowing("Anna", "Ben"))
    assert [each.now.example.text for each in scores.against.fixed] == ["call Tom", "call Mum"]
    assert (scores.against.right_before, scores.against.right_now, scores.still_right) == (2, 3, 0.5)
    (broke,) = scores.to_dict()["against"]["broke"]
    assert (broke["text"], broke["before"]["slots"][0]["text"], broke["now"]["slots"]) == ("call Ben", "Ben", [])
    assert "still_right" not in soda.evaluate("sample", SENTENCES).to_dict()


def test_the_command_lists_them_and_gates_on_them(exports, tmp_path):
    command = ["eval", exports["soda"], "sample", "--against=sample"]
    found = json.loads(run_soda(*command, "--json", "--fail-under=still_right=0.5").stdout)
    broke = found["against"]["broke"][0]
    done = run_soda(*command, "--fail-under=still_right=1", "--report", tmp_path / "r.html", fails=True)
    assert f"{broke['text']}  {broke['file']}:{broke['line']}\n    before  " in done.stdout.partition("Broke (")[2]
    assert f"still_right is {found['still_right']:.6g}, under 1" in done.stderr
    assert f"{broke['file']}:{broke['line']}" in (tmp_path / "r.html").read_text().partition('id="broke"')[2]
    assert "--against" in run_soda("eval", "sample", "sample", "--fail-under=still_right=1", fails=True).stderr


def test_a_report_never_replaces_the_earlier_model(exports, tmp_path):
    earlier = tmp_path / "earlier.html"
    earlier.write_bytes(exports["soda"].read_bytes())
    with pytest.raises(soda.SettingError):
        soda.evaluate("sample", SENTENCES, against=earlier, report=earlier)
    assert earlier.read_bytes() == exports["soda"].read_bytes()
