"""Tells what kind of model a path is, and imports only its backend."""

import os
from functools import partial
from pathlib import Path

from soda.errors import ModelError
from soda.runtime.manifest import FileType
from soda.runtime.parser import Parser, open_core

SAMPLE = Path(__file__).parent / "sample" / "model.soda"
_LARGEST_FILE = 1 << 30


def locate(model: str | os.PathLike[str]) -> Path:
    """The file or folder that MODEL names."""
    path = SAMPLE if model == "sample" else Path(model)
    if not path.exists():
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


def open_export(file: bytes) -> Parser:
    """The core checks the file before any other runtime sees it. Its footer, not its name, tells its type."""
    match open_core(file).describe()[2]:
        case FileType.SODA:
            return Parser(file)
        case FileType.TFLITE:
            from soda.runtime.litert import LiteRT

            return Parser(file, partial(LiteRT, file))
        case FileType.ONNX:
            from soda.runtime.onnx_runtime import OnnxRuntime

            return Parser(file, partial(OnnxRuntime, file))
    raise ModelError("This is a manifest without a network. Give the folder that it came from.")


def _load_folder(folder: Path) -> Parser:
    from soda.training.folder import trained_file

    file = trained_file(folder)
    from soda.training.trained import Trained

    return Trained.read(file).parser()
