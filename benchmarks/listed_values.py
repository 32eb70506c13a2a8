"""What `with_values` gains and costs, on the model of the first 70 SNIPS lines of each intent.

python -m benchmarks.listed_values [valid]

Each of the four slots is given the split's own names, among 5,000 others from the training lines that the model never
saw. The bonus for a listed value was chosen on `valid`.
"""

import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

import soda
from benchmarks.accuracy import Row, trained
from benchmarks.corpora import sentences_of
from soda.data.example import Example
from soda.evaluation import metrics

RESULT = Path(__file__).parent / "results" / "listed_values.json"
LISTED = ("artist", "playlist", "album", "track")


def names(examples: list[Example], slot: str) -> set[str]:
    return {each.text[span.start : span.end] for each in examples for span in each.slots if span.name == slot}


def value_lists(examples: list[Example]) -> dict[str, list[str]]:
    train, rng = sentences_of("snips", "train"), Random(0)
    others = [(slot, name) for slot in LISTED for name in sorted(names(train, slot))]
    # SNIPS has too few of these, so titles of other works pass for albums and tracks, as they would in a real library.
    titles = sorted(names(train, "object_name") | names(train, "movie_name"))
    others += [(rng.choice(LISTED[2:]), name) for name in rng.sample(titles, 5000 - len(others))]
    return {slot: sorted(names(examples, slot) | {name for of, name in others if of == slot}) for slot in LISTED}


def accuracy(parser: soda.Parser, examples: list[Example]) -> dict[str, float]:
    listed, others = Counter[str](), Counter[str]()
    for name, score in metrics.score(examples, parser.parse_many(each.text for each in examples)).slots.items():
        (listed if name in LISTED else others).update(right=score.right, expected=score.expected, found=score.found)
    return {
        "listed_recall": round(listed["right"] / listed["expected"], 4),
        "listed_precision": round(listed["right"] / listed["found"], 4),
        "others_f1": round(2 * others["right"] / (others["expected"] + others["found"]), 4),
    }


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def cost(parser: soda.Parser, lists: dict[str, list[str]], texts: list[str]) -> dict[str, float]:
    """With 10,000 values."""
    pairs = [(slot, name + more) for more in ("", " live") for slot in LISTED for name in lists[slot]][:10_000]
    values = {slot: {name: f"id-{n}" for n, (of, name) in enumerate(pairs) if of == slot} for slot in LISTED}
    mine = parser.with_values(values)
    ratios = [
        seconds(lambda: list(map(mine.parse, texts))) / seconds(lambda: list(map(parser.parse, texts)))
        for _ in range(21)
    ]
    loads = [seconds(lambda: parser.with_values(values)) for _ in range(21)]
    return {
        "with_values_milliseconds": round(1000 * statistics.median(loads), 2),
        "parse_time_ratio": round(statistics.median(ratios), 3),
    }


def main(split: str = "test") -> None:
    parser, examples = soda.load(trained(Row("snips-70", "base")) / "model.soda"), sentences_of("snips", split)
    lists = value_lists(examples)
    result = {"without": accuracy(parser, examples), "with": accuracy(parser.with_values(lists), examples)}
    result["cost"] = cost(parser, lists, [each.text for each in examples])
    print(json.dumps(result, indent=1))
    if split == "test":
        RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
