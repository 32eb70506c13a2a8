"""Builds each format, checks it against the trained model, and only then writes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from soda.errors import ModelError
from soda.export import native
from soda.export.agreement import FAIL_BELOW, agreement
from soda.export.folding import fold
from soda.export.quantization import Precision
from soda.files import write_atomically
from soda.runtime.backends import open_export
from soda.training.trained import Trained


@dataclass(frozen=True)
class Exported:
    path: Path
    size: int
    agreement: float
    sentences: int


def build(trained: Trained, suffix: str, precision: Precision = Precision.INT8) -> bytes:
    """`suffix` is "soda", which is always int8, "tflite" or "onnx"."""
    layers = fold(trained.settings, trained.weights)
    if suffix == "tflite":
        from soda.export import tflite

        return tflite.write(layers, trained.manifest, precision)
    if suffix == "onnx":
        from soda.export import onnx

        return onnx.write(layers, trained.manifest, precision)
    return native.write(layers, trained.manifest)


def export(trained: Trained, folder: Path, suffixes: Sequence[str], precision: Precision) -> Iterator[Exported]:
    sentences = trained.check_sentences
    expected = trained.parser().parse_many(sentences)
    folder.mkdir(parents=True, exist_ok=True)
    for suffix in suffixes:
        path, file = folder / f"model.{suffix}", build(trained, suffix, precision)
        share = agreement(open_export(file).parse_many(sentences), expected)
        if share < FAIL_BELOW:
            raise ModelError(
                f"{path} was not written: it parses only {share:.1%} of {len(sentences)} sentences as the trained "
                "model does. Train for longer, or export with --tflite --onnx --precision float16."
            )
        write_atomically(path, file)
        yield Exported(path, len(file), share, len(sentences))
