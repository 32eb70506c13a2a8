"""The processor time of `soda train` and `soda export --native` on 100 sentences, beside release 1's.

python -m benchmarks.training_speed

It builds release 1 from this repository's history, and redraws the docs' table. Both run on one thread, with the
defaults, on the first lines of each of SNIPS's intents, and are scored on its test split.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import soda
from benchmarks import release_1
from benchmarks.corpora import sentences_of
from benchmarks.few_examples.tasks import first_of_each_intent
from benchmarks.tables import ROOT, add_result, fill
from soda.data.dataset import Dataset
from soda.data.writing import write_dataset

_SENTENCES = 100
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS")


def processor_seconds(source: Path, *arguments: object) -> float:
    """Of the `soda` in `source`, from its start to its exit."""
    environment = os.environ | dict.fromkeys(_THREADS, "1") | {"PYTHONPATH": str(source)}
    process = subprocess.Popen([sys.executable, "-m", "soda", *map(str, arguments)], cwd=source, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: soda {' '.join(map(str, arguments))}")
    return usage.ru_utime + usage.ru_stime


def measure(source: Path, data: Path, model: Path) -> dict[str, float | None]:
    train = processor_seconds(source, "train", data, "-o", model)
    export = processor_seconds(source, "export", model, "--native")
    scores = soda.evaluate(model / "model.soda", sentences_of("snips"))
    return {"train": train, "export": export, "slot_f1": scores.slot_f1, "intent_accuracy": scores.intent_accuracy}


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        data = work / "snips.jsonl"
        write_dataset(Dataset(unsplit=first_of_each_intent(sentences_of("snips", "train"), 15)[:_SENTENCES]), data)
        sources = {"release-1": release_1.built(work / "source"), "now": ROOT.resolve()}
        then, now = [add_result("training_speed", name, measure(sources[name], data, work / name)) for name in sources]
    times = {"`soda train`": "train", "`soda export --native`": "export"}
    scores = {"Slot F1": "slot_f1", "Intent": "intent_accuracy"}
    rows = [
        [f"{_SENTENCES} sentences of SNIPS", "Release 1", "Now", "Ratio"],
        *(
            [title, f"{then[key]:.1f} s", f"{now[key]:.1f} s", f"{now[key] / then[key]:.2f}"]
            for title, key in times.items()
        ),
        *([title, f"{100 * then[key]:.1f}", f"{100 * now[key]:.1f}", ""] for title, key in scores.items()),
    ]
    fill("docs/benchmarks.md", "training-speed", rows)


if __name__ == "__main__":
    main()
