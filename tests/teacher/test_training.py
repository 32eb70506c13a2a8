import json
import os
import shutil
import socket
import time
from contextlib import ExitStack, contextmanager
from random import Random
from subprocess import PIPE, Popen

import numpy as np
import pytest
from click.testing import CliRunner

import soda
from soda.cli.main import main
from soda.data.reading import read_dataset
from soda.data.tags import Labels
from soda.teacher.encoder import Encoder
from soda.teacher.sentences import TeacherSentences
from soda.teacher.settings import TeacherSettings
from soda.training.folder import claim
from tests.commands import SODA, run_soda
from tests.teacher.tiny import row, train_arguments, write_encoder


def train_here(*arguments):
    """In this process, which has imported TensorFlow already."""
    return CliRunner().invoke(main, train_arguments(*arguments), catch_exceptions=False)


def refusal(*arguments):
    result = train_here(*arguments)
    assert result.exit_code == 1
    return result.stderr


@contextmanager
def started(arguments, **variables):
    with Popen([*SODA, *arguments], stdout=PIPE, stderr=PIPE, text=True, env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_killed_run_keeps_the_earlier_teacher_and_resumes_to_the_same_weights(encoder, flights, teacher, tmp_path):
    folder = shutil.copytree(teacher, tmp_path / "teacher")
    with started(train_arguments(encoder, flights, folder)) as process:
        while not (folder / "teacher-checkpoint.npz").exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.01)
    assert soda.load(folder).parse("play jazz").intent == "play"
    assert "began with other data, settings" in refusal(encoder, flights, folder, "--resume", "--seed=1")
    (folder / "teacher.npz").unlink()
    assert "resuming in epoch" in run_soda(*train_arguments(encoder, flights, folder, "--resume")).stderr
    assert soda.load(folder).fingerprint == soda.load(teacher).fingerprint  # which covers every weight
    assert [path.name for path in folder.glob("[!.]*")] == ["teacher.npz"]


def tag_scores(folder, text):
    return np.frombuffer(next(soda.load(folder)._backend.scores([text]))[0], np.float32)


def test_two_workers_learn_what_one_does(encoder, flights, tmp_path):
    # Each worker draws its own dropout. Batches of three cannot be halved.
    settings = "--set=dropout=0", "--set=batch_size=3", "--epochs=2"
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        cluster = {"worker": [f"127.0.0.1:{each.getsockname()[1]}" for each in (first, second)]}
    with ExitStack() as stack:
        workers = []
        for index in range(2):
            config = json.dumps({"cluster": cluster, "task": {"type": "worker", "index": index}})
            arguments = train_arguments(encoder, flights, tmp_path / str(index), *settings)
            workers.append(stack.enter_context(started(arguments, TF_CONFIG=config)))
        assert train_here(encoder, flights, tmp_path / "alone", *settings).exit_code == 0
        for worker in workers:
            errors = worker.communicate(timeout=300)[1]
            assert worker.returncode == 0, errors
            assert "using 2 workers" in errors
    assert not (tmp_path / "1").exists()
    together, alone = (tag_scores(tmp_path / name, "fly to lyon") for name in ("0", "alone"))
    assert np.ptp(alone) > 1  # far from the start, where all scores are near 0
    np.testing.assert_allclose(together, alone, atol=2e-3)


def test_slots_alone_can_be_learned_without_a_crf_in_bfloat16(encoder, flights, tmp_path):
    settings = "--set=intents=false", "--set=crf=false", "--set=bfloat16=true", "--slot-type=origin=number"
    assert train_here(encoder, flights, tmp_path, *settings).exit_code == 0
    parser = soda.load(tmp_path)
    parse = parser.parse("play jazz")
    assert (parse.intent, parse.rejected, [slot.text for slot in parse.slots]) == (None, False, ["jazz"])
    assert {slot.name: slot.kind for slot in parser.slots} == {"city": None, "genre": None, "origin": "number"}


def test_intents_alone_can_be_learned_and_calibrated(encoder, flights, tmp_path):
    rows = [json.dumps(json.loads(line) | {"slots": []}) + "\n" for line in flights.read_text().splitlines()]
    (tmp_path / "intents.jsonl").write_text("".join(rows))
    (tmp_path / "more.jsonl").write_text("".join(json.dumps(row("play", f"play me {n}")) + "\n" for n in range(100)))
    result = train_here(encoder, tmp_path / "intents.jsonl", tmp_path / "out", "--valid", str(tmp_path / "more.jsonl"))
    assert "On held-out sentences: intent_accuracy" in result.stdout
    parser = soda.load(tmp_path / "out")
    assert parser.parse("weather in Oslo").intent == "weather"
    assert parser.threshold not in (0, 0.5)


def test_a_rare_intent_comes_more_often(encoder, tmp_path):
    rows = [row("play", f"play {number}") for number in range(400)] + [row("fly", "fly")]
    (tmp_path / "data.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows))
    dataset = read_dataset([tmp_path / "data.jsonl"])
    examples = dataset.examples("train")
    wordpieces, settings = Encoder(str(encoder)).wordpieces, TeacherSettings(unrelated=0)
    sentences = TeacherSentences(examples, dataset, Labels.of(examples, {}), wordpieces, settings).epoch(Random(0))
    assert np.bincount([each.tagged.intent for each in sentences]).tolist() == [4, 400]


def test_a_training_sentence_that_is_too_long_is_named(encoder, tmp_path):
    rows = [row("play", "play jazz"), row("fly", "fly to oslo " * 20)]
    (tmp_path / "long.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows))
    assert "long.jsonl:2: The sentence 'fly to oslo" in refusal(encoder, tmp_path / "long.jsonl", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_folder_that_is_in_use_or_holds_something_else_is_refused(encoder, flights, tmp_path):
    with claim(tmp_path):
        assert "Another run is writing here" in refusal(encoder, flights, tmp_path)
    (tmp_path / "trained.npz").write_text("a device model")
    assert "holds something else" in refusal(encoder, flights, tmp_path)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("crff=false", "Did you mean crf?"),
        ("crf=maybe", "true or false"),
        ("batch_size", "a whole number"),
        ("dropout=nan", "must lie between 0 and 0.9"),
    ],
)
def test_a_wrong_setting_is_explained(encoder, flights, tmp_path, setting, advice):
    assert advice in refusal(encoder, flights, tmp_path, "--set", setting)


@pytest.mark.parametrize(
    ("config", "missing", "cause"),
    [
        ({"model_type": "roberta"}, None, "its model_type is 'roberta'"),
        ({"hidden_act": "relu"}, None, "its hidden_act is 'relu'"),
        ({"vocab_size": 10}, None, "more wordpieces than its network"),
        ({"num_hidden_layers": 3}, None, "its weights do not load"),
        ({}, "config.json", "it has no config.json"),
        ({}, "vocab.txt", "it has no tokenizer.json"),
        ({}, "model.safetensors", "weights in a pickle are not loaded"),
    ],
)
def test_an_unusable_encoder_is_explained(flights, tmp_path, config, missing, cause):
    encoder = write_encoder(tmp_path / "encoder", **config)
    if missing:
        (encoder / missing).unlink()
    assert cause in refusal(encoder, flights, tmp_path / "out")


def test_an_encoder_that_cannot_be_fetched_is_explained(flights, tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    errors = run_soda(*train_arguments("no/such", flights, tmp_path), fails=True, env=offline).stderr
    assert "'no/such' is not a folder, and the Hugging Face Hub did not give it" in errors


@pytest.mark.parametrize(
    "config", ["{", "[]", '{"cluster": {"worker": []}}', '{"cluster": {"ps": []}, "task": {"type": "ps", "index": 0}}']
)
def test_a_wrong_tf_config_is_explained(encoder, flights, tmp_path, monkeypatch, config):
    monkeypatch.setenv("TF_CONFIG", config)
    assert "TF_CONFIG cannot be used" in refusal(encoder, flights, tmp_path)
