"""A file of the user's, on the disk or in a zip."""

from dataclasses import dataclass
from pathlib import Path

from soda.data.example import Origin
from soda.errors import DataError

LARGEST_FILE = 256 << 20  # bytes


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str  # every line ends in \n

    @classmethod
    def read(cls, path: Path) -> "Source":
        with path.open("rb") as file:
            # A pipe has no size, so the read is bounded too.
            content = None if path.stat().st_size > LARGEST_FILE else file.read(LARGEST_FILE + 1)
        if content is None or len(content) > LARGEST_FILE:
            raise DataError(f"{path}: The file is past the limit of {LARGEST_FILE >> 20} MiB. Split it into several.")
        return cls.decode(str(path), content)

    @classmethod
    def decode(cls, name: str, content: bytes) -> "Source":
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise DataError(f"{name}:{line}: This is not UTF-8 text. Save the file as UTF-8.") from None
        if "\0" in text:
            raise DataError(f"{name}: This is not UTF-8 text: it has NUL bytes, as UTF-16 has. Save the file as UTF-8.")
        return cls(name, text.replace("\r\n", "\n").replace("\r", "\n"))

    def lines(self) -> list[str]:
        # Not splitlines(), which also cuts at characters that a sentence may hold.
        return self.text.removesuffix("\n").split("\n")

    def at(self, line: int | None = None) -> Origin:
        return Origin(self.name, line)
