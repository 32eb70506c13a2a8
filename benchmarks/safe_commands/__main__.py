"""Measures what docs/safe-commands.md says, from int8 .soda files, and redraws its tables.

python -m benchmarks.safe_commands [PATTERN]...    such as 'home*' or 'snips'; by default, every row

The rows for SNIPS and MASSIVE share their models with benchmarks.accuracy, and train them if need be.
"""

import json
import sys
import tempfile
from fnmatch import fnmatch
from typing import Any

import soda
from benchmarks import accuracy, corpora
from benchmarks.safe_commands import joins, moods
from benchmarks.safe_commands.page import redraw
from benchmarks.tables import add_result

_CORPORA = "snips", "massive-en", "massive-de", "massive-ja"
ROWS = [*sorted(app.name for app in moods.APPS.iterdir() if app.is_dir()), *_CORPORA]


def measure_app(app: str) -> dict[str, Any]:
    """For each kind of sentence, how many there are and how many went wrong."""
    with tempfile.TemporaryDirectory() as folder:
        model = soda.train(moods.APPS / app / "train.md", folder, locale=moods.locale_of(app), quiet=True)
        parser = soda.load(model.export("soda")[0])
    examples = moods.sentences_of(app, "test")
    found = moods.mistakes(parser, examples)
    lookalikes = [each.text for each in examples if str(each.intent).startswith("lookalike")]
    found["lookalike_lost"] = [parse.rejected or bool(parse.then) for parse in parser.parse_many(lookalikes)]
    return {kind: {"sentences": len(wrong), "wrong": sum(wrong)} for kind, wrong in found.items()}


def measure_corpus(name: str) -> dict[str, Any]:
    parser = soda.load(accuracy.trained(accuracy.Row(name, "base")) / "model.soda")
    test = corpora.sentences_of(name)
    found: dict[str, Any] = {"split": joins.share_split(parser, test)}
    if name == "snips":
        found["other_joins"] = joins.shares_right(parser, joins.otherwise_joined(test))
        found["mixsnips"] = joins.shares_right(parser, joins.mixsnips("test"))
        found["split_of_massive"] = joins.share_split(parser, corpora.sentences_of("massive-en"))
    return found


def main() -> None:
    rows = [row for row in ROWS if any(fnmatch(row, pattern) for pattern in sys.argv[1:] or ["*"])]
    if not rows:
        sys.exit(f"{__doc__}\nThe rows are: {', '.join(ROWS)}")
    for row in rows:
        found = measure_corpus(row) if row in _CORPORA else measure_app(row)
        print(row, json.dumps(add_result("safe_commands", row, found)), flush=True)
    redraw()


if __name__ == "__main__":
    main()
