import resource
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

import soda
from soda.data.tags import Labels, SlotLabel
from soda.export.agreement import agreement
from soda.export.exporter import build, export
from soda.export.precision import Precision
from soda.model.network import Network
from soda.runtime.backends import open_export
from soda.runtime.litert import LiteRT
from soda.runtime.manifest import Calibration
from soda.runtime.parser import open_core
from soda.training.numpy_scoring import NumpyBackend
from soda.training.trained import Trained
from tests.commands import ENVIRONMENT, run_soda
from tests.model.networks import SHAPES


def test_each_export_parses_as_the_trained_model_does(trained, parser, sample_sentences):
    in_keras = soda.load(trained)
    assert agreement(parser.parse_many(sample_sentences), in_keras.parse_many(sample_sentences)) >= 0.98
    assert (parser.fingerprint, parser.intents, parser.slots) == (
        in_keras.fingerprint,
        in_keras.intents,
        in_keras.slots,
    )


@pytest.mark.parametrize("settings", SHAPES.values(), ids=SHAPES)
def test_every_shape_of_network_exports_to_every_format(settings, sample_sentences):
    rng = np.random.default_rng(0)
    start = Network(settings, 2, 3).snapshot()
    weights = {name: each + rng.normal(0, 0.05, each.shape).astype(np.float32) for name, each in start.items()}
    labels = Labels(("a", "b", "c"), (SlotLabel("x"), SlotLabel("y")), ((0,), (1,), (0, 1)))
    model = Trained(settings, labels, weights, b"", Calibration(), {}, {}, [])

    def confidences(parser):
        parses = parser.parse_many(sample_sentences[:20])
        return np.array([[c for _, c in sorted((r.intent, r.confidence) for r in parse.ranking)] for parse in parses])

    expected = confidences(model.parser())
    assert expected.std(axis=0).min() > 0.01
    assert confidences(model.numpy_parser()) == pytest.approx(expected, abs=1e-4)
    for suffix, precision, error in [("soda", "int8", 0.01), ("tflite", "float32", 1e-4), ("onnx", "float32", 1e-4)]:
        found = confidences(open_export(build(model, suffix, Precision(precision))))
        assert found == pytest.approx(expected, abs=error), suffix


def test_a_tflite_graph_scores_a_sentence_of_any_length_as_the_network_does(trained, sample_sentences):
    model = Trained.read(trained / "trained.npz")
    graph = build(model, "tflite", Precision.FLOAT32)
    core = open_core(graph)
    words = [word for text in sample_sentences for word in text.split() if word.isalpha()]
    texts = [" ".join(words[:count]) for count in (1, 63, 64, 65, 128, 200, 2)]
    expected = NumpyBackend(model.settings, model.weights, core).scores(texts)
    for found, wanted in zip(LiteRT(graph, core).scores(texts), expected, strict=True):
        for pair in zip(found, wanted, strict=True):
            np.testing.assert_allclose(*(np.frombuffer(scores, np.float32) for scores in pair), atol=1e-3)


def test_a_soda_file_is_exported_and_checked_without_tensorflow(trained, tmp_path):
    program = (
        "import sys; sys.modules['tensorflow'] = None; from soda.export.exporter import export;"
        "print(export(sys.argv[1], 'soda', output=sys.argv[2])[0].agreement)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, trained, tmp_path], env=ENVIRONMENT)
    assert float(printed) >= 0.98
    assert soda.load(tmp_path / "model.soda").parse("call Anna").intent == "call"


@pytest.mark.parametrize("name", ["conditioning/kernel", "tags/bias", "intents/kernel", "crf/transitions"])
def test_weights_that_do_not_fit_the_settings_are_damage(trained, tmp_path, name):
    model = Trained.read(trained / "trained.npz")
    model.weights[name] = model.weights[name][:-1]
    model.write(tmp_path / "trained.npz")
    with pytest.raises(soda.DamagedModelError, match="cannot be read"):
        export(tmp_path, "soda")


def test_float16_graphs_are_larger_and_as_good(trained, exports, tmp_path, sample_sentences):
    done = run_soda("export", trained, "--tflite", "--onnx", "--precision", "float16", "-o", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.onnx", "model.tflite"]
    assert (done.stdout.count("KB  float16"), done.stderr) == (2, "")
    expected = soda.load(trained).parse_many(sample_sentences)
    for file in tmp_path.iterdir():
        assert file.stat().st_size > 1.3 * exports[file.suffix[1:]].stat().st_size
        assert agreement(soda.load(file).parse_many(sample_sentences), expected) >= 0.99


def test_an_export_that_disagrees_fails_and_keeps_the_earlier_file(trained, tmp_path):
    model = Trained.read(trained / "trained.npz")
    model.weights["conditioning/kernel"][0, 0] = 1e4  # beside which every other weight rounds to zero
    model.write(tmp_path / "trained.npz")
    (tmp_path / "model.soda").write_bytes(b"earlier")
    assert "was not written" in run_soda("export", tmp_path, "--native", fails=True).stderr
    assert (tmp_path / "model.soda").read_bytes() == b"earlier"


@contextmanager
def room_for(size):
    """No file can grow past `size` bytes, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_every_format_as_it_was(trained, exports, tmp_path):
    (tmp_path / "model.soda").write_bytes(b"earlier")
    with room_for(exports["soda"].stat().st_size + 1000), pytest.raises(OSError, match=r"too large: '.*/saved_model'$"):
        export(trained, ["soda", "saved_model"], output=tmp_path)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("model.soda", b"earlier")]


def test_a_saved_model_replaces_an_earlier_one_but_not_what_was_added_to_it(trained, tmp_path, capfd):
    for _ in range(2):
        written = export(trained, ["saved_model", "soda"], output=tmp_path / "new")
    assert [each.path.name for each in written] == ["saved_model", "model.soda"]
    assert sorted((tmp_path / "new").iterdir()) == sorted(each.path for each in written)
    assert capfd.readouterr() == ("", "")
    (tmp_path / "new/saved_model/assets.extra").mkdir()
    with pytest.raises(soda.SettingError, match=r"also holds assets\.extra"):
        export(trained, "saved_model", output=tmp_path / "new")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"formats": ["coreml"]}, "no format 'coreml'"),
        ({"formats": []}, "at least one"),
        ({"precision": "int4"}, "no precision 'int4'"),
        ({"formats": "soda", "precision": "float16"}, "is int8"),
    ],
)
def test_a_wrong_setting_is_named_and_nothing_is_made(trained, tmp_path, options, cause):
    with pytest.raises(soda.SettingError, match=cause):
        export(trained, output=tmp_path / "new", **options)
    assert list(tmp_path.iterdir()) == []
