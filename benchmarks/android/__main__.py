"""Measures the Android library on a desktop JVM, with the APK's own x86_64 code, and fills the tables of its page.

python -m benchmarks.android [size] [overhead] [agreement] [memory]
"""

import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.android import page
from benchmarks.android.parts import PARTS, Built
from benchmarks.corpora import WORK
from soda.files import write_atomically

RESULT = Path(__file__).parent.parent / "results" / "android.json"


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if not set(names) <= PARTS.keys():
        sys.exit(__doc__)
    built = Built.under(WORK.absolute() / "android")
    result: dict[str, Any] = json.loads(RESULT.read_bytes()) if RESULT.exists() else {}
    for name in names:
        result[name] = PARTS[name](built)
        print(name, json.dumps(result[name]))
        write_atomically(RESULT, json.dumps(result, indent=1).encode() + b"\n")
        page.fill_table(name, result[name])


if __name__ == "__main__":
    main()
