"""No output of any command loses anything, and nothing is written that was not asked for."""

import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import soda
from soda.cli.main import main
from soda.files import all_or_none, write_atomically
from tests.commands import ENVIRONMENT, SODA, run_soda

DATA = '{"text": "lights off", "intent": "turn_off"}\n'
FILE_OUTPUTS = {
    "eval": ("eval a.soda data.jsonl --report", ".html", b"<!doctype html>"),
    "compare": ("compare a.soda --data data.jsonl --report", ".html", b"<!doctype html>"),
    "convert": ("data convert data.jsonl -o", ".yml", b"version"),
}
each_file_output = pytest.mark.parametrize(("command", "suffix", "start"), FILE_OUTPUTS.values(), ids=FILE_OUTPUTS)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.soda", "b.soda"):
        shutil.copy(soda.loading.SAMPLE, name)
    for name in ("data.jsonl", "other.jsonl"):
        Path(name).write_text(DATA)


def run(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal_of(command):
    before, done = contents(), run(command)
    assert (done.exit_code, contents()) == (1, before), done.output
    return done.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("eval a.soda data.jsonl --report data.jsonl", "also an input"),
        ("eval a.soda data.jsonl --report ./a.soda", "also an input"),
        ("eval a.soda data.jsonl --report other.jsonl", "not a report"),
        ("eval a.soda data.jsonl --report nowhere/report.html", "no folder nowhere"),
        ("compare --data data.jsonl --report a.soda b.soda", "not a report"),
        ("data convert data.jsonl -o data.jsonl", "also an input"),
        ("data convert . -o other.jsonl", "also an input"),
    ],
)
def test_no_output_replaces_an_input_a_model_or_data(command, cause):
    assert cause in refusal_of(command)


@each_file_output
@pytest.mark.parametrize("target", ["data.jsonl", "b.soda"])
def test_nor_does_it_through_a_link(command, suffix, start, target):
    Path(f"out{suffix}").symlink_to(target)
    assert "would be lost" in refusal_of(f"{command} out{suffix}")


def test_a_report_of_any_name_replaces_an_empty_file_or_an_earlier_report():
    Path("result").touch()
    assert run("eval a.soda data.jsonl --report result").exit_code == 0
    assert run("compare b.soda --data data.jsonl --report result").exit_code == 0
    assert "b.soda" in Path("result").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", ["teacher", "link"])
def test_a_student_does_not_replace_its_teacher(trained, output):
    Path("teacher").mkdir()
    shutil.copy(trained / "trained.npz", "teacher")
    Path("link").symlink_to("teacher")
    assert "also an input" in refusal_of(f"train sample --teacher teacher/ -o {output}")


@pytest.mark.parametrize(
    ("flag", "name", "content"),
    [
        ("--saved-model", "saved_model/saved_model.pb", b"\x08\x01 another graph"),
        ("--saved-model", "saved_model/notes.txt", b"mine"),
        ("--saved-model", "saved_model", b"mine"),
        ("--tflite", "model.tflite", b"\x1c\0\0\0TFL3 another graph"),
        ("--onnx", "model.onnx", b"\x08\x07\x12\x07pytorch"),
    ],
)
def test_an_export_does_not_replace_someone_elses_model(trained, flag, name, content):
    Path("app", name).parent.mkdir(parents=True)
    Path("app", name).write_bytes(content)
    assert "would be lost" in refusal_of(f"export {trained} --native {flag} -o app")


@each_file_output
def test_a_link_is_followed_and_the_mode_is_kept(command, suffix, start):
    private, link = Path(f"private{suffix}"), Path(f"link{suffix}")
    private.write_text("earlier")
    private.chmod(0o640)
    link.symlink_to(private)
    assert run(f"{command} {link}").exit_code == 0
    assert (link.is_symlink(), stat.S_IMODE(private.stat().st_mode)) == (True, 0o640)
    assert private.read_bytes().startswith(start)


@each_file_output
def test_a_pipe_is_written_to_and_stays_a_pipe(command, suffix, start):
    os.mkfifo(f"pipe{suffix}")
    with os.fdopen(os.open(f"pipe{suffix}", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert run(f"{command} pipe{suffix}").exit_code == 0
        assert reader.read().startswith(start)
    assert Path(f"pipe{suffix}").is_fifo()


def test_a_report_to_standard_output_joins_what_is_there():
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        command = [*SODA, "eval", "a.soda", "data.jsonl", "--json", "--report", "/dev/stdout"]
        subprocess.run(command, stdout=log, env=ENVIRONMENT, check=True)
    written = Path("log").read_text(encoding="utf-8")
    assert written.startswith("earlier\n<!doctype html>")
    assert '</html>{"sentences": 1' in written


def test_the_draft_of_a_private_file_is_private_too():
    Path("data.jsonl").chmod(0o600)
    with all_or_none() as drafts, drafts.file(Path("data.jsonl")) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600


def test_a_name_as_long_as_a_disk_takes_is_written():
    write_atomically(Path("é" * 127), b"whole")
    assert Path("é" * 127).read_bytes() == b"whole"


def test_onnx_runtime_leaves_nothing_in_the_home_folder(exports, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    variables = {name: value for name, value in ENVIRONMENT.items() if not name.startswith(("ORT_", "XDG_"))}
    variables = {name: value for name, value in variables.items() if name != "CI"} | {"HOME": str(home)}
    assert "turn_off" in run_soda("parse", exports["onnx"], "turn off the lights", env=variables).stdout
    assert list(home.iterdir()) == []
