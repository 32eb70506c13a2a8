"""Which model is measured on which task, and with how many seeds."""

from typing import NamedTuple

from benchmarks.few_examples.tasks import LOCALES

INTENT_TASKS = ("banking77-10", "clinc150-10", "hwu64-10", "sofmattress")
SLOT_TASKS = ("snips-10", "snips-70", "restaurants8k-64")
CURVE = (1, 2, 5, 10)  # sentences an intent of BANKING77


class Row(NamedTuple):
    task: str
    model: str  # a peer, or a preset, perhaps with -none or -unseen for its encoder
    seed: int = 0

    @property
    def name(self) -> str:
        return f"{self.task}/{self.model}/{self.seed}"


def _rows(tasks: tuple[str, ...], models: tuple[str, ...], seeds: int = 1) -> list[Row]:
    return [Row(task, model, seed) for seed in range(seeds) for model in models for task in tasks]


_MASSIVE = tuple(f"massive-{language}" for language in LOCALES)
ROWS = [
    *_rows(INTENT_TASKS + SLOT_TASKS, ("base", "large"), seeds=3),
    *_rows(INTENT_TASKS, ("small", "tiny"), seeds=3),
    *_rows(INTENT_TASKS, ("small-none", "tiny-none", "tf-idf", "minilm")),
    *_rows(_MASSIVE, ("base", "base-none")),
    *_rows(("massive-de",), ("base-unseen",)),
    *_rows(tuple(f"banking77-{count}" for count in CURVE if count != 10), ("base", "large", "tf-idf", "minilm")),
]
