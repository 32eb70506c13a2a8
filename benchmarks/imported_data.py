"""What a model with the default settings learns from sentence templates alone, and from lookup tables.

python -m benchmarks.imported_data [templates] [lookup] [--data FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any

import soda
from soda.data.dataset import Dataset
from soda.data.example import Example
from soda.data.reading import read_dataset
from soda.data.writing import write_dataset
from soda.files import write_atomically

RESULT = Path(__file__).parent / "results" / "imported_data.json"
LINES_AN_INTENT = 70
LISTED_SLOTS = ("artist", "city", "playlist", "movie_name")
VALUES_A_SLOT = 100
SENTENCES_A_VALUE = 3


def trained_on(*data: Path) -> soda.Parser:
    """The int8 .soda export of a model that the command line trains."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "model")
        for arguments in (["train", *data, "-o", folder], ["export", folder, "--native"]):
            subprocess.run([sys.executable, "-m", "soda", *map(str, arguments)], check=True, stdout=sys.stderr)
        return soda.load(folder / "model.soda")


def templates(data: Path) -> dict[str, Any]:
    """Training sees nothing of `tests`, and so none of the names of areas and devices in its fixtures."""
    root = data / "formats" / "home_assistant"
    parser = trained_on(root / "sentences", root / "rules", root / "lists")
    tests = read_dataset([root / "tests"]).examples("test")
    parses = list(zip(tests, parser.parse_many(test.text for test in tests), strict=True))
    return {
        "sentences": len(tests),
        "top_intent_right": sum(parse.ranking[0].intent == test.intent for test, parse in parses) / len(tests),
        "right_and_not_rejected": sum(parse.intent == test.intent for test, parse in parses) / len(tests),
    }


def lookup(data: Path) -> dict[str, Any]:
    """The lists are values from the rest of SNIPS's training split. A second model, without them, is the control."""
    by_intent: dict[str | None, list[Example]] = defaultdict(list)
    for example in read_dataset([data / "snips"]).splits["train"]:
        by_intent[example.intent].append(example)
    kept = [example for examples in by_intent.values() for example in examples[:LINES_AN_INTENT]]
    held = "\n".join(f" {example.text} " for example in kept)
    rng = Random(0)
    values = {}
    for slot in LISTED_SLOTS:
        spans = ((each.text, span) for examples in by_intent.values() for each in examples for span in each.slots)
        texts = {text[span.start : span.end] for text, span in spans if span.name == slot}
        values[slot] = rng.sample(sorted(text for text in texts if f" {text} " not in held), VALUES_A_SLOT)
    result = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, lists in (("with_lists", values), ("without_lists", {})):
            write_dataset(Dataset(unsplit=kept, values=lists), Path(folder, "nlu.yml"))
            result[name] = share_found(trained_on(Path(folder, "nlu.yml")), kept, values)
    return result


def share_found(parser: soda.Parser, examples: list[Example], values: dict[str, list[str]]) -> dict[str, Any]:
    """Puts each value into training sentences, in the place of its slot. It must be found whole, as that slot."""
    rng = Random(0)
    right = 0
    by_slot = {}
    for slot, texts in values.items():
        places = [(each.text, span) for each in examples for span in each.slots if span.name == slot]
        trials = [(value, *place) for value in texts for place in rng.sample(places, SENTENCES_A_VALUE)]
        before = right
        for value, text, span in trials:
            slots = parser.parse(text[: span.start] + value + text[span.end :]).slots
            right += (slot, span.start, value) in [(each.name, each.start, each.text) for each in slots]
        by_slot[slot] = (right - before) / len(trials)
    count = SENTENCES_A_VALUE * sum(map(len, values.values()))
    return {"sentences": count, "found": right / count, "by_slot": by_slot}


def main() -> None:
    parts = {"templates": templates, "lookup": lookup}
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("parts", nargs="*", metavar="PART", help="default: both")
    options.add_argument("--data", type=Path, default=os.environ.get("SODA_DATA", "../shared/data"))
    arguments = options.parse_args()
    if not parts.keys() >= set(arguments.parts):
        options.error(f"The parts are: {', '.join(parts)}.")
    result = json.loads(RESULT.read_text(encoding="utf-8")) if RESULT.exists() else {}
    for name in arguments.parts or parts:
        result[name] = parts[name](arguments.data)
        write_atomically(RESULT, (json.dumps(result, indent=2, ensure_ascii=False) + "\n").encode())
        print(json.dumps({name: result[name]}, indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
