"""The engine as a C program sees it. The clock is read in C, so none of Python's time is counted."""

import ctypes
import os
import subprocess
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from enum import IntEnum
from itertools import count, takewhile
from mmap import mmap
from pathlib import Path

from benchmarks.speed.cache import FOLDER, cached
from benchmarks.speed.machines import CORE
from benchmarks.tables import ROOT
from soda.core import bare

_TIMING = ROOT / "benchmarks" / "programs" / "timing.c"
_LONGEST = 128  # tokens
_SIGNATURES = {
    "kernels_of_rank": (c_void_p, c_size_t),
    "name_of": (c_char_p, c_void_p),
    "time_limit": (c_uint64, c_void_p, c_size_t),
    "time_stage": (c_int64, c_void_p, c_void_p, c_int, c_void_p, c_size_t, c_char_p, c_size_t),
    "soda_model_open": (c_int, c_void_p, c_void_p, c_size_t),
    "soda_workspace_size": (c_size_t, c_void_p, c_size_t),
}


class Stage(IntEnum):
    """As in timing.c."""

    WHOLE = 0
    FEATURES = 1
    NETWORK = 2
    PRODUCTS = 3
    DECODING = 4
    MULTIPLY_ADDS = 5


def _build(folder: Path) -> str:
    """With the flags of the CMake target's release build. Gives the compiler's name."""
    compiler = os.environ.get("CC", "cc")
    flags = ["-std=c11", "-O3", "-ffp-contract=off", "-fno-trapping-math", "-fPIC", "-shared", "-Wl,-Bsymbolic"]
    rest = [source for source in bare.core_parts() if source.name != "parse.c"]
    subprocess.run([compiler, *flags, f"-I{bare.CORE}", _TIMING, *rest, "-o", folder / "timing.so"], check=True)
    return subprocess.run([compiler, "--version"], capture_output=True, text=True).stdout.splitlines()[0]


class Engine:
    def __init__(self, library: Path = FOLDER / "timing" / "timing.so") -> None:
        self.compiler = cached("timing", [*CORE, _TIMING, Path(__file__)], _build)
        self.library = ctypes.CDLL(str(library))
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(self.library, name)
            function.restype, function.argtypes = result, arguments
        available = takewhile(bool, map(self.library.kernels_of_rank, count()))
        self.kernels = {self.library.name_of(each).decode(): each for each in available}  # fastest first

    def time_limit(self, kernels: str, multiply_adds: int) -> int:
        return int(self.library.time_limit(self.kernels[kernels], multiply_adds))


class Model:
    def __init__(self, engine: Engine, path: Path) -> None:
        content = path.read_bytes()
        self._engine, self._mapped = engine, mmap(-1, len(content))  # aligned to a page, like a mapped file
        self._mapped.write(content)
        self._file, self._model = (ctypes.c_char * len(content)).from_buffer(self._mapped), (c_uint64 * 64)()
        if status := engine.library.soda_model_open(self._model, self._file, len(content)):
            raise RuntimeError(f"{path} does not open: status {status}.")
        self._workspace = ctypes.create_string_buffer(self.workspace_size(_LONGEST))

    def workspace_size(self, tokens: int) -> int:
        return int(self._engine.library.soda_workspace_size(self._model, tokens))

    def time(self, kernels: str, stage: Stage, text: bytes) -> int:
        arguments = self._model, self._engine.kernels[kernels], stage, self._workspace, len(self._workspace)
        if (nanoseconds := self._engine.library.time_stage(*arguments, text, len(text))) < 0:
            raise RuntimeError(f"The engine refused {text!r}.")
        return int(nanoseconds)
