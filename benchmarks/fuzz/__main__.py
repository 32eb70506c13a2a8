"""Fuzzes the C core with libFuzzer, under ASan and UBSan.

    python -m benchmarks.fuzz [--seconds 120] [loader] [tokenizer] [decoder] [resolve]

The inputs that it finds stay under build/benchmarks/fuzz, and the next run goes on from them.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

from benchmarks import typed_values
from benchmarks.corpora import WORK
from benchmarks.fuzz.targets import HERE, LONGEST_INPUT, build_targets, run_target
from soda.files import write_atomically

RESULT = HERE.parent / "results" / "fuzz.json"
TARGETS = [*LONGEST_INPUT, "resolve"]


def fuzz(folder: Path, name: str, seconds: int) -> dict[str, int]:
    """Ends the program at a finding."""
    if name == "resolve":
        with tempfile.TemporaryDirectory() as scratch:
            typed_values.fuzz(Path(scratch), seconds)
        return {"seconds": seconds}
    done = run_target(folder, name, [f"-max_total_time={seconds}"])
    if done.returncode:
        sys.exit(f"{done.stderr[-6000:]}\nA finding in {name}. Its input is in {folder}.")
    return {"seconds": seconds, "inputs": int(re.findall(r"number_of_executed_units: (\d+)", done.stderr)[0])}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all")
    options.add_argument("--seconds", type=int, default=120, help="for each target")
    arguments = options.parse_args()
    if arguments.seconds < 1 or set(arguments.targets) - set(TARGETS):
        options.error(f"Give 1 second or more, and targets among: {', '.join(TARGETS)}.")
    folder = (WORK / "fuzz").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    build_targets(folder)
    clean_runs = json.loads(RESULT.read_text()) if RESULT.exists() else {}
    for name in arguments.targets or TARGETS:
        print(f"Fuzzing {name} for {arguments.seconds} s", file=sys.stderr)
        clean_runs[name] = fuzz(folder, name, arguments.seconds)
        write_atomically(RESULT, (json.dumps(clean_runs, indent=1) + "\n").encode())
        print(name, "no finding", clean_runs[name])


if __name__ == "__main__":
    main()
