"""Release 2's models, folders and encoder still open. Its programs run with the tests of their languages."""

import pytest

import soda
from tests.commands import run_soda
from tests.released.freeze_release_2 import MODELS
from tests.released.test_models import assert_parses_as_released

FROZEN = sorted(file.with_suffix("") for file in MODELS.rglob("*.jsonl"))
CORRECTIONS = "nlu:\n  - intent: umsatz\n    examples: |\n      - wie steht mein Konto\n      - Kontostand bitte\n"


def test_there_is_one_of_each_kind():
    assert {model.name for model in FROZEN} == {"functions", "german", "teacher"} | {
        f"model.{suffix}" for suffix in ("soda", "tflite", "onnx")
    }


@pytest.mark.parametrize("model", FROZEN, ids=lambda model: str(model.relative_to(MODELS)))
def test_a_model_parses_as_it_did(model):
    assert_parses_as_released(model, model)


@pytest.mark.parametrize("name", ["functions", "german"])
def test_a_folder_still_exports(name, tmp_path):
    run_soda("export", MODELS / name, "--native", "-o", tmp_path)
    assert_parses_as_released(tmp_path / "model.soda", MODELS / name / "model.soda")


@pytest.mark.parametrize("start", [{"from_": MODELS / "german"}, {"encoder": MODELS / "own.encoder"}], ids=min)
def test_training_starts_from_the_folder_and_from_the_encoder(start, tmp_path):
    (tmp_path / "data.yml").write_text(CORRECTIONS, encoding="utf-8")
    model = soda.train(tmp_path / "data.yml", tmp_path / "model", epochs=2, quiet=True, **start)
    parser = soda.load(*model.export("soda"))
    assert parser.parse("Kontostand bitte").intent == "umsatz"
    assert ("zahlen" in parser.intents) == ("from_" in start)
