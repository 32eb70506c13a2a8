"""Trains, exports and scores every row of the accuracy tables, with the commands that a user would run.

python -m benchmarks.accuracy [PATTERN]...    such as 'atis-paper*'; by default, every row

It goes on where it was stopped. Delete a row's folder under build/benchmarks to train it again. The tables in the docs
are then redrawn by `python -m benchmarks.accuracy_tables`.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import soda
from benchmarks import robustness
from benchmarks.corpora import WORK, sentences_of, training_data, unlabeled_text, unrelated_sentences
from benchmarks.machine import processor
from benchmarks.tables import add_result
from soda.data.example import Example
from soda.data.reading import read_dataset
from soda.evaluation import metrics
from soda.export.agreement import agreement
from soda.files import write_atomically
from soda.loading import size_of
from soda.runtime.description import describe

_KEPT = (*metrics.HEADLINE, "rejected", "intent_calibration_error", "slot_calibration_error")


@dataclass(frozen=True)
class Row:
    data: str
    model: str  # a preset, "teacher" or "crfsuite"
    variant: str = ""
    settings: tuple[str, ...] = ()
    seed: int = 0

    @property
    def name(self) -> str:
        return "-".join(filter(None, [self.data, self.model, self.variant, self.seed and f"seed{self.seed}"]))


_SIZES = {"small": (100, 32), "medium": (200, 64)}  # the paper's network with a narrower projection and LSTM
ROWS = [
    *(Row("atis", "paper", seed=seed) for seed in range(3)),
    Row("snips", "paper"),
    Row("atis", "paper", "hadamard", ("conditioning=hadamard",)),
    Row("atis", "paper", "no-cnn", ("character_filters=0",)),
    Row("atis", "paper", "no-crf", ("crf=none",)),
    *(
        Row(
            "atis",
            "paper",
            name,
            (f"projection_bits={d}", f"embedding_size={d}", f"lstm_units={h}", f"attention_size={h}"),
        )
        for name, (d, h) in _SIZES.items()
    ),
    *(Row(data, model) for data in ("atis", "snips") for model in ("large", "base", "small", "tiny", "crfsuite")),
    *(Row(data, model, "none") for data in ("atis", "snips") for model in ("base", "small", "tiny")),
    *(Row(data, "base") for data in ("snips-70", "snips-10")),
    *(Row(data, "base", "none", seed=seed) for data in ("snips-70", "snips-10") for seed in range(3)),
    *(Row(data, "crfsuite") for data in ("snips-70", "snips-10")),
    Row("snips-70", "teacher"),
    *(Row("snips-70", "base", "distilled", seed=seed) for seed in range(3)),
    Row("snips-70", "base", "unlabeled"),
    *(Row(f"massive-{language}", "base", variant) for language in ("en", "de", "ja") for variant in ("", "none")),
]
_WITH_A_TEACHER = "distilled", "unlabeled"


def run(*arguments: object) -> dict[str, Any]:
    """Runs `soda`, and gives what it cost."""
    started = time.monotonic()
    process = subprocess.Popen([sys.executable, "-m", "soda", *map(str, arguments)], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: soda {' '.join(map(str, arguments))}")
    return {
        "processor": processor(),
        "seconds": round(time.monotonic() - started),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime),
        "peak_megabytes": round(usage.ru_maxrss / 1000),
    }


def trained(row: Row) -> Path:
    """The row's folder, which is trained and exported first if need be."""
    folder = WORK / row.name
    if (folder / "cost.json").exists():
        return folder
    common = [training_data(row.data), "-o", folder, "--seed", row.seed, "--resume"]
    if row.model == "teacher":
        cost = run("teacher", "train", *common, "--encoder", "sentence-transformers/all-MiniLM-L6-v2")
    else:
        cost = run("train", *common, *_training_options(row))
        in_every_format = row in (Row("snips", "paper"), Row("atis", row.model))
        run("export", folder, *([] if in_every_format else ["--native"]))
    write_atomically(folder / "cost.json", json.dumps(cost).encode())
    return folder


def _training_options(row: Row) -> list[object]:
    options: list[object] = ["--preset", row.model, *(f"--set={each}" for each in row.settings)]
    if row.variant in ("none", *_WITH_A_TEACHER):
        options += ["--encoder", "none"]
    elif row.data.startswith("massive"):
        options += ["--locale", row.data.removeprefix("massive-")]
    if row.variant in _WITH_A_TEACHER:
        options += ["--teacher", trained(Row(row.data, "teacher"))]
    if row.variant == "unlabeled":
        options += ["--unlabeled", unlabeled_text("snips")]
    return options


def scores(parser: soda.Parser, test: list[Example]) -> dict[str, Any]:
    found = metrics.score(test, parser.parse_many(each.text for each in test)).to_dict()
    return {name: found[name] for name in _KEPT}


def measure(row: Row) -> dict[str, Any]:
    test = sentences_of(row.data)
    if row.model == "crfsuite":
        from benchmarks import baseline

        return baseline.measure(read_dataset([training_data(row.data)]).examples("train"), test)
    folder = trained(row)
    model = folder if row.model == "teacher" else folder / "model.soda"
    parser = soda.load(model)
    found = {"bytes": size_of(model), **scores(parser, test)}
    found["training"] = json.loads((folder / "cost.json").read_bytes())
    if row.model == "teacher":
        return found
    found["parameters"] = describe(parser)["training"]["parameters"]
    if row.data.startswith("snips"):
        unrelated = parser.parse_many(unrelated_sentences())
        found["unrelated_rejected"] = sum(parse.rejected for parse in unrelated) / len(unrelated)
        found |= robustness.measure(parser, test)
    if row == Row(row.data, "paper"):
        texts, in_keras = [each.text for each in test], soda.load(folder)
        expected, found["formats"] = in_keras.parse_many(texts), {"float32": scores(in_keras, test)}
        for file in sorted(folder.glob("model.*")):
            parser = soda.load(file)
            same = {"bytes": file.stat().st_size, "same_as_float32": agreement(parser.parse_many(texts), expected)}
            found["formats"][file.suffix[1:]] = scores(parser, test) | same
    return found


def main() -> None:
    rows = [row for row in ROWS if any(fnmatch(row.name, pattern) for pattern in sys.argv[1:] or ["*"])]
    if not rows:
        sys.exit(f"{__doc__}\nThe rows are: {', '.join(row.name for row in ROWS)}")
    WORK.mkdir(parents=True, exist_ok=True)
    for row in rows:
        print(row.name, json.dumps(add_result("accuracy", row.name, measure(row))), flush=True)


if __name__ == "__main__":
    main()
