"""Reads the sentences that an encoder learns from: plain text, or any annotated data, gzipped or not."""

import gzip
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from soda.data.example import Example
from soda.data.reading import read_dataset
from soda.data.unlabeled import read_unlabeled
from soda.errors import DataError
from soda.features.tokens import tokenize

_MOST_TOKENS = 48  # commands are short, and a long sentence costs the teacher the most
_LARGEST_UNPACKED = 128 << 20  # as for any other file of sentences


@dataclass(frozen=True)
class Part:
    """One file of a corpus. Its intents are told apart only from one another, as sources label in their own ways."""

    name: str
    examples: Sequence[Example]


def corpus_files(paths: Sequence[str | Path]) -> list[Path]:
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.exists():
            raise DataError(f"{path}: There is no such file or folder.")
        inside = (each for each in path.glob("**/*") if each.is_file() and _may_hold_sentences(each.relative_to(path)))
        files += inside if path.is_dir() else [path]
    return sorted(set(files), key=lambda file: (file.name, file))


def _may_hold_sentences(file: Path) -> bool:
    """Not a hidden file, a README, or what pretraining itself writes."""
    is_ours = any(part.endswith((".encoder", ".unfinished")) for part in file.parts)
    return not is_ours and file.stem.lower() != "readme" and not any(part.startswith(".") for part in file.parts)


def read_corpus(paths: Sequence[str | Path]) -> list[Part]:
    parts = []
    for file in corpus_files(paths):
        examples = [each for each in _read(file) if 0 < len(tokenize(each.text)) <= _MOST_TOKENS]
        if examples:
            parts.append(Part(file.name, examples))
    if not parts:
        raise DataError(f"{', '.join(map(str, paths))}: There are no sentences of 1 to {_MOST_TOKENS} words.")
    return parts


def _read(file: Path) -> list[Example]:
    if file.suffix.lower() == ".gz":
        return _read_gzipped(file)
    if file.suffix.lower() == ".txt":
        return [Example(text) for text in read_unlabeled(file)]
    return read_dataset([file]).examples("train")


def _read_gzipped(file: Path) -> list[Example]:
    try:
        with gzip.open(file) as packed:
            content = packed.read(_LARGEST_UNPACKED + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DataError(f"{file}: This cannot be unpacked ({error}).") from None
    with TemporaryDirectory() as scratch:
        unpacked = Path(scratch, file.stem)
        unpacked.write_bytes(content)
        try:
            return _read(unpacked)
        except DataError as error:
            raise DataError(str(error).replace(str(unpacked), str(file))) from None
