"""The one rule for everything that SoDA writes: an output loses nothing.

Before the work, `check_output` or `check_output_folder` refuses a place that holds an input, or anything else but an
earlier output of the same kind. After it, `write_atomically`, `atomic_file` and `all_or_none` write so that:

- a kill or a full disk leaves the earlier file whole;
- a link is followed, and a file keeps its mode and owner;
- a pipe, a device or the process's own standard output is written to directly.
"""

import io
import os
import shutil
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from soda.errors import SettingError

PARTIAL_SUFFIX = ".partial"
_NAME_KEPT = 48  # characters of a name in its draft's, which must fit in 255 bytes of UTF-8
_STANDARD_OUTPUTS = (1, 2)  # the descriptors of stdout and stderr

# What a command reads, as the user gave it. None stands for an option that was left out.
Inputs = Iterable[str | os.PathLike[str] | None]


def check_output(path: Path, kind: str, is_earlier: Callable[[Path], bool], inputs: Inputs = ()) -> None:
    """Raises SettingError if writing the file `path` would lose something, or cannot work.

    `kind` names the output, as in "a report". `is_earlier` is given the file that is there, with links followed,
    and says whether it is of that kind too.
    """
    target = _follow_links(path)
    if path.is_dir():
        raise SettingError(f"{path}: This is a folder. Name a file for {kind}.")
    if not path.exists():
        if not target.parent.is_dir():
            raise SettingError(f"{path}: There is no folder {target.parent if path.is_symlink() else path.parent}.")
        return
    if not path.is_file():  # a pipe or a device holds nothing to lose
        return
    _refuse_inputs(path, inputs)
    if path.stat().st_size and _standard_output(path) is None and not is_earlier(target):
        raise SettingError(f"{path}: This is not {kind}, and would be lost. Move it, or write somewhere else.")


def check_output_folder(folder: Path, own_files: Collection[str], inputs: Inputs = ()) -> None:
    """Raises SettingError unless `folder` is new, empty, or holds one of `own_files`, and none of those is an input."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise SettingError(f"{folder}: This is a file. Name a folder with -o.")
    given = [Path(each) for each in inputs if each is not None]
    _refuse_inputs(folder, given)
    for name in own_files:
        _refuse_inputs(folder / name, given + [each / name for each in given])
    visible = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    if visible and set(own_files).isdisjoint(visible):
        raise SettingError(
            f"{folder}: This folder holds something else ({visible[0]}). Name a new or empty one with -o."
        )


def _refuse_inputs(path: Path, inputs: Inputs) -> None:
    for each in inputs:
        with suppress(OSError):  # one of the two is not on the disk
            if each is not None and path.samefile(each):
                raise SettingError(f"{path} is also an input, and would be lost. Write somewhere else.")


class Drafts:
    """Outputs that lie under hidden names beside their places, until `all_or_none` moves them there."""

    def __init__(self) -> None:
        self._streams: dict[Path, bytes] = {}
        self._folders: dict[Path, Path] = {}  # from the name that the user gave to the draft
        self._files: dict[Path, Path] = {}

    @contextmanager
    def file(self, path: Path) -> Iterator[BinaryIO]:
        """Opens the file that will be `path`."""
        with _errors_naming(path):
            if path.exists() and (not path.is_file() or _standard_output(path) is not None):
                content = io.BytesIO()
                yield content
                self._streams[path] = content.getvalue()
                return
            draft = self._files[path] = _hidden_beside(path)
            # Nobody may open the draft who could not open the earlier file.
            draft.touch(mode=0o600 if path.exists() else 0o666, exist_ok=False)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())

    @contextmanager
    def folder(self, path: Path) -> Iterator[Path]:
        """Gives the empty folder that will be `path`, in the place of all that is there."""
        with _errors_naming(path):
            draft = self._folders[path] = _hidden_beside(path)
            draft.mkdir(mode=0o700 if path.exists() else 0o777)
            yield draft

    def _publish(self) -> None:
        """What can still fail comes first. Renaming a file over another needs no room on the disk."""
        for path, draft in (self._folders | self._files).items():
            with _errors_naming(path):
                _keep_permissions(path, draft)
        for path, content in self._streams.items():
            with _errors_naming(path), _open_stream(path) as stream:
                stream.write(content)
        for path, draft in self._folders.items():
            with _errors_naming(path):
                _replace_folder(_follow_links(path), draft)
        for path, draft in self._files.items():
            with _errors_naming(path):
                draft.replace(_follow_links(path))

    def _discard(self) -> None:
        for draft in self._folders.values():
            shutil.rmtree(draft, ignore_errors=True)
        for draft in self._files.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def all_or_none() -> Iterator[Drafts]:
    """No output takes its place until the block has ended without an error, with all of them on the disk."""
    drafts = Drafts()
    try:
        yield drafts
        drafts._publish()
    finally:
        drafts._discard()


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """Opens a file that takes the place of `path` only once all of it is on the disk."""
    with all_or_none() as drafts, drafts.file(path) as file:
        yield file


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_file(path) as file:
        file.write(content)


def _follow_links(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises RuntimeError at a loop of links


def _hidden_beside(path: Path) -> Path:
    """On the same disk as what `path` leads to, since only there is a rename one step."""
    target = _follow_links(path)
    return target.with_name(f".{target.name[-_NAME_KEPT:]}.{os.urandom(4).hex()}{PARTIAL_SUFFIX}")


def _standard_output(path: Path) -> int | None:
    """The descriptor that already writes to `path`, as for /dev/stdout when the shell sends that to a file."""
    for descriptor in _STANDARD_OUTPUTS:
        with suppress(OSError):  # it is closed
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _open_stream(path: Path) -> BinaryIO:
    descriptor = _standard_output(path)
    return path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


def _keep_permissions(path: Path, draft: Path) -> None:
    try:
        earlier = path.stat()
    except FileNotFoundError:
        return
    if hasattr(os, "chown"):  # Windows has no owners of this kind
        with suppress(OSError):  # anyone may pick among their own groups, but only root may give a file away
            os.chown(draft, -1, earlier.st_gid)
            os.chown(draft, earlier.st_uid, -1)
    with suppress(PermissionError):  # a FAT disk has no modes
        draft.chmod(stat.S_IMODE(earlier.st_mode))


def _replace_folder(target: Path, draft: Path) -> None:
    """No system renames a folder over one that holds files, so the earlier one steps aside first."""
    if not target.exists():
        draft.rename(target)
        return
    earlier = target.rename(_hidden_beside(target))
    try:
        draft.rename(target)
    except BaseException:
        earlier.rename(target)
        raise
    shutil.rmtree(earlier, ignore_errors=True)


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """The user knows an output by its final name, and not by its draft's."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
