"""How the time and memory of `soda data check` grow from 13,000 to 130,000 sentences, in three formats.

python -m benchmarks.data_reading [--data FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from soda.data.dataset import Dataset
from soda.data.reading import read_dataset
from soda.data.writing import write_dataset
from soda.files import write_atomically

RESULT = Path(__file__).parent / "results" / "data_reading.json"
SMALL, LARGE = 13_000, 130_000
ROUNDS = 3

# The peak that the kernel reports for a child starts from its parent's, so the child reads its own.
_MEASURED = """
import re, sys, time
from soda.cli.main import main
main(["data", "check", "--json", sys.argv[1]], standalone_mode=False)
print(time.process_time(), int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024)
"""


def cost(path: Path, sentences: int) -> tuple[float, float]:
    """CPU seconds and peak MiB of the whole process."""
    run = subprocess.run([sys.executable, "-c", _MEASURED, path], check=True, capture_output=True, text=True)
    report, figures = run.stdout.splitlines()
    assert json.loads(report)["sentences"] == sentences
    seconds, mebibytes = map(float, figures.split())
    return seconds, mebibytes


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--data", type=Path, default=os.environ.get("SODA_DATA", "../shared/data"))
    snips = read_dataset([options.parse_args().data / "snips"]).splits["train"][:SMALL]
    # A word of its own keeps each copy's sentences distinct, as those of a larger data set would be.
    examples = [replace(each, text=f"{each.text} {copy}") for copy in range(LARGE // SMALL) for each in snips]
    result = {}
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("jsonl", "yml", "conll"):
            paths = {size: Path(folder, f"{size}.{suffix}") for size in (1, SMALL, LARGE)}
            for size, path in paths.items():
                write_dataset(Dataset(unsplit=examples[:size]), path)
            rounds = [{size: cost(path, size) for size, path in paths.items()} for _ in range(ROUNDS)]
            figures = {}
            for index, name in enumerate(("cpu_seconds", "peak_mib")):
                start, small, large = (min(each[size][index] for each in rounds) for size in paths)
                found = {"start_up": start, str(SMALL): small, str(LARGE): large, "ratio": large / small}
                found["ratio_without_start_up"] = (large - start) / (small - start)
                figures[name] = {key: round(value, 2) for key, value in found.items()}
            result[suffix] = figures
            print(suffix, figures, flush=True)
    write_atomically(RESULT, (json.dumps(result, indent=2) + "\n").encode())


if __name__ == "__main__":
    main()
