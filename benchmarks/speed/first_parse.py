"""A cold start:  python -m benchmarks.speed.first_parse FOLDER CONTENDER TEXT

It prints the clock at its first result, its peak memory, and the bytes of its runtime's libraries.
"""

import re
import sys
import time
from pathlib import Path

from benchmarks.speed.contenders import Contender, parse_function


def main() -> None:
    root, name, text = sys.argv[1:]
    contender = Contender(*name.split("/"))
    parse_function(contender, Path(root))(text)
    ready = time.monotonic()
    # Not getrusage, whose peak starts at the parent's.
    peak = 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    package = Path(sys.modules[contender.runtime].__path__[0])
    mapped = set(map(Path, re.findall(r"/.*\.so\b.*", Path("/proc/self/maps").read_text())))
    print(ready, peak, sum(path.stat().st_size for path in mapped if path.is_relative_to(package.resolve())))


if __name__ == "__main__":
    main()
