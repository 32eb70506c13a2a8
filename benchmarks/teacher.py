"""Trains teachers with `soda teacher train`, and scores them on the test splits.

    python -m benchmarks.teacher [RUN...] [--models FOLDER]

Each run's figures join benchmarks/results/teacher.json as it ends. A stopped run resumes, and a finished teacher in
--models is scored without training again.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

import soda
from benchmarks.corpora import WORK, sentences_of, training_data
from benchmarks.machine import childrens_seconds, processor
from soda.data.example import Example, Span
from soda.evaluation.metrics import HEADLINE, score
from soda.files import write_atomically
from soda.loading import size_of
from soda.runtime.description import describe
from soda.runtime.results import Slot
from soda.teacher.folder import CHECKPOINT, TEACHER

RESULTS = Path(__file__).parent / "results" / "teacher.json"
MINILM, BERT = "sentence-transformers/all-MiniLM-L6-v2", "google-bert/bert-base-uncased"


class Run(NamedTuple):
    data: str
    encoder: str
    settings: tuple[str, ...] = ()


# The recipes are those that one processor core can afford.
_QUICK = ("batch_size=32", "bfloat16=true")
_ABLATED = ("batch_size=32", "epochs=2", "learning_rate=3e-4")
RUNS = {
    "atis": Run("atis", MINILM, (*_QUICK, "epochs=4")),
    "atis-bert": Run("atis", BERT, (*_QUICK, "epochs=5", "learning_rate=1e-4")),
    "snips-bert": Run("snips", BERT, (*_QUICK, "epochs=5", "learning_rate=1e-4")),
    "atis-whole": Run("atis", MINILM, _ABLATED),
    "atis-no-attention": Run("atis", MINILM, (*_ABLATED, "wordpiece_attention=false")),
    "atis-no-intent-feature": Run("atis", MINILM, (*_ABLATED, "intent_feature=false")),
    "atis-joint-bert": Run("atis", MINILM, (*_ABLATED, "wordpiece_attention=false", "intent_feature=false")),
    "atis-no-crf": Run("atis", MINILM, (*_ABLATED, "crf=false")),
    "atis-slots-only": Run("atis", MINILM, (*_ABLATED, "intents=false")),
}


def train(run: Run, data: Path, folder: Path) -> dict[str, float]:
    """Gives the cost, unless an earlier sitting did part of the work."""
    resumed = (folder / CHECKPOINT).exists()
    command = [sys.executable, "-m", "soda", "teacher", "train", str(data), "-o", str(folder), "--resume"]
    command += ["--encoder", run.encoder, *(f"--set={each}" for each in run.settings)]
    threads = dict.fromkeys(("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "OMP_NUM_THREADS"), "1")
    started, before = time.monotonic(), childrens_seconds()
    subprocess.run(command, check=True, env=threads | dict(os.environ))
    used = childrens_seconds() - before
    return {} if resumed else {"processor_seconds": round(used), "wall_seconds": round(time.monotonic() - started)}


def word_tags(text: str, slots: Sequence[Span | Slot]) -> list[str]:
    """The BIO tag of each of the data's own words, which spaces part."""
    words = list(re.finditer(r"\S+", text))
    tags = ["O"] * len(words)
    for slot in slots:
        touched = [at for at, word in enumerate(words) if word.start() < slot.end and slot.start < word.end()]
        for at in touched:
            tags[at] = f"{'B' if at == touched[0] else 'I'}-{slot.name}"
    return tags


def measure(parser: soda.Parser, examples: Sequence[Example]) -> dict[str, Any]:
    parses = parser.parse_many([example.text for example in examples], threads=1)
    scores = score(examples, parses, has_intents=bool(parser.intents))
    right = [
        expected == found
        for example, parse in zip(examples, parses, strict=True)
        for expected, found in zip(
            word_tags(example.text, example.slots), word_tags(parse.text, parse.slots), strict=True
        )
    ]
    # Each word has one tag, so when O counts as a class, the micro-averaged F1 is the share of right tags.
    figures = {name: getattr(scores, name) for name in HEADLINE} | {"token_f1_with_o": sum(right) / len(right)}
    return {name: figure and round(figure, 5) for name, figure in figures.items()}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RUNS)))
@click.option("--models", type=Path, default=WORK, help="Where the teachers are kept.")
def main(names: Sequence[str], models: Path) -> None:
    models.mkdir(parents=True, exist_ok=True)
    for name in names or RUNS:
        run, folder = RUNS[name], models / f"teacher-{name}"
        finished = (folder / TEACHER).exists() and not (folder / CHECKPOINT).exists()
        cost = None if finished else train(run, training_data(run.data), folder)
        parser = soda.load(folder)
        result = {"fingerprint": parser.fingerprint, **describe(parser)["training"], "size_bytes": size_of(folder)}
        result["test"] = measure(parser, sentences_of(run.data))
        results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
        if cost is not None:
            result["cost"] = {"processor": processor(), **cost}
        elif results.get(name, {}).get("fingerprint") == parser.fingerprint and "cost" in results[name]:
            result["cost"] = results[name]["cost"]
        write_atomically(RESULTS, json.dumps(results | {name: result}, indent=1).encode() + b"\n")
        click.echo(f"{name}: {result['test']}")


if __name__ == "__main__":
    main()
