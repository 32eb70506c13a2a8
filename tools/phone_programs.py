"""Builds the program of `soda bench --adb` for each ABI, into the package. Run it before building a release wheel."""

import shutil
import tempfile
from pathlib import Path

from soda.core.bare import ABIS, PROGRAMS, build_bench


def main() -> None:
    for abi in ABIS:
        with tempfile.TemporaryDirectory() as folder:
            print(shutil.copy(build_bench(abi, Path(folder)), PROGRAMS))


if __name__ == "__main__":
    main()
