"""Trains on a few sentences an intent with `soda.train`, and scores the int8 .soda export on the test split.

python -m benchmarks.few_examples [PATTERN]...    such as 'banking77-10/base/*'; by default, every row

A row that is in the results is skipped: delete it there to measure it again. The docs are then redrawn by
`python -m benchmarks.few_examples.page`.
"""

import json
import sys
import tempfile
import time
from fnmatch import fnmatch
from typing import Any

from sklearn.metrics import roc_auc_score

import soda
from benchmarks.few_examples.peers import PEERS
from benchmarks.few_examples.rows import ROWS, Row
from benchmarks.few_examples.tasks import task
from benchmarks.tables import add_result, result
from tools.encoders.recipes import UNSEEN, path_of


def measure_soda(row: Row) -> dict[str, Any]:
    data = task(row.task)
    preset, _, start = row.model.partition("-")
    encoder = {"": None, "none": "none", "unseen": path_of(UNSEEN)}[start]
    locale = None if start == "none" else data.locale  # so that it keeps the English word bits, as is the default
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        model = soda.train(
            data.train,
            folder,
            valid=data.valid,
            preset=preset,
            encoder=encoder,
            locale=locale,
            seed=row.seed,
            quiet=True,
        )
        found: dict[str, Any] = {"cpu_seconds": round(time.process_time() - started)}
        (file,) = model.export("soda")
        found["bytes"], parser = file.stat().st_size, soda.load(file)
    scores = soda.evaluate(parser, data.test)
    found |= {name: getattr(scores, name) for name in ("intent_accuracy", "slot_f1", "rejected")}
    if data.unrelated:
        related, unrelated = (parser.parse_many(each.text for each in part) for part in (data.test, data.unrelated))
        found["auroc"] = _auroc([parse.confidence for parse in related], [parse.confidence for parse in unrelated])
        found["unrelated_rejected"] = sum(parse.rejected for parse in unrelated) / len(unrelated)
    return {name: figure for name, figure in found.items() if figure is not None}


def measure_peer(row: Row) -> dict[str, Any]:
    data = task(row.task)
    peer = PEERS[row.model]().fit([each.text for each in data.train], [each.intent for each in data.train])
    found = {"intent_accuracy": peer.score([each.text for each in data.test], [each.intent for each in data.test])}
    if data.unrelated:
        confidences = peer.predict_proba if hasattr(peer, "predict_proba") else peer.decision_function
        related, unrelated = (confidences([each.text for each in part]).max(1) for part in (data.test, data.unrelated))
        found["auroc"] = _auroc(list(related), list(unrelated))
    return found


def _auroc(related: list[float], unrelated: list[float]) -> float:
    return float(roc_auc_score([True] * len(related) + [False] * len(unrelated), related + unrelated))


def main() -> None:
    rows = [row for pattern in sys.argv[1:] or ["*"] for row in ROWS if fnmatch(row.name, pattern)]
    if not rows:
        sys.exit(f"{__doc__}\nThe rows are: {', '.join(row.name for row in ROWS)}")
    for row in rows:
        if row.name not in result("few_examples"):
            found = measure_peer(row) if row.model in PEERS else measure_soda(row)
            print(row.name, json.dumps(add_result("few_examples", row.name, found)), flush=True)


if __name__ == "__main__":
    main()
