"""Typed values on public data: the share resolved, a checked sample, and the size on arm64.

python -m benchmarks.typed_values [--data FOLDER] [--unjudged]
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from random import Random

import soda
from soda.data.kinds import Kind
from soda.data.reading import read_dataset
from soda.files import write_atomically

HERE = Path(__file__).parent
CORE = HERE.parent / "soda" / "core"
RESULT = HERE / "results" / "typed_values.json"
# Model-labelled. A key hashes a value with what it resolved to, so a changed result needs a new verdict.
VERDICTS = HERE / "typed_values_verdicts.json"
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


def arm64_bytes(folder: Path, *flags: str) -> int:
    """The code and data of the whole core, linked as a library for Android."""
    library = folder / "libsoda.so"
    target = "-target aarch64-linux-android24 -std=c11 -fPIC -ffreestanding -nostdlib -nostdlibinc -shared"
    linking = "-fuse-ld=lld -fvisibility=hidden -fno-asynchronous-unwind-tables -fno-unwind-tables"
    sources = sorted(CORE.glob("*.c"))
    subprocess.run(["clang-19", *target.split(), *linking.split(), *flags, *sources, "-o", library], check=True)
    report = subprocess.run(["llvm-size-19", library], check=True, capture_output=True, text=True).stdout
    code, data = report.splitlines()[1].split()[:2]
    return int(code) + int(data)


def sizes(folder: Path) -> dict[str, dict[str, int]]:
    table = {}
    for level in ("-Os", "-O2"):
        whole, without = arm64_bytes(folder, level), arm64_bytes(folder, level, "-DSODA_NO_RESOLVE")
        table[level] = {"with": whole, "without": without, "added": whole - without}
    return table


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--data", type=Path, default=os.environ.get("SODA_DATA"), help="default: $SODA_DATA")
    options.add_argument("--unjudged", action="store_true", help="only list the sampled values that lack a verdict")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.data is None:
            options.error("Give the folder that holds massive/ and snips/, with --data or SODA_DATA.")
        values = list(values_in_test(arguments.data))
        verdicts, sampled = json.loads(VERDICTS.read_text()), sample(values)
        if arguments.unjudged:
            for value in sampled:
                if value.key not in verdicts:
                    print(value.key, value.sentence, f"{value.slot}: {value.text}", value.resolved, sep="\t")
            return
        found = [verdicts.get(value.key, "unjudged") for value in sampled]
        result = {
            "test_values": shares(values),
            "model_labelled_check": {verdict: found.count(verdict) for verdict in OUTCOMES},
            "arm64_bytes": sizes(Path(folder)),
        }
    report = json.dumps(result, indent=2) + "\n"
    write_atomically(RESULT, report.encode())
    print(report, end="")


if __name__ == "__main__":
    main()
