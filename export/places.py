"""Where each format is written, and how an earlier export there is told from someone else's model."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from soda.errors import SettingError
from soda.files import Inputs, check_output, check_output_folder

SAVED_MODEL = "saved_model"
WEB, WEB_PAGE = "web", "index.html"  # the folder, and the file in it
FORMATS = ("soda", "tflite", "onnx", SAVED_MODEL, WEB)

# Every exported file has this near its start, even if it was cut off: see docs/file-formats.md.
_SIGN, _HEAD = b"soda-nlu", 1024
_TFLITE_SIGN = b"TFL3"  # a FlatBuffer's identifier, after its first four bytes
_ONNX_SIGN = b"\x08"  # the protobuf key of ir_version, which is a model's first field
_PAGE_SIGN = b'<meta name="generator" content="soda export --web">'

# What saved_model.write leaves in its folder, and what its graph names.
_SAVED_MODEL_PARTS = frozenset({"saved_model.pb", "fingerprint.pb", "variables", "assets"})
_SAVED_MODEL_SIGNS = (b"SodaTokenize", b"intent_confidences")


def place_of(folder: Path, name: str) -> Path:
    return folder / (name if name in (SAVED_MODEL, WEB) else f"model.{name}")


@contextmanager
def existing_folder(folder: Path) -> Iterator[None]:
    """Makes the output folder if it is new, and takes it away again if nothing came of the export."""
    if folder.exists() and not folder.is_dir():
        raise SettingError(f"{folder}: This is a file. Name a folder with -o.")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


def check_place(folder: Path, name: str, inputs: Inputs) -> None:
    """Raises SettingError if the format `name` would replace anything but an earlier export."""
    path = place_of(folder, name)
    if name == SAVED_MODEL:
        _check_saved_model(path)
    elif name == WEB:
        check_output_folder(path, [WEB_PAGE], inputs)
        if path.exists():
            check_output(path / WEB_PAGE, "a page of SoDA's", _is_page, inputs)
    else:
        check_output(path, "an export of SoDA's", lambda file: _is_export(file, path.suffix), inputs)


def _is_export(file: Path, suffix: str) -> bool:
    """Many tools write a model.tflite or model.onnx. One that is no graph at all is a damaged export, and may go."""
    with file.open("rb") as opened:
        head = opened.read(_HEAD)
    is_graph = head[4:8] == _TFLITE_SIGN or head.startswith(_ONNX_SIGN)
    return _SIGN in head or (file.suffix == suffix and not is_graph)


def _is_page(file: Path) -> bool:
    with file.open("rb") as opened:
        return _PAGE_SIGN in opened.read(_HEAD)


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
