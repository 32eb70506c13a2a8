"""What `with_values` gains and costs, on the model of the first 70 SNIPS lines of each intent.

python -m benchmarks.listed_values [valid]

Each of the four slots is given the split's own names, among 5,000 others from the training lines that the model never
saw. The limits in decode/lists/mentions.c were chosen on `valid`, and on other such training lines.

A name is found if its slot has its id, and an id is wrong if the sentence does not label that name. They are counted
for the sentences as they are, with each name misheard by a rule (no recogniser was run), and with the sentences' own
names taken off the lists, where every id is wrong.
"""

import json
import re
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
# Each changes one place in a name.
MISHEARINGS = {
    "spaces": [(r"(?<=[a-z]) (?=[a-z])", ""), (r"(?<=[a-z]{2}[^\Waeiou])(?=[^\Waeiouh][aeiou][a-z]{2})", " ")],
    "sounds": [("ck", "k"), ("ph", "f"), ("c(?=[aou])", "k"), (r"(?<=\w)y", "i"), (r"([^\W\daeiou])\1", r"\1")],
    "letters": [(r"(?<=[a-z])[a-z]", ""), (r"(?<=[a-z])[aiou]", "e"), (r"(?<=[a-z])([a-z])([a-z])", r"\2\1")],
}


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


def misheard(name: str, rules: list[tuple[str, str]], rng: Random) -> str:
    """The name itself if no rule applies."""
    matches = [(match, new) for old, new in rules for match in re.finditer(old, name)]
    changed = {name[: match.start()] + match.expand(new) + name[match.end() :] for match, new in matches} - {name}
    return rng.choice(sorted(changed)) if changed else name


def said_with(example: Example, rules: list[tuple[str, str]], rng: Random) -> tuple[str, set[str], set[str]]:
    """The sentence with its names misheard, the ids of all its names, and the ids of those that changed."""
    text, ids, changed = example.text, set(), set()
    for span in sorted(example.slots, key=lambda span: -span.start):
        if span.name in LISTED:
            name = example.text[span.start : span.end]
            heard = misheard(name, rules, rng)
            text = text[: span.start] + heard + text[span.end :]
            ids.add(id_of(span.name, name))
            changed |= {id_of(span.name, name)} if heard != name else set()
    return text, ids, changed


def id_of(slot: str, name: str) -> str:
    return f"id:{slot}:{name}"


def with_ids(parser: soda.Parser, lists: dict[str, list[str]]) -> soda.Parser:
    return parser.with_values({slot: {name: id_of(slot, name) for name in lists[slot]} for slot in LISTED})


def found_and_wrong(parser: soda.Parser, examples: list[Example], rules: list[tuple[str, str]]) -> dict[str, float]:
    """As shares of the names, or with `rules` of the names that they change."""
    rng, counts = Random(0), Counter[str]()
    for example in examples:
        text, ids, changed = said_with(example, rules, rng)
        counted = changed if rules else ids
        if counted or not rules:
            given = {slot.value for slot in parser.parse(text).slots if slot.value.startswith("id:")}
            counts.update(names=len(counted), found=len(counted & given), wrong=len(given - ids))
    return {"names": counts["names"], **{key: round(counts[key] / counts["names"], 4) for key in ("found", "wrong")}}


def mentions(parser: soda.Parser, lists: dict[str, list[str]], examples: list[Example]) -> dict[str, dict[str, float]]:
    mine = with_ids(parser, lists)
    own = {name for slot in LISTED for name in names(examples, slot)}
    others = with_ids(parser, {slot: [name for name in lists[slot] if name not in own] for slot in LISTED})
    return {
        "exact": found_and_wrong(mine, examples, []),
        **{kind: found_and_wrong(mine, examples, rules) for kind, rules in MISHEARINGS.items()},
        "unlisted": found_and_wrong(others, examples, []),
    }


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def cost(parser: soda.Parser, lists: dict[str, list[str]], examples: list[Example]) -> dict[str, float]:
    """With 10,000 values, from Python. The misheard sentences are the slowest, as each has a name to search for.

    Times of a parse are those of the quickest round, as other programs can only slow one down.
    """
    pairs = [(slot, name + more) for more in ("", " live") for slot in LISTED for name in lists[slot]][:10_000]
    values = {slot: {name: f"id-{n}" for n, (of, name) in enumerate(pairs) if of == slot} for slot in LISTED}
    mine, rng = parser.with_values(values), Random(0)
    texts = [each.text for each in examples]
    said = (said_with(each, MISHEARINGS["letters"], rng) for each in examples)
    slowest = [text for text, _, changed in said if changed]

    def microseconds(parser: soda.Parser, texts: list[str]) -> float:
        return 1e6 * seconds(lambda: list(map(parser.parse, texts))) / len(texts)

    rounds = [(microseconds(parser, texts), microseconds(mine, texts), microseconds(mine, slowest)) for _ in range(21)]
    loads = [seconds(lambda: parser.with_values(values)) for _ in range(21)]
    return {
        "with_values_milliseconds": round(1000 * statistics.median(loads), 2),
        "parse_time_ratio": round(statistics.median(listed / plain for plain, listed, _ in rounds), 3),
        "parse_microseconds": round(min(listed for _, listed, _ in rounds), 1),
        "misheard_parse_microseconds": round(min(misheard for *_, misheard in rounds), 1),
    }


def main(split: str = "test") -> None:
    parser, examples = soda.load(trained(Row("snips-70", "base")) / "model.soda"), sentences_of("snips", split)
    lists = value_lists(examples)
    result: dict[str, object] = {
        "without": accuracy(parser, examples),
        "with": accuracy(parser.with_values(lists), examples),
    }
    result["mentions"] = mentions(parser, lists, examples)
    result["cost"] = cost(parser, lists, examples)
    print(json.dumps(result, indent=1))
    if split == "test":
        RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
