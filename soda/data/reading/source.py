"""The user's files, on the disk or in a zip, and their text."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from soda.data.example import Origin
from soda.errors import DataError

LARGEST_FILE = 128 << 20  # bytes, also of all that one zip unpacks to
MOST_FILES_IN_ZIP = 50_000
HIGHEST_COMPRESSION = 200  # sentences shrink about tenfold
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")  # a name is shown in messages, where these would steer a terminal
_FOREIGN_FOLDERS = frozenset({"node_modules", "__pycache__", "__MACOSX", "site-packages"})


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str  # with \n for every kind of line end

    @classmethod
    def decode(cls, name: str, content: bytes) -> "Source":
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise DataError(f"{name}:{line}: This is not UTF-8 text. Save the file as UTF-8.") from None
        if "\0" in text:
            raise DataError(f"{name}: This is not UTF-8 text: it has NUL bytes, as UTF-16 has. Save the file as UTF-8.")
        # Files that were joined into one keep their byte order marks.
        return cls(name, text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n"))

    def lines(self) -> list[str]:
        # Not splitlines(), which also cuts at characters that a sentence may hold.
        return self.text.removesuffix("\n").split("\n")

    def at(self, line: int | None = None) -> Origin:
        return Origin(self.name, line)


Opener = Callable[[str], Source | None]  # opens a file that the data names, if the user gave it too


@dataclass(frozen=True, slots=True)
class File:
    path: Path  # inside a zip, it goes on from the zip's own path
    content: Callable[[], bytes]

    @classmethod
    def on_disk(cls, path: Path) -> "File":
        return cls(path, partial(_read_bounded, path))

    def read(self) -> Source:
        return Source.decode(str(self.path), self.content())


def files_in_folder(folder: Path) -> list[File]:
    """Follows links, and enters no folder twice."""
    files = []
    entered = {folder.resolve()}
    for parent, folders, names in os.walk(folder, followlinks=True, onerror=_raise):
        inner = {Path(parent, name).resolve(): name for name in sorted(folders, reverse=True) if _is_users(name)}
        folders[:] = sorted(name for real, name in inner.items() if real not in entered)
        entered.update(inner)
        paths = (Path(parent, name) for name in sorted(names) if _is_users(name))
        files += [File.on_disk(path) for path in paths if path.is_file()]
    return files


def files_in_zip(path: Path) -> list[File]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            refuse_bomb(path, path.stat().st_size, members, cure="If you trust it, unpack it and give the folder.")
            files = []
            for member in members:
                name = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], member.filename.replace("\\", "/"))
                parts = [part for part in name.split("/") if part not in ("", ".")]
                if parts and all(map(_is_users, parts)):
                    with archive.open(member) as packed:
                        # Without a size, read() would unpack all of a member that lies about its own.
                        files.append(File(path.joinpath(*parts), partial(bytes, packed.read(member.file_size + 1))))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        cause = "it has a password" if "password" in str(error) else str(error) or "it is cut off"
        raise DataError(f"{path}: The zip cannot be read ({cause}). Unpack it, and give the folder.") from None
    return sorted(files, key=lambda file: file.path)


def refuse_bomb(path: Path, packed_size: int, members: list[zipfile.ZipInfo], *, cure: str) -> None:
    size = sum(member.file_size for member in members)
    if len(members) > MOST_FILES_IN_ZIP:
        problem = f"is past the limit of {MOST_FILES_IN_ZIP:,} files"
    elif size > LARGEST_FILE:
        problem = f"unpacks past the limit of {LARGEST_FILE >> 20} MiB"
    elif size > max(HIGHEST_COMPRESSION * packed_size, 1 << 20):
        problem = f"unpacks past the limit of {HIGHEST_COMPRESSION} times its size"
    elif any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        problem = "is not packed with Deflate, so no limit can be put on its size"
    else:
        return
    raise DataError(f"{path}: The zip {problem}. {cure}")


def _read_bounded(path: Path) -> bytes:
    content = bytearray()
    if path.stat().st_size <= LARGEST_FILE:
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded too.
            while len(content) <= LARGEST_FILE:
                if not (block := file.read(1 << 20)):
                    return bytes(content)
                content += block
    raise DataError(f"{path}: The file is past the limit of {LARGEST_FILE >> 20} MiB. Split it into several.")


def _is_users(name: str) -> bool:
    """Leaves out hidden files, the lock files of Office, and installed packages."""
    return not name.startswith((".", "~$")) and name not in _FOREIGN_FOLDERS


def _raise(error: OSError) -> None:
    raise error
