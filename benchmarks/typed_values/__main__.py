"""Measures typed values, and redraws their tables in the docs.

    python -m benchmarks.typed_values [cases] [slots] [size] [--data FOLDER] [--unjudged]

`cases` reads values/ in the data's folder, and `slots` reads massive/ and snips/.
"""

import argparse
import os
from pathlib import Path

from benchmarks.tables import add_result, fill
from benchmarks.typed_values import cases, sizes, slots

_PARTS = ("cases", "slots", "size")
_GUIDE = "docs/typed-values.md"


def measure_cases(data: Path) -> None:
    scores = cases.scores(data / "values")
    found = {locale: {**counts, "bytes": sizes.language_bytes(locale)} for locale, counts in scores.items()}
    rows = [["Locale", "Cases", "Right", "Wrong", "Words in a model of every kind"]]
    for locale, each in add_result("typed_values", "cases", found).items():
        total = sum(scores[locale].values())
        shares = [f"{each[verdict] / total:.1%}" for verdict in ("right", "wrong")]
        rows.append([locale, str(total), *shares, f"{each['bytes'] / 1000:.1f} KB"])
    fill("docs/benchmarks.md", "typed-values", rows)


def measure_slots(data: Path) -> None:
    values = list(slots.values_in_test(data))
    shares = add_result("typed_values", "test_values", slots.shares(values))
    rows = [[name, each["values"], f"{each['share']:.1%}"] for name, each in shares.items()]
    fill(_GUIDE, "slots", [["Slot", "Values", "Resolved"], *rows])
    counts = add_result("typed_values", "model_labelled_check", slots.verdict_counts(values))
    fill(_GUIDE, "verdicts", [[name.replace("_", " ").capitalize() for name in counts], [*counts.values()]], left=0)


def measure_size() -> None:
    found = add_result("typed_values", "arm64_bytes", sizes.library_bytes())
    rows = [["The stripped library for arm64", "With typed values", "With `-DSODA_NO_RESOLVE`"]]
    for key, name in {"shipped": "As in the AAR", "no_host": "With no JNI and no `soda_host_` call"}.items():
        rows.append([name, *(f"{found[build][key] / 1000:.1f} KB" for build in ("with", "without"))])
    fill("docs/c.md", "size", rows)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("parts", nargs="*", metavar="PART", help="by default, all")
    options.add_argument("--data", type=Path, default=os.environ.get("SODA_DATA"), help="default: $SODA_DATA")
    options.add_argument("--unjudged", action="store_true", help="only list the sampled values that lack a verdict")
    arguments = options.parse_args()
    parts, data = arguments.parts or _PARTS, arguments.data
    if set(parts) - set(_PARTS):
        options.error(f"The parts are: {', '.join(_PARTS)}.")
    if data is None and set(parts) != {"size"}:
        options.error("Give the folder of the data, with --data or SODA_DATA.")
    if arguments.unjudged:
        for value in slots.unjudged(list(slots.values_in_test(data))):
            print(value.key, value.sentence, f"{value.slot}: {value.text}", value.resolved, sep="\t")
        return
    if "cases" in parts:
        if not any((data / "values").glob("*.jsonl")):
            options.error(f"{data / 'values'} has no cases.")
        measure_cases(data)
    if "slots" in parts:
        measure_slots(data)
    if "size" in parts:
        measure_size()


if __name__ == "__main__":
    main()
