"""Builds the contenders' files. TensorFlow is imported only if one is out of date."""

import pickle
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import accuracy
from benchmarks.corpora import WORK, sentences_of
from benchmarks.speed.cache import cached, sources
from benchmarks.speed.contenders import PRESETS, Contender, parse_function
from soda.evaluation.metrics import score
from soda.export.agreement import FAIL_BELOW, agreement
from soda.teacher.folder import TEACHER
from soda.training.folder import TRAINED


def build_all() -> dict[str, Any]:
    """Gives what is known of each model besides its files."""
    about, writers = {}, sources("export/*.py", "soda/runtime/manifest.py", "benchmarks/speed/plain.py")
    for preset in PRESETS:
        file = accuracy.trained(accuracy.Row("atis", preset)) / TRAINED
        about[preset] = cached(preset, [file, *writers], partial(_build_preset, file))
    about["crfsuite"] = cached("crfsuite", sources("benchmarks/baseline.py"), _build_crfsuite)
    writers = sources("soda/teacher/graph.py", "benchmarks/speed/encoders.py")
    for name, files in {"teacher": list(WORK.glob(f"teacher-atis/{TEACHER}")), "distilbert": []}.items():
        about[name] = cached(name, [*files, *writers], partial(_build_encoder, name, files))
    return about


def _build_preset(file: Path, folder: Path) -> dict[str, Any]:
    from benchmarks.speed import plain
    from soda.export.exporter import build
    from soda.training.trained import Trained

    trained = Trained.read(file)
    for suffix in ("soda", "tflite", "onnx"):
        (folder / f"model.{suffix}").write_bytes(build(trained, suffix))
    for suffix, graph in plain.convert(trained).items():
        (folder / f"plain.{suffix}").write_bytes(graph)
    (folder / "manifest").write_bytes(trained.manifest.to_file())
    examples = sentences_of("atis")
    expected = trained.parser().parse_many(example.text for example in examples)
    for name in ("plain.tflite", "plain.onnx"):
        parse = parse_function(Contender(folder.name, name), folder.parent)
        if agreement([parse(example.text) for example in examples], expected) < FAIL_BELOW:
            raise RuntimeError(f"{folder / name} is not the trained network. Bring plain.py up to date.")
    return {"trained": True, "float32_slot_f1": score(examples, expected).slot_f1}


def _build_crfsuite(folder: Path) -> dict[str, Any]:
    from benchmarks import baseline

    fitted = baseline.fit(sentences_of("atis", "train"), folder / "slots.crfsuite")
    (folder / "intents.pickle").write_bytes(pickle.dumps(fitted))
    return {"trained": True}


def _build_encoder(name: str, files: list[Path], folder: Path) -> dict[str, Any]:
    from benchmarks.speed import encoders

    encoders.write_in_int8(encoders.read(*files) if files else encoders.untrained(name), folder / TEACHER)
    return {"trained": bool(files)}
