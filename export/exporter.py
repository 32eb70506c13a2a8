"""Every rule of an export. Each format is built and checked against the trained model; then all are written, or none.

TensorFlow takes seconds to start, so only the formats that need it import it. A .soda file does not.
"""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from soda.data.dataset import Note
from soda.errors import ModelError, SettingError
from soda.export.agreement import FAIL_BELOW, WARN_BELOW, agreement
from soda.export.places import FORMATS, SAVED_MODEL, WEB, check_place, existing_folder, place_of
from soda.files import all_or_none
from soda.runtime.backends import open_export
from soda.training.folder import trained_file

# isort: split
# After the training folder's module, which names the extra to install if NumPy is missing.
from soda.export import native, web_page
from soda.export.keeping import size_notes
from soda.export.precision import Precision
from soda.export.threshold import check_threshold, with_threshold
from soda.model.folding import fold
from soda.training.trained import Trained

DEFAULT_FORMATS = ("soda", "tflite", "onnx")
_GRAPHS = ("tflite", "onnx")  # the formats that have a choice of precision


@dataclass(frozen=True)
class Exported:
    format: str
    path: Path
    precision: str
    size: int  # bytes
    # The share of `sentences` that it parses as the trained model does. A SavedModel is that model, and has none.
    agreement: float | None = None
    sentences: int = 0
    notes: Sequence[Note] = ()

    @property
    def is_doubtful(self) -> bool:
        """Whether it strays enough from the trained model that the user should be warned."""
        return self.agreement is not None and self.agreement < WARN_BELOW


def export(
    folder: str | os.PathLike[str],
    formats: str | Iterable[str] = DEFAULT_FORMATS,
    *,
    precision: str = "int8",
    output: str | os.PathLike[str] | None = None,
    threshold: float | None = None,
    suggest: str | Iterable[str] = (),
) -> list[Exported]:
    """Writes the training `folder` in `formats`, into `output` or else into that folder. It prints nothing.

    The formats are "soda", "tflite", "onnx", "saved_model" and "web". `precision` is that of the .tflite and .onnx
    weights. `threshold` takes the place of the calibrated one, in the exports and not in the folder. `suggest` has
    sentences for the web page to offer.
    If it raises an error, every earlier file is as it was.
    """
    wanted = _known_formats(formats)
    weights = _known_precision(precision, wanted)
    check_threshold(threshold)
    suggestions = [suggest] if isinstance(suggest, str) else list(suggest)
    if suggestions and WEB not in wanted:
        raise SettingError("--suggest is for --web, whose page offers the sentences.")
    source = _trained_file_in(Path(folder))
    into = Path(folder if output is None else output)
    with existing_folder(into):
        for name in wanted:
            check_place(into, name, inputs=[source])
        if set(wanted) - {"soda", WEB}:
            from soda.framework import refuse_after_fork

            refuse_after_fork()
        return _write(with_threshold(Trained.read(source), threshold), wanted, weights, into, Path(folder), suggestions)


def build(trained: Trained, suffix: str, precision: Precision = Precision.INT8) -> bytes:
    """`suffix` is "tflite" or "onnx". Any other gives a .soda file, which is always int8."""
    layers = fold(trained.settings, trained.weights)
    if suffix == "tflite":
        from soda.export import tflite

        return tflite.write(layers, trained.manifest, precision)
    if suffix == "onnx":
        from soda.export import onnx

        return onnx.write(layers, trained.manifest, precision)
    return native.write(layers, trained.manifest)


def _known_formats(formats: str | Iterable[str]) -> list[str]:
    """Each once, in the order given."""
    wanted = [formats] if isinstance(formats, str) else list(dict.fromkeys(formats))
    if not wanted:
        raise SettingError(f"Name at least one format: {', '.join(FORMATS)}.")
    for name in wanted:
        if name not in FORMATS:
            raise SettingError(f"There is no format {name!r}. There are: {', '.join(FORMATS)}.")
    return wanted


def _known_precision(precision: str, formats: Collection[str]) -> Precision:
    if precision not in list(Precision):
        raise SettingError(f"There is no precision {precision!r}. There are: {', '.join(Precision)}.")
    if precision != Precision.INT8 and not any(name in _GRAPHS for name in formats):
        raise SettingError("--precision is for --tflite and --onnx. A .soda file is int8, and a SavedModel float32.")
    return Precision(precision)


def _trained_file_in(folder: Path) -> Path:
    if not folder.exists():
        raise ModelError(f"{folder}: There is no such model. Train one with 'soda train'.")
    if not folder.is_dir():
        raise ModelError(f"{folder} is exported already. Give a folder that 'soda train' wrote.")
    return trained_file(folder)


def _write(
    trained: Trained,
    formats: Iterable[str],
    precision: Precision,
    folder: Path,
    source: Path,
    suggestions: Sequence[str],
) -> list[Exported]:
    sentences = trained.check_sentences
    expected = trained.numpy_parser().parse_many(sentences, threads=1)
    written = []
    with all_or_none() as drafts:
        for name in formats:
            path = place_of(folder, name)
            if name == SAVED_MODEL:
                from soda.export import saved_model

                with drafts.folder(path) as draft:
                    size = saved_model.write(trained, draft)
                written.append(Exported(name, path, Precision.FLOAT32.value, size))
                continue
            weights = precision if name in _GRAPHS else Precision.INT8
            content = build(trained, name, weights)
            share = agreement(open_export(content).parse_many(sentences), expected)
            if share < FAIL_BELOW:
                raise ModelError(
                    f"{path} was not written, nor any other format: it parses only {share:.1%} of {len(sentences)} "
                    "sentences as the trained model does. "
                    "Train for longer, or export with --tflite --onnx --precision float16."
                )
            if name == WEB:
                size = web_page.write(drafts, path, open_export(content), source, suggestions)
            else:
                with drafts.file(path) as file:
                    size = file.write(content)
            notes = size_notes(trained) if name == "soda" else []
            written.append(Exported(name, path, weights.value, size, share, len(sentences), notes))
    return written
