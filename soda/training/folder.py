"""The training folder: who may write to it, and its files of arrays. No TensorFlow, so mistakes show at once."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from soda.errors import DamagedModelError, ModelError, NewerModelError, SettingError
from soda.extras import needs_extra
from soda.files import PARTIAL_SUFFIX, Inputs, atomic_file, check_output_folder

with needs_extra("train", "Training, exporting or opening a training folder"):
    import numpy as np
    from filelock import FileLock, Timeout

FOLDER_VERSION = 1
TRAINED, CHECKPOINT, TEACHER_ANSWERS = "trained.npz", "checkpoint.npz", "teacher-answers.npz"
_LOCK = ".lock"
_RECORD = "record"  # the array that holds the JSON
_ERRORS_OF_A_ZIP = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError)
_ERRORS_OF_ITS_CONTENT = (ValueError, LookupError, TypeError, AttributeError)


def trained_file(folder: Path) -> Path:
    if (folder / TRAINED).is_file():
        return folder / TRAINED
    if (folder / CHECKPOINT).is_file():
        raise ModelError(f"{folder}: Training has not finished. Run the same 'soda train' command with --resume.")
    raise ModelError(f"{folder}: This is not a training folder: it has no {TRAINED}. Make one with 'soda train'.")


@contextmanager
def claim(
    folder: Path, own_files: tuple[str, ...] = (TRAINED, CHECKPOINT, TEACHER_ANSWERS), inputs: Inputs = ()
) -> Iterator[None]:
    """Keeps other runs out of `folder`, which must be new, empty, or hold one of `own_files`, and not be an input."""
    check_output_folder(folder, own_files, inputs)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SettingError(
            f"{folder}: Another run is writing here. Wait for it, or name another folder with -o."
        ) from None
    try:
        for leftover in folder.glob(f".*.npz.*{PARTIAL_SUFFIX}"):  # of a run that was killed as it wrote
            leftover.unlink()
        yield
    finally:
        if is_new:
            discard_if_empty(folder)
        lock.release()


def discard_if_empty(folder: Path) -> None:
    """Removes a folder that was claimed, if it holds nothing but its lock."""
    with suppress(OSError):
        if [path.name for path in folder.iterdir()] == [_LOCK]:
            (folder / _LOCK).unlink()
            folder.rmdir()


def write_arrays(path: Path, record: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """One file holds a JSON record and its arrays, so that they are replaced together."""
    encoded = json.dumps({"version": FOLDER_VERSION, **record}).encode()
    with atomic_file(path) as file:
        np.savez(file, allow_pickle=False, **{_RECORD: np.frombuffer(encoded, np.uint8), **arrays})


def read_arrays(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    with damage_in(path), path.open("rb") as file:
        arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        record = json.loads(arrays.pop(_RECORD).tobytes())
        if record["version"] > FOLDER_VERSION:
            raise NewerModelError(f"{path}: This is in a newer format than this version of SoDA reads. Upgrade SoDA.")
    return record, arrays


@contextmanager
def damage_in(path: Path, cure: str = "Restore it, or train again.") -> Iterator[None]:
    """Turns what goes wrong in reading a damaged file into one error."""
    try:
        yield
    except _ERRORS_OF_A_ZIP + _ERRORS_OF_ITS_CONTENT as error:
        raise DamagedModelError(f"{path}: This file cannot be read ({error}). {cure}") from error
