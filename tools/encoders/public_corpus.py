"""Chooses the sentences that the shipped encoders learn from, and writes them as files for `soda pretrain`."""

import gzip
import json
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.corpora import DATA
from soda.features.tokens import tokenize
from tools.encoders.benchmark_sentences import is_in_a_benchmark

# The most sentences taken from a source. Requests to an assistant come first, and the rest widen the vocabulary.
_ENGLISH = {
    "multidogo": 26_000,
    "star": 20_000,
    "thingpedia": 18_000,
    "multiwoz": 12_000,
    "metatool": 8_000,
    "webshop": 5_000,
    "nl2bash": 2_000,
    "medquad": 2_000,
    "casino": 3_000,
    "woz": 2_000,
    "taskmaster": 4_000,
    "persona_chat": 8_000,
    "self_dialogue": 24_000,
    "simplequestions": 16_000,
    "tatoeba": 44_000,
    "common_voice": 10_000,
}
_OTHERS = {"tatoeba": 16_000, "common_voice": 3_000, "multiwoz": 4_000, "crosswoz": 3_000, "woz": 2_000}
_MOST_WORDS = {"zh": 40, "ja": 40}  # where a character is a token
_MOST_WORDS_ELSEWHERE = 28


def write_public_sources(language: str, folder: Path) -> None:
    """A file for each source, without any sentence of a benchmark."""
    folder.mkdir(parents=True, exist_ok=True)
    longest = _MOST_WORDS.get(language, _MOST_WORDS_ELSEWHERE)
    for file in sorted((DATA / "corpus" / language).glob("*.jsonl.gz")):
        source = file.name.removesuffix(".jsonl.gz")
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        Random(source).shuffle(rows)
        rows = [row for row in rows if 0 < len(tokenize(row["text"])) <= longest and not is_in_a_benchmark(row["text"])]
        rows = rows[: (_ENGLISH if language == "en" else _OTHERS).get(source)]
        # In a file with slots, a sentence without any counts as having none. Only some of MultiWOZ was annotated.
        annotated = [row for row in rows if "slots" in row or "intent" in row]
        _write_annotated(annotated, folder / f"{source}.jsonl")
        if plain := [" ".join(row["text"].split()) for row in rows if "slots" not in row and "intent" not in row]:
            (folder / f"{source}.txt").write_text("\n".join(plain) + "\n", encoding="utf-8")


def _write_annotated(rows: list[dict[str, Any]], path: Path) -> None:
    kept = [{key: row[key] for key in ("text", "intent", "slots") if key in row} for row in rows]
    if kept:
        path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in kept), encoding="utf-8")
