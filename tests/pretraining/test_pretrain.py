"""`soda pretrain`, with a tiny teacher of random weights. What the shipped encoders know is tested with training."""

import gzip
import subprocess
import time
from itertools import product

import numpy as np
import pytest

import soda
from soda.pretraining.sentence_model import SentenceModel
from soda.runtime.description import describe
from soda.teacher.encoder import Encoder
from soda.training.encoder_file import Pretrained
from soda.training.start import choose_start
from tests.commands import ENVIRONMENT, SODA, run_soda
from tools.tiny_bert import CITIES, write_data, write_encoder

ARGUMENTS = ["pretrain", "corpus", "--teacher=teacher", "--locale=it_it", "--preset=small", "--set=lstm_units=16"]
ARGUMENTS += ["--epochs=150", "--set=batch_size=16", "--set=kilobytes=300"]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A folder with a teacher, a corpus of three kinds of file, and `own.encoder`, made of those."""
    desk = tmp_path_factory.mktemp("pretraining")
    write_encoder(desk / "teacher")
    (desk / "corpus").mkdir()
    write_data(desk / "corpus/flights.jsonl")
    (desk / "corpus/.git").mkdir()
    (desk / "corpus/.git/HEAD").write_text("ref: refs/heads/main\n")
    (desk / "corpus/plain.txt").write_text("play the thirtieth please\n\n我 я 🙂 what, is it?\n" + "la " * 200)
    lines = "".join(f"{verb} me to {city}\n" for verb, city in product(["fly", "take"], CITIES))
    (desk / "corpus/more.txt.gz").write_bytes(gzip.compress(lines.encode()))
    done = run_soda(*ARGUMENTS, "-o", "own.encoder", cwd=desk)
    assert "51 sentences" in done.stdout
    losses = [float(line.rpartition(" ")[2]) for line in done.stderr.splitlines() if "loss" in line]
    assert losses[-1] < losses[0] / 2
    return desk


def test_nothing_but_the_encoder_is_left(desk):
    assert sorted(path.name for path in desk.iterdir()) == ["corpus", "own.encoder", "teacher"]


def test_a_model_takes_its_shape_and_locale_from_the_encoder(desk, tmp_path):
    model = soda.train(desk / "corpus/flights.jsonl", tmp_path, encoder=desk / "own.encoder", quiet=True)
    parser = soda.load(*model.export("soda"))
    parse = parser.parse("fly from Rome to Oslo")
    assert (parse.intent, [slot.name for slot in parse.slots]) == ("fly", ["origin", "city"])
    assert choose_start(None, [], desk / "own.encoder", None, [], print).settings.kilobytes == 300
    described = describe(parser)
    assert (described["locale"], described["training"]["preset"]) == ("it-IT", "small")
    assert described["training"]["encoder"] == Pretrained.read(desk / "own.encoder").fingerprint


def test_a_killed_run_resumes_to_the_encoder_of_an_unbroken_one(desk, tmp_path):
    output = tmp_path / "broken.encoder"
    with subprocess.Popen(
        [*SODA, *ARGUMENTS, "-o", output], cwd=desk, env=ENVIRONMENT, stderr=subprocess.DEVNULL
    ) as run:
        while not (tmp_path / "broken.encoder.unfinished/checkpoint.npz").exists():
            assert run.poll() is None
            time.sleep(0.005)
        run.kill()
    assert not output.exists()
    run_soda(*ARGUMENTS, "-o", output, "--resume", cwd=desk)
    assert Pretrained.read(output).fingerprint == Pretrained.read(desk / "own.encoder").fingerprint


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"preset": "base"}, "is for the preset small"),
        ({"locale": "de"}, "is for it-IT, and the model is for de"),
        ({"set": {"lstm_units": 32}}, "has lstm_units=16"),
    ],
)
def test_an_encoder_that_does_not_fit_is_refused(desk, tmp_path, options, cause):
    with pytest.raises(soda.SettingError, match=cause):
        soda.train("sample", tmp_path / "model", encoder=desk / "own.encoder", **options)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_damaged_or_foreign_encoder_is_named(desk, trained, tmp_path):
    whole = (desk / "own.encoder").read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-200])
    (tmp_path / "flipped").write_bytes(whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:])
    for path, error, cause in [
        (tmp_path / "none.encoder", soda.ModelError, "no such encoder"),
        (tmp_path / "cut", soda.DamagedModelError, "cannot be read"),
        (tmp_path / "flipped", soda.DamagedModelError, "cannot be read"),
        (trained, soda.ModelError, "not an encoder"),
        (trained / "trained.npz", soda.ModelError, "not an encoder"),
        (desk / "corpus/plain.txt", soda.ModelError, "not an encoder"),
    ]:
        with pytest.raises(error, match=cause):
            soda.train("sample", tmp_path / "model", encoder=path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["corpus", "-o", "corpus/plain.txt"], "is also an input"),
        (["corpus", "-o", "teacher/vocab.txt"], "is not an encoder, and would be lost"),
        (["nowhere", "-o", "new"], "nowhere: There is no such file"),
        (["corpus", "-o", "new", "--set=word_rat=1"], "Did you mean word_rate"),
        (["corpus", "-o", "new", "--locale=German"], "is not a locale"),
        (["corpus", "-o", "new", "--teacher=corpus"], "has no config.json"),
    ],
)
def test_bad_input_names_its_cause(desk, arguments, cause):
    assert cause in run_soda("pretrain", "--teacher=teacher", *arguments, cwd=desk, fails=True).stderr
    assert not list(desk.glob("new*"))


def test_the_int8_teacher_reads_as_keras_does(desk):
    ours, theirs = SentenceModel(str(desk / "teacher")), Encoder(str(desk / "teacher"))
    pieces = theirs.wordpieces.read("play the thirtieth, please")
    ids = np.array([pieces.ids])
    inputs = {"token_ids": ids, "segment_ids": 0 * ids, "padding_mask": 0 * ids + 1}
    states = theirs.backbone(0)(inputs)["sequence_output"].numpy()[0]
    (reading,) = ours.read(["play the thirtieth, please!"])
    assert reading.meaning == pytest.approx(states.mean(0), abs=0.05)
    lengths = [2, 2, 3, 2]  # of th ##ir ##tie ##th
    assert reading.word_states[2] == pytest.approx(np.average(states[3:7], 0, lengths), abs=0.1)
    assert reading.word_states[4] == pytest.approx(states[8], abs=0.1)
