"""Where each format is written, and how an earlier export there is told from someone else's model."""

from pathlib import Path

from soda.errors import SettingError
from soda.files import Inputs, check_output

SAVED_MODEL = "saved_model"
FORMATS = ("soda", "tflite", "onnx", SAVED_MODEL)

# Every exported file has this near its start, even if it was cut off: see docs/file-formats.md.
_SIGN, _HEAD = b"soda-nlu", 1024
_TFLITE_SIGN = b"TFL3"  # a FlatBuffer's identifier, after its first four bytes
_ONNX_SIGN = b"\x08"  # the protobuf key of ir_version, which is a model's first field

# What saved_model.write leaves in its folder, and what its graph names.
_SAVED_MODEL_PARTS = frozenset({"saved_model.pb", "fingerprint.pb", "variables", "assets"})
_SAVED_MODEL_SIGNS = (b"SodaTokenize", b"intent_confidences")


def place_of(folder: Path, name: str) -> Path:
    return folder / (SAVED_MODEL if name == SAVED_MODEL else f"model.{name}")


def check_place(folder: Path, name: str, inputs: Inputs) -> None:
    """Raises SettingError if the format `name` would replace anything but an earlier export."""
    path = place_of(folder, name)
    if name == SAVED_MODEL:
        _check_saved_model(path)
    else:
        check_output(path, "an export of SoDA's", lambda file: _is_export(file, path.suffix), inputs)


def _is_export(file: Path, suffix: str) -> bool:
    """Many tools write a model.tflite or model.onnx. One that is no graph at all is a damaged export, and may go."""
    with file.open("rb") as opened:
        head = opened.read(_HEAD)
    is_graph = head[4:8] == _TFLITE_SIGN or head.startswith(_ONNX_SIGN)
    return _SIGN in head or (file.suffix == suffix and not is_graph)


def _check_saved_model(folder: Path) -> None:
    if not folder.exists():
        return
    advice = "and would be lost. Move it, or name another folder with -o."
    if not folder.is_dir():
        raise SettingError(f"{folder}: This is not a SavedModel, {advice}")
    parts = {path.name for path in folder.iterdir()} - {".DS_Store"}
    if parts and not _is_our_graph(folder / "saved_model.pb"):
        raise SettingError(f"{folder}: This is not a SavedModel of SoDA's, {advice}")
    if added := sorted(parts - _SAVED_MODEL_PARTS) + sorted(folder.glob("assets/*")):
        raise SettingError(f"{folder}: This also holds {added[0]}, which is not SoDA's, {advice}")


def _is_our_graph(file: Path) -> bool:
    graph = file.read_bytes() if file.is_file() else b""
    return all(sign in graph for sign in _SAVED_MODEL_SIGNS)
