"""The files of a teacher folder. The base install can tell one from other folders."""

from pathlib import Path

from soda.errors import ModelError

TEACHER, CHECKPOINT = "teacher.npz", "teacher-checkpoint.npz"


def is_teacher_folder(folder: Path) -> bool:
    return (folder / TEACHER).is_file() or (folder / CHECKPOINT).is_file()


def teacher_file(folder: Path) -> Path:
    if not (folder / TEACHER).is_file():
        raise ModelError(
            f"{folder}: Training has not finished. Run the same 'soda teacher train' command with --resume."
        )
    return folder / TEACHER
