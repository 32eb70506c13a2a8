"""Fuzzes the C core with libFuzzer, under ASan and UBSan.

    python -m benchmarks.fuzz [--seconds 900] [loader] [tokenizer] [decoder] [resolve]

The inputs that it finds stay under build/benchmarks/fuzz, and the next run goes on from them.
"""

import argparse
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.corpora import WORK
from benchmarks.fuzz.targets import HERE, LONGEST_INPUT, build_targets, run_target
from soda.files import write_atomically

RESULT = HERE.parent / "results" / "fuzz.json"
TARGETS = list(LONGEST_INPUT)


def fuzz(folder: Path, name: str, seconds: int) -> dict[str, int]:
    """Ends the program at a finding."""
    done = run_target(folder, name, [f"-max_total_time={seconds}"])
    if done.returncode:
        sys.exit(f"{done.stderr[-6000:]}\nA finding in {name}. Its input is in {folder}.")
    return {"seconds": seconds, "inputs": int(re.findall(r"number_of_executed_units: (\d+)", done.stderr)[0])}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all")
    options.add_argument("--seconds", type=int, default=900, help="for each target")
    arguments = options.parse_args()
    if arguments.seconds < 1 or set(arguments.targets) - set(TARGETS):
        options.error(f"Give 1 second or more, and targets among: {', '.join(TARGETS)}.")
    folder = (WORK / "fuzz").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    build_targets(folder)
    clean_runs = json.loads(RESULT.read_text()) if RESULT.exists() else {}
    names = arguments.targets or TARGETS
    print(f"Fuzzing {', '.join(names)} side by side for {arguments.seconds} s", file=sys.stderr)
    with ThreadPoolExecutor(len(names)) as pool:
        for name, run in zip(names, pool.map(lambda name: fuzz(folder, name, arguments.seconds), names), strict=True):
            clean_runs[name] = run
            write_atomically(RESULT, (json.dumps(clean_runs, indent=1) + "\n").encode())
            print(name, "no finding", run)


if __name__ == "__main__":
    main()
