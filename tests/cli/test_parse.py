import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import soda
from tests.commands import ENVIRONMENT, SODA, run_soda


def test_the_sample_works_straight_after_installing_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-m", "soda", "parse", "sample", "turn off the kitchen lights"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "turn_off" in done.stdout
    assert "room = kitchen" in done.stdout
    assert "click" in done.stderr
    assert "tensorflow" not in done.stderr
    assert "numpy" not in done.stderr


def test_each_line_of_standard_input_gives_a_line_of_json():
    lines = run_soda("parse", "sample", "--json", input="\ufeffcall Zoë\r\n\r\nstop the music").stdout.splitlines()
    expected = soda.load("sample").parse_many(["call Zoë", "", "stop the music"])
    assert list(map(json.loads, lines)) == [parse.to_dict() for parse in expected]


def test_prefer_picks_the_last_such_day():
    options = "--json", "--now", "2026-03-11T14:20:05", "--prefer", "past"
    parse = json.loads(run_soda("parse", "sample", "what's the weather on Monday", *options).stdout)
    assert parse["slots"][0]["resolved"]["value"] == "2026-03-09"


def test_a_line_past_the_limit_is_named_and_the_others_are_parsed():
    done = run_soda("parse", "sample", "--json", input="stop\n" + "a " * 2000 + "\nstop\n", fails=True)
    assert len(done.stdout.splitlines()) == 2
    assert "line 2: The sentence is over the limit" in done.stderr


def test_slots_are_coloured_on_a_terminal_only_and_text_cannot_steer_it():
    reader, terminal = pty.openpty()
    subprocess.run([*SODA, "parse", "sample", "call Anna \x1b[2J"], stdout=terminal, check=True)
    shown = os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
    assert b"\x1b[4mAnna" in shown
    assert b"\x1b[2J" not in shown
    assert "\x1b" not in run_soda("parse", "sample", "call Anna").stdout


def test_a_closed_pipe_ends_quietly():
    pipeline = f"yes call Anna | {' '.join(SODA)} parse sample | head -1"
    done = subprocess.run(pipeline, shell=True, capture_output=True, text=True, env=ENVIRONMENT)
    assert (done.stdout, done.stderr) == ("call Anna\n", "")


def test_inspect_shows_the_same_model_in_every_export(exports):
    found = {suffix: json.loads(run_soda("inspect", file, "--json").stdout) for suffix, file in exports.items()}
    assert len({each["fingerprint"] for each in found.values()}) == 1
    for suffix, each in found.items():
        assert (each["format"], each["intent_slots"]["call"]) == (suffix, ["contact"])
        assert sum(each["parts"].values()) == each["size_bytes"] == exports[suffix].stat().st_size
    assert "set_alarm: date, time" in run_soda("inspect", exports["soda"]).stdout


def test_output_in_a_code_page_spells_out_the_characters_that_it_lacks():
    done = run_soda("parse", "sample", "call 李", env=ENVIRONMENT | {"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.startswith("call \\u674e")


def test_a_long_line_is_skipped_and_one_without_an_end_is_not_waited_for():
    done = run_soda("parse", "sample", "--json", input="a" * 200_000 + "\nstop\n" + "b" * 200_000, fails=True)
    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == ["stop"]
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == ["line 1", "line 3"]
    with Path("/dev/zero").open("rb") as endless:
        errors = run_soda("parse", "sample", stdin=endless, fails=True, timeout=60).stderr
    assert "line 1: The sentence is over the limit" in errors
    assert "the rest is not read" in errors
