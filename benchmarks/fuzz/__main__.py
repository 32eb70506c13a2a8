"""Fuzzes the C core with libFuzzer, under ASan and UBSan.

    python -m benchmarks.fuzz [--seconds 1200] [loader] [tokenizer] [decoder] [resolve] [language] [host]

It counts processor time, so a busy machine fuzzes no less. It goes on where it was stopped, and counts from nothing
once the core has changed. The inputs that it finds stay under build/benchmarks/fuzz.
"""

import argparse
import hashlib
import re
import sys
from pathlib import Path
from typing import Any

from benchmarks.corpora import WORK
from benchmarks.fuzz.targets import LONGEST_INPUT, build_targets, run_target
from benchmarks.machine import childrens_seconds
from benchmarks.tables import add_result, result
from soda.core import bare

TARGETS = list(LONGEST_INPUT)
_ROUND_SECONDS = 240  # the most that a stop loses


def core_digest() -> str:
    sources = b"".join(file.read_bytes() for file in sorted(bare.CORE.rglob("*.[ch]")))
    return hashlib.sha256(sources).hexdigest()[:16]


def fuzz(folder: Path, name: str, seconds: int) -> dict[str, Any]:
    """Until the target has had `seconds` on this core in all. Ends the program at a finding."""
    core, total = core_digest(), result("fuzz").get(name, {})
    if total.get("core") != core:
        total = {"core": core, "seconds": 0, "inputs": 0}
    while (left := seconds - total["seconds"]) > 0:
        before = childrens_seconds()
        done = run_target(folder, name, [f"-max_total_time={min(left, _ROUND_SECONDS)}"])
        if done.returncode:
            sys.exit(f"{done.stderr[-6000:]}\nA finding in {name}. Its input is in {folder}.")
        total["seconds"] += round(childrens_seconds() - before)
        total["inputs"] += int(re.findall(r"number_of_executed_units: (\d+)", done.stderr)[0])
        add_result("fuzz", name, total)
        print(f"{name}: {total['seconds']} of {seconds} s", file=sys.stderr)
    return total


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("targets", nargs="*", metavar="TARGET", help="by default, all")
    options.add_argument("--seconds", type=int, default=1200, help="of processor time, for each target")
    arguments = options.parse_args()
    if arguments.seconds < 1 or set(arguments.targets) - set(TARGETS):
        options.error(f"Give 1 second or more, and targets among: {', '.join(TARGETS)}.")
    folder = (WORK / "fuzz").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    build_targets(folder)
    for name in arguments.targets or TARGETS:
        print(name, "no finding", fuzz(folder, name, arguments.seconds))


if __name__ == "__main__":
    main()
