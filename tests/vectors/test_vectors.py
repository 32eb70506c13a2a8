"""Python passes the vectors. If a change to the core is meant to alter them, run `python -m tools.vectors`."""

import json

import pytest

import soda
from tools import vectors


@pytest.fixture(scope="module")
def engine():
    return soda.load(vectors.FOLDER / "model.soda")


@pytest.mark.parametrize("model", ["model.soda", "model.tflite"])
def test_the_labels_and_the_graphs_inputs(model):
    path = vectors.FOLDER / model
    assert vectors.describe(soda.load(path)) == json.loads((vectors.FOLDER / "model.json").read_bytes())
    for line in vectors.read("features.jsonl"):
        assert {"text": line["text"], **vectors.encode(path.read_bytes(), line)} == line


@pytest.mark.parametrize("line", vectors.read("parses.jsonl"), ids=lambda line: line["about"])
def test_a_parse(engine, line):
    assert vectors.answer(engine, line) == {key: line[key] for key in ("parse", "error") if key in line}


@pytest.mark.parametrize("line", vectors.read("refusals.jsonl"), ids=lambda line: line["about"])
def test_a_refusal(line, tmp_path):
    (tmp_path / "model").write_bytes(vectors.spoiled(line))
    with pytest.raises(soda.ModelError) as refusal:
        soda.load(tmp_path / "model")
    assert refusal.type.__name__ == line["error"]
