"""Every model that a release wrote still opens, and parses as it did. Beside each lies a .jsonl file of its parses."""

import json
from pathlib import Path

import pytest

import soda
from soda.core import _native
from tests.commands import run_soda
from tests.released.freeze import NOW

HERE = Path(__file__).parent
MODELS = sorted(file.with_suffix("") for file in HERE.glob("format-*/**/*.jsonl"))


def assert_holds(found, expected, tolerance):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_holds(found[name], value, tolerance)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair, tolerance)
    else:
        assert found == (pytest.approx(expected, abs=tolerance) if isinstance(expected, float) else expected)


def assert_parses_as_released(model, released):
    about, *parses = map(json.loads, Path(f"{released}.jsonl").read_text(encoding="utf-8").splitlines())
    parser = soda.load(model)
    assert parser.fingerprint == about["fingerprint"]
    found = [parser.parse(each["text"], now=NOW).to_dict() for each in parses]
    # Other runtimes round int8 as their version and the processor see fit.
    assert_holds(found, parses, {".soda": 1e-6, "": 1e-3}.get(model.suffix, 0.03))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: str(model.relative_to(HERE)))
def test_a_released_model_parses_as_it_did(model):
    assert_parses_as_released(model, model)


@pytest.mark.parametrize("folder", sorted(HERE.glob("format-*/bottleneck")), ids=lambda folder: folder.parent.name)
def test_a_released_folder_still_exports(folder, tmp_path):
    run_soda("export", folder, "--native", "-o", tmp_path)
    assert_parses_as_released(tmp_path / "model.soda", folder / "model.soda")


def test_the_current_format_has_a_model_of_each_kind():
    names = {model.name for model in MODELS if f"format-{_native.FORMAT_VERSION}" in model.parts}
    assert names >= {"model.soda", "model.tflite", "model.onnx", "bottleneck", "teacher"}
