"""Reads plain sentences, one a line, for a teacher to label."""

from pathlib import Path

from soda.data.reading.source import File
from soda.errors import DataError, TextError
from soda.features.tokens import tokenize

_STRUCTURED = {".csv", ".tsv", ".json", ".jsonl", ".yml", ".yaml", ".conll"}


def read_unlabeled(path: Path) -> list[str]:
    if path.suffix.lower() in _STRUCTURED:
        raise DataError(f"{path}: Its markup would be taken for words. Give a text file with one sentence a line.")
    source, sentences = File.on_disk(path).read(), []
    for number, line in enumerate(source.lines(), 1):
        try:
            if tokenize(line):
                sentences.append(line.strip())
        except TextError as error:
            raise DataError(f"{source.at(number)}: {error}") from None
    if not sentences:
        raise DataError(f"{path}: There are no sentences. Write one a line.")
    return sentences
