"""Keeps every benchmark's sentences out of the encoders."""

import json
from functools import cache

from benchmarks.corpora import DATA
from soda.data.reading import read_dataset
from soda.features.tokens import tokenize


def is_in_a_benchmark(text: str) -> bool:
    """MASSIVE's training part aside, which the corpus holds on purpose."""
    return _words(text) in _benchmark_sentences()


@cache
def _benchmark_sentences() -> set[tuple[str, ...]]:
    lines = (line for file in (DATA / "few").glob("*/*.jsonl") for line in file.read_bytes().splitlines())
    texts = [json.loads(line)["text"] for line in lines]
    for name in ("atis", "snips", "clinc150"):
        texts += [example.text for example in read_dataset([DATA / name]).everything()]
    for file in (DATA / "massive").glob("*.jsonl"):
        rows = map(json.loads, file.read_bytes().splitlines())
        texts += [row["utt"] for row in rows if row["partition"] != "train"]
    return set(map(_words, texts))


def _words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text))
