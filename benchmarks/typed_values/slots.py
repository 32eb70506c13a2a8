"""The labelled slots of MASSIVE and SNIPS: the share that resolves, and a checked sample of their values."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from random import Random

import soda
from soda.data.kinds import Kind
from soda.data.reading import read_dataset

# Model-labelled. A key hashes a value with what it resolved to, so a changed result needs a new verdict.
VERDICTS = Path(__file__).with_name("verdicts.json")
NOW = datetime(2026, 3, 11, 14, 20, 5)
CHECKED = 200
# "Right for its span": words outside the labelled slot change the meaning, as in "next [Monday]".
OUTCOMES = ("right", "right_for_its_span", "wrong", "unjudged")
KINDS = {
    "massive": {"time": Kind.TIME, "date": Kind.DATE},
    "snips": {
        "timeRange": Kind.TIME,
        "year": Kind.DATE,
        "party_size_number": Kind.NUMBER,
        "rating_value": Kind.NUMBER,
        "best_rating": Kind.NUMBER,
    },
}


@dataclass(frozen=True)
class Value:
    corpus: str
    slot: str
    text: str
    sentence: str

    @property
    def resolved(self) -> int | float | str | None:
        return resolve(KINDS[self.corpus][self.slot], self.text)

    @property
    def key(self) -> str:
        described = json.dumps([self.corpus, self.slot, self.text, self.sentence, self.resolved])
        return hashlib.sha256(described.encode()).hexdigest()[:16]


def resolve(kind: Kind, text: str) -> int | float | str | None:
    found = soda.resolve(kind, text, now=NOW)
    return found and found.value


def values_in_test(data: Path) -> Iterator[Value]:
    with (data / "massive" / "en-US.jsonl").open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            for slot, text in re.findall(r"\[(\w+) : (.*?)\]", row["annot_utt"]):
                if row["partition"] == "test" and slot in KINDS["massive"]:
                    yield Value("massive", slot, text, row["utt"])
    for example in read_dataset([data / "snips"]).splits["test"]:
        for span in example.slots:
            if span.name in KINDS["snips"]:
                # Spaces are made single, so that a verdict's key does not depend on the reader's way with them.
                text, sentence = example.text[span.start : span.end], example.text
                yield Value("snips", span.name, " ".join(text.split()), " ".join(sentence.split()))


def shares(values: list[Value]) -> dict[str, dict[str, float]]:
    groups: dict[str, list[Value]] = defaultdict(list)
    for value in values:
        groups[f"{value.corpus} {value.slot}"].append(value)
    table: dict[str, dict[str, float]] = {}
    for name, group in {**dict(sorted(groups.items())), "all": values}.items():
        left = [value.text for value in group if value.resolved is None]
        table[name] = {
            "values": len(group),
            "resolved": len(group) - len(left),
            "share": round(1 - len(left) / len(group), 4),
            "unresolved_durations": sum(resolve(Kind.DURATION, text) is not None for text in left),
        }
    return table


def sample(values: list[Value]) -> list[Value]:
    """Distinct texts, since a plain sample would be mostly "today" and "6". Each comes with one of its sentences."""
    ordered = sorted(values, key=lambda value: (value.corpus, value.slot, value.text, value.sentence))
    distinct = {(KINDS[value.corpus][value.slot], value.text): value for value in ordered if value.resolved is not None}
    return Random(0).sample(list(distinct.values()), CHECKED)


def unjudged(values: list[Value]) -> list[Value]:
    verdicts = json.loads(VERDICTS.read_text())
    return [value for value in sample(values) if value.key not in verdicts]


def verdict_counts(values: list[Value]) -> dict[str, int]:
    verdicts = json.loads(VERDICTS.read_text())
    found = [verdicts.get(value.key, "unjudged") for value in sample(values)]
    return {verdict: found.count(verdict) for verdict in OUTCOMES}
