"""Tells what kind of model a path is, and imports only its backend."""

import os
from pathlib import Path

from soda.errors import ModelError
from soda.runtime.backends import open_export
from soda.runtime.parser import Parser

SAMPLE = Path(__file__).parent / "sample" / "model.soda"
_LARGEST_FILE = 1 << 30


def locate(model: str | os.PathLike[str]) -> Path:
    """The file or folder that MODEL names."""
    path = SAMPLE if model == "sample" else Path(model)
    if not os.path.exists(path):  # noqa: PTH110, as Path.exists raises for a name that is too long
        raise ModelError(f"{path}: There is no such model. Train one with 'soda train', or try 'sample'.")
    return path


def load(model: str | os.PathLike[str]) -> Parser:
    """Opens a .soda, .tflite or .onnx export, a training folder, a teacher folder, or "sample".

    Raises ModelError, or its DamagedModelError or NewerModelError, if it cannot.
    """
    path = locate(model)
    if path.is_dir():
        return _load_folder(path)
    try:
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
            raise ModelError("This is not a SoDA model, which is a plain file of at most 1 GiB.")
        return open_export(path.read_bytes())
    except ModelError as error:
        raise type(error)(f"{path}: {error}") from error.__cause__
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error


def _load_folder(folder: Path) -> Parser:
    from soda.teacher.folder import is_teacher_folder, teacher_file

    if is_teacher_folder(folder):
        from soda.teacher.trained import read_teacher

        return read_teacher(teacher_file(folder))
    from soda.training.folder import trained_file

    file = trained_file(folder)
    from soda.training.trained import Trained

    return Trained.read(file).parser()


def size_of(path: Path) -> int:
    """In bytes. A folder's exports are not part of it."""
    if not path.is_dir():
        return path.stat().st_size
    exports = {path / name for name in ("model.soda", "model.tflite", "model.onnx", "saved_model", "web")}
    return sum(size_of(each) for each in path.iterdir() if each not in exports)
