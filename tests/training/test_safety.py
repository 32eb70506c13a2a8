"""Bad input, kills, full disks and rival runs lose nothing."""

import resource
import shutil
import signal
import subprocess
import time

import pytest

import soda
from soda.data.reading import SAMPLE
from tests.commands import ENVIRONMENT, SODA, run_soda

BRIEF = ["--preset=tiny", "--epochs=6"]


@pytest.fixture
def earlier(trained, tmp_path):
    """A folder that holds a model, which must be the same afterwards."""
    folder = tmp_path / "model"
    folder.mkdir()
    shutil.copy(trained / "trained.npz", folder)
    yield folder
    assert (folder / "trained.npz").read_bytes() == (trained / "trained.npz").read_bytes()


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background inherits an order to ignore it


def started(folder, *arguments):
    """A training run that has saved its first checkpoint."""
    command = [*SODA, "train", *arguments, "-o", folder]
    process = subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c)
    while not (folder / "checkpoint.npz").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return process


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["nothing.jsonl"], "nothing.jsonl: There is no such file"),
        ({"empty.jsonl": ""}, ["empty.jsonl"], "empty.jsonl: The file is empty"),
        ({"seq.in": "a b\nc d\n", "seq.out": "O O\nO\n", "label": "x\ny\n"}, ["data"], "seq.out:2"),
        ({}, ["sample", "--set=dropuot=0"], "Did you mean dropout"),
        ({}, ["sample", "--slot-type=rom=number"], "Did you mean room"),
        ({"more.txt": "hello"}, ["sample", "--unlabeled=data/more.txt"], "needs a --teacher"),
        ({"more.txt": "hi\n" + "a " * 2000}, ["sample", "--teacher=model", "--unlabeled=data/more.txt"], "more.txt:2"),
        ({}, ["sample", "--teacher=sample"], "cannot teach"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_earlier_model(earlier, files, arguments, message):
    (earlier.parent / "data").mkdir()
    for name, content in files.items():
        (earlier.parent / "data" / name).write_text(content)
    arguments = [f"data/{each}" if each in files else each for each in arguments]
    assert message in run_soda("train", *arguments, cwd=earlier.parent, fails=True).stderr


def test_a_folder_that_holds_something_else_is_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "thesis.txt" in run_soda("train", "sample", "-o", tmp_path, fails=True).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_killed_run_resumes_to_the_bytes_of_an_unbroken_one_whatever_the_order_of_files(tmp_path):
    files = [SAMPLE / "train.jsonl", SAMPLE / "slots.yml"]
    run_soda("train", *files, *BRIEF, "-o", tmp_path / "unbroken")
    with started(tmp_path / "broken", *reversed(files), *BRIEF) as process:
        process.kill()
    assert "--resume" in run_soda("parse", tmp_path / "broken", "hello", fails=True).stderr
    refusal = run_soda("train", *files, *BRIEF, "--seed=1", "--resume", "-o", tmp_path / "broken", fails=True)
    assert "another seed" in refusal.stderr
    assert "Calibrating" not in run_soda("train", *files, *BRIEF, "--resume", "-o", tmp_path / "broken").stderr
    for name in ("unbroken", "broken"):
        run_soda("export", tmp_path / name, "--native")
    assert (tmp_path / "broken/model.soda").read_bytes() == (tmp_path / "unbroken/model.soda").read_bytes()


def test_a_second_run_is_kept_out_and_ctrl_c_ends_the_first_quietly(earlier):
    with started(earlier, "sample", "--preset=tiny", "--epochs=5000", "--set=patience=5000") as process:
        try:
            assert "Another run" in run_soda("train", "sample", "-o", earlier, fails=True).stderr
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stderr.read().split() == ["Aborted!"]


@pytest.mark.parametrize("command", [["train", "sample", "--preset=tiny", "--epochs=1", "-o"], ["export", "--native"]])
def test_a_full_disk_is_named_and_keeps_the_earlier_files(earlier, command):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    shutil.copy(soda.loading.SAMPLE, earlier / "model.soda")
    assert "too large" in run_soda(*command, earlier, fails=True, preexec_fn=little_room).stderr
    assert (earlier / "model.soda").read_bytes() == soda.loading.SAMPLE.read_bytes()
    assert {path.name for path in earlier.iterdir()} <= {"model.soda", "trained.npz", ".lock"}
