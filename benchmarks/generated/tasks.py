"""What each benchmark gives to `soda data generate`, and where the replies are kept."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.corpora import DATA
from benchmarks.few_examples.tasks import Task, task
from soda.data.example import Example
from soda.data.reading import read_dataset

HERE = Path(__file__).parent
REPLIES = HERE / "replies"


class Case(NamedTuple):
    corpus: str  # its folder in the public data
    per_intent: int


CASES = {
    "snips-10": Case("snips", 100),
    "snips-functions": Case("snips", 100),
    "restaurants8k-64": Case("few/restaurants8k", 400),
    "sofmattress": Case("few/hint3_sofmattress", 50),
    "banking-10": Case("few/clinc_banking_oos", 100),
}


def sentences(name: str) -> Task:
    if name == "snips-functions":
        return task("snips-10")._replace(train=[])
    if name == "banking-10":
        parts = ("train_10", "valid", "test", "oos_test")
        return Task(*(public_file(name, part) for part in parts))
    # SOFMattress has no validation split. Its figure does not depend on the calibration, so any sentences will do.
    return task(name)._replace(valid=task(name).valid or task(name).train)


def given(name: str) -> list[Any]:
    """All that the prompts are made from."""
    functions = json.loads((HERE / "snips_functions.json").read_bytes()) if name == "snips-functions" else []
    return [*functions, *sentences(name).train]


def public_file(name: str, part: str) -> list[Example]:
    return read_dataset([DATA / CASES[name].corpus / f"{part}.jsonl"]).everything()
