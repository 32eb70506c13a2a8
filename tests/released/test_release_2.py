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


def trained_on(corrections, folder, **start):
    (folder / "data.yml").write_text(corrections, encoding="utf-8")
    model = soda.train(folder / "data.yml", folder / "model", epochs=2, quiet=True, **start)
    return soda.load(*model.export("soda"))


@pytest.mark.parametrize("earlier", [None, MODELS / "german"], ids=["alone", "with the folder"])
def test_training_starts_from_the_encoder(earlier, tmp_path):
    parser = trained_on(CORRECTIONS, tmp_path, encoder=MODELS / "own.encoder", from_=earlier)
    assert parser.parse("Kontostand bitte").intent == "umsatz"
    assert ("zahlen" in parser.intents) == bool(earlier)


def test_training_starts_from_a_folder_of_a_shipped_encoder(tmp_path):
    """So a later release must keep this encoder, even if it ships a better one."""
    earlier = soda.load(MODELS / "functions")
    corrections = "nlu:\n  - intent: greet\n    examples: |\n      - good morning to you\n"
    parser = trained_on(corrections, tmp_path, from_=MODELS / "functions")
    assert parser.parse("good morning to you").intent == "greet"
    assert set(parser.intents) == {*earlier.intents, "greet"}
