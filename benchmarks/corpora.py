"""The public data sets, by the names that the benchmarks use. tools/download_data.py fetches them."""

import json
import os
from collections import defaultdict
from pathlib import Path

from soda.data.dataset import Dataset
from soda.data.example import Example
from soda.data.reading import read_dataset
from soda.data.writing import write_dataset

DATA = Path(os.environ.get("SODA_DATA", "../shared/data"))
WORK = Path(os.environ.get("SODA_BENCHMARK_WORK", "build/benchmarks"))  # for trained models and derived data
_PATHS = {
    "atis": "atis",
    "snips": "snips",
    "massive-en": "massive/en-US.jsonl",
    "massive-de": "massive/de-DE.jsonl",
    "massive-ja": "massive/ja-JP.jsonl",
}


def training_data(name: str) -> Path:
    """ "snips-70" is the first 70 training lines of each intent, with no validation split."""
    if name in _PATHS:
        return DATA / _PATHS[name]
    corpus, _, count = name.rpartition("-")
    by_intent: dict[str | None, list[Example]] = defaultdict(list)
    for example in read_dataset([training_data(corpus)]).splits["train"]:
        by_intent[example.intent].append(example)
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / f"{name}.jsonl"
    write_dataset(Dataset(unsplit=[each for lines in by_intent.values() for each in lines[: int(count)]]), path)
    return path


def unlabeled_text(name: str) -> Path:
    """The training split without its labels, as an app's logs would be."""
    path = WORK / f"{name}.txt"
    path.write_text("".join(f"{each.text}\n" for each in sentences_of(name, "train")), encoding="utf-8")
    return path


def sentences_of(name: str, split: str = "test") -> list[Example]:
    """A cut-down data set has the whole one's test split."""
    return read_dataset([training_data(name if name in _PATHS else name.rpartition("-")[0])]).examples(split)


def unrelated_sentences() -> list[str]:
    """CLINC150's oos_test."""
    return [text for text, _ in json.loads((DATA / "clinc150" / "data_full.json").read_bytes())["oos_test"]]
