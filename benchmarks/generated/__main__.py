"""Runs `soda data generate --prompts` on the kept replies, trains `base` on the result, and scores its int8 export.

python -m benchmarks.generated [PATTERN]...    such as 'snips-*/with'; by default, every row

A row is a case, with or without the generated sentences. One that is in the results is skipped: delete it there to
measure it again. The table in the docs is then written anew.
"""

import json
import shutil
import sys
import tempfile
import time
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import numpy as np

import soda
from benchmarks.generated.tasks import CASES, REPLIES, given, sentences
from benchmarks.tables import add_result, fill, result

ROWS = [
    f"{case}/{how}" for how in ("with", "without") for case in CASES if (case, how) != ("snips-functions", "without")
]
_VALID_REJECTED = 0.05
_FIGURES = [
    ("SNIPS, 10 lines an intent", "snips-10", "Slot F1", "slot_f1"),
    ("", "snips-10", "Intent", "intent_accuracy"),
    ("SNIPS, function definitions alone", "snips-functions", "Slot F1", "slot_f1"),
    ("", "snips-functions", "Intent", "intent_accuracy"),
    ("RESTAURANTS-8K, 64 sentences", "restaurants8k-64", "Slot F1", "slot_f1"),
    ("SOFMattress", "sofmattress", "Intent, in scope", "intent_accuracy"),
    ("CLINC's banking intents, 10 each", "banking-10", "Intent", "intent_accuracy"),
    ("", "banking-10", "Near misses rejected, at 5% of valid sentences", "near_misses_rejected"),
]


def measure(case: str, with_generated: bool, folder: Path) -> dict[str, Any]:
    data, training, found = sentences(case), given(case), {}
    if with_generated:
        prompts = shutil.copytree(REPLIES / case, folder / "prompts")
        generated = soda.generate(
            training, folder / "sentences.yml", per_intent=CASES[case].per_intent, prompts=prompts
        )
        if generated.unanswered:
            sys.exit(f"{case}: {generated.unanswered[0].name} has no kept reply.")
        training, found["generated"] = [*training, *generated.examples], len(generated.examples)
    started = time.process_time()
    model = soda.train(training, folder / "model", valid=data.valid, preset="base", quiet=True)
    found["cpu_seconds"] = round(time.process_time() - started)
    if data.valid != data.train:
        found["on_validation"] = dict(model.scores)
    parser = soda.load(*model.export("soda"))
    scores = soda.evaluate(parser, data.test)
    found |= {name: getattr(scores, name) for name in ("intent_accuracy", "slot_f1") if getattr(scores, name)}
    if data.unrelated:
        valid, near = (
            np.array([parse.confidence for parse in parser.parse_many(each.text for each in part)])
            for part in (data.test, data.unrelated)
        )
        found["near_misses_rejected"] = float((near < np.quantile(valid, _VALID_REJECTED, method="lower")).mean())
        found["at_its_own_threshold"] = {
            "valid_rejected": float((valid < parser.threshold).mean()),
            "near_misses_rejected": float((near < parser.threshold).mean()),
        }
    return found


def write_table() -> None:
    found = result("generated")

    def cell(row: str, name: str) -> str:
        return f"{100 * found[row][name]:.1f}" if row in found else ""

    body = [
        [title, heading, cell(f"{case}/without", name), cell(f"{case}/with", name)]
        for title, case, heading, name in _FIGURES
    ]
    fill("docs/benchmarks.md", "generated", [["From", "", "Alone", "With generated sentences"], *body], left=2)


def main() -> None:
    rows = [row for pattern in sys.argv[1:] or ["*"] for row in ROWS if fnmatch(row, pattern)]
    if not rows:
        sys.exit(f"{__doc__}\nThe rows are: {', '.join(ROWS)}")
    for row in rows:
        if row not in result("generated"):
            case, how = row.split("/")
            with tempfile.TemporaryDirectory() as folder:
                found = measure(case, how == "with", Path(folder))
            print(row, json.dumps(add_result("generated", row, found)), flush=True)
    write_table()


if __name__ == "__main__":
    main()
