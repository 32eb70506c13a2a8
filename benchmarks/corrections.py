"""What corrections fix and break on test sentences: with `soda train --from`, and with a plain retraining.

python -m benchmarks.corrections

A `base` model learns ten sentences an intent. The corrections are the first 40 of some other sentences that it gets
wrong. Further ones calibrate the first model and the plain retraining. `--from` is given no validation sentences.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import soda
from benchmarks.corpora import sentences_of
from benchmarks.few_examples.tasks import first_of_each_intent
from benchmarks.tables import add_result, fill, result
from soda.data.example import Example
from soda.data.reading import read_dataset

TASKS = {"snips": "SNIPS", "sample": "The sample"}
WAYS = {"plain": "Trained anew", "from": "`--from`"}
SEEDS = 0, 1
_CORRECTIONS, _CALIBRATING = 40, 140


def sentences(task: str, seed: int) -> tuple[list[Example], list[Example], list[Example]]:
    """To train on, to spare, and to test."""
    if task == "snips":
        whole, spare, test = (list(sentences_of("snips", split)) for split in ("train", "valid", "test"))
    else:
        sample = read_dataset(["sample"])
        whole, spare, test = sample.examples("train"), [], sample.examples("test")
    rng = Random(seed)
    train = first_of_each_intent(rng.sample(whole, len(whole)), 10)
    spare = spare or [each for each in whole if each not in train]
    return train, rng.sample(spare, len(spare)), test


def measure(task: str, seed: int, folder: Path) -> dict[str, Any]:
    def trained(name: str, data: Sequence[Example], **flags: Any) -> Path:
        return soda.train(data, folder / name, seed=seed, quiet=True, **flags).export("soda")[0]

    train, spare, test = sentences(task, seed)
    valid, tried = spare[:_CALIBRATING], spare[_CALIBRATING:]
    earlier = trained("earlier", train, valid=valid)
    wrong = [each.example for each in soda.evaluate(earlier, tried).outcomes if not each.handled_rightly]
    data = train + wrong[:_CORRECTIONS]
    found = {}
    for way, flags in {"plain": {"valid": valid}, "from": {"from_": folder / "earlier"}}.items():
        model = trained(way, data, **flags)
        changes = soda.evaluate(model, test, against=earlier).against
        found[way] = {
            "right_before": changes.right_before,
            "fixed": len(changes.fixed),
            "broke": len(changes.broke),
            "training_sentences_wrong": sum(not each.handled_rightly for each in soda.evaluate(model, data).outcomes),
        }
    return found


def rows() -> list[list[str]]:
    table = [["", "", "Right before", "Fixed", "Broke", "Training sentences wrong"]]
    for task, title in TASKS.items():
        for way, way_title in WAYS.items():
            runs = [result("corrections")[f"{task}/{seed}"][way] for seed in SEEDS]
            total = {name: sum(run[name] for run in runs) for name in runs[0]}
            broke = f"{total['broke']} ({total['broke'] / total['right_before']:.1%})"
            table.append(
                [title, way_title, total["right_before"], total["fixed"], broke, total["training_sentences_wrong"]]
            )
    return table


def main() -> None:
    for task in TASKS:
        for seed in SEEDS:
            with tempfile.TemporaryDirectory() as folder:
                print(task, seed, add_result("corrections", f"{task}/{seed}", measure(task, seed, Path(folder))))
    fill("docs/fixing.md", "corrections", rows(), left=2)


if __name__ == "__main__":
    main()
