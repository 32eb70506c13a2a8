import struct
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

import soda
from benchmarks.damage import damaged
from soda.core import _native

FORMATS = ["soda", "tflite", "onnx"]


def load_bytes(tmp_path, content):
    (tmp_path / "model.bin").write_bytes(content)
    return soda.load(tmp_path / "model.bin")


@pytest.mark.parametrize("suffix", FORMATS)
def test_damage_is_refused(exports, suffix, tmp_path):
    whole, rng = exports[suffix].read_bytes(), Random(0)
    assert load_bytes(tmp_path, whole).parse("call Anna").intent == "call"
    for _ in range(200):
        with pytest.raises(soda.ModelError, match=r"model\.bin"):
            load_bytes(tmp_path, damaged(whole, rng))
    with pytest.raises(soda.DamagedModelError, match="cut off"):
        load_bytes(tmp_path, whole[:-100])


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_newer_format_says_so(exports, suffix, tmp_path):
    whole = exports[suffix].read_bytes()
    checked = whole[:-20] + struct.pack("<I", _native.FORMAT_VERSION + 1)
    with pytest.raises(soda.NewerModelError, match="Upgrade"):
        load_bytes(tmp_path, checked + struct.pack("<Q", _native.checksum(checked)) + whole[-8:])


def test_an_export_that_a_tool_saved_anew_names_such_tools(exports, tmp_path):
    import onnx

    graph = onnx.load_from_string(exports["onnx"].read_bytes())
    onnx.helper.set_model_props(graph, {"author": "someone"})
    with_labels = BytesIO(exports["tflite"].read_bytes())
    with ZipFile(with_labels, "a") as archive:  # as TensorFlow Lite's metadata tools attach files
        archive.writestr("labels.txt", "call")
    without_marks = graph.SerializeToString().replace(b"soda-nlu", b"optimize")
    for content in (graph.SerializeToString(), with_labels.getvalue(), without_marks):
        with pytest.raises(soda.ModelError, match="saves an export anew, to add metadata"):
            load_bytes(tmp_path, content)


def test_someone_elses_tflite_says_so(tmp_path):
    from soda.framework import tf

    double = tf.function(lambda x: x * 2).get_concrete_function(tf.TensorSpec([1]))
    with pytest.raises(soda.ModelError, match="not a SoDA model"):
        load_bytes(tmp_path, tf.lite.TFLiteConverter.from_concrete_functions([double], tf.Module()).convert())


def test_a_damaged_training_folder_is_refused(trained, tmp_path):
    whole, rng = (trained / "trained.npz").read_bytes(), Random(0)
    for _ in range(20):
        (tmp_path / "trained.npz").write_bytes(whole[: rng.randrange(len(whole))])
        with pytest.raises(soda.DamagedModelError, match="train again"):
            soda.load(tmp_path)


def test_eight_threads_get_the_answers_of_one(parser, sample_sentences):
    def parse_all(_=None):
        return [parser.parse(text, now=datetime(2030, 1, 1)) for text in sample_sentences]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(parse_all, range(8))) == [parse_all()] * 8
    assert parser.parse_many(sample_sentences, now=datetime(2030, 1, 1), threads=8) == parse_all()


def test_a_name_too_long_for_a_file_is_no_model():
    with pytest.raises(soda.ModelError, match="no such model"):
        soda.load("x" * 300)
