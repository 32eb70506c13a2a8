"""Loads 10,000 cut or bit-flipped copies of each export. Every one must be refused with one of SoDA's errors.

python -m benchmarks.damage FOLDER    a training folder with its three exports
"""

import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import soda

RESULT = Path(__file__).parent / "results" / "damage.json"
COPIES = 10_000


def damaged(whole: bytes, rng: Random) -> bytes:
    """Two in three are damaged near an end, where the headers and the footer are."""
    size = len(whole)
    at = rng.choice([rng.randrange(size), rng.randrange(256), size - 1 - rng.randrange(256)])
    if rng.random() < 0.3:
        return whole[:at]
    return whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]


def outcomes(file: Path) -> dict[str, object]:
    whole, rng, counts, slowest = file.read_bytes(), Random(0), Counter[str](), 0.0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, file.name)
        for _ in range(COPIES):
            copy.write_bytes(damaged(whole, rng))
            started = time.process_time()
            try:
                soda.load(copy)
                counts["loaded"] += 1
            except soda.ModelError as error:
                counts[type(error).__name__] += 1
            slowest = max(slowest, time.process_time() - started)
    return {"loaded": 0, **counts, "slowest_milliseconds": round(slowest * 1000, 1)}


if __name__ == "__main__":
    result = {suffix: outcomes(Path(sys.argv[1], f"model.{suffix}")) for suffix in ("soda", "tflite", "onnx")}
    RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
    print(json.dumps(result, indent=1))
    sys.exit(any(each["loaded"] for each in result.values()))
