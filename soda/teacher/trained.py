"""A trained teacher. One file holds its graph, tokenizer and manifest, so that they are replaced together."""

from pathlib import Path

from soda.teacher.wordpieces import Wordpieces  # first, so that a missing package is blamed on the teacher extra

# isort: split
import numpy as np

from soda.errors import DamagedModelError, ModelError
from soda.runtime.parser import Parser, open_core
from soda.teacher.backend import TeacherBackend
from soda.training.folder import damage_in, read_arrays, write_arrays


class Teacher(Parser):
    """A parser that can also show its wordpiece attention."""

    def __init__(self, manifest: bytes, backend: TeacherBackend) -> None:
        super().__init__(manifest, lambda _: backend)
        self.attention = backend.attention


def write_teacher(path: Path, manifest: bytes, graph: bytes, wordpieces: Wordpieces) -> None:
    parts = {"manifest": manifest, "graph": graph, "tokenizer": wordpieces.description.encode()}
    arrays = {name: np.frombuffer(part, np.uint8) for name, part in parts.items()}
    write_arrays(path, {"positions": wordpieces.limit}, arrays)


def read_teacher(path: Path) -> Teacher:
    record, arrays = read_arrays(path)
    with damage_in(path):
        manifest, graph, tokenizer = (arrays.pop(name).tobytes() for name in ("manifest", "graph", "tokenizer"))
        wordpieces = Wordpieces(tokenizer.decode(), int(record["positions"]))
    try:
        return Teacher(manifest, TeacherBackend(graph, wordpieces, bool(open_core(manifest).describe()["intents"])))
    except ModelError as error:
        raise type(error)(f"{path}: {error}") from error
    except Exception as error:  # ONNX Runtime's errors have no closer base
        raise DamagedModelError(f"{path}: ONNX Runtime cannot load the graph ({error}). Train again.") from error
