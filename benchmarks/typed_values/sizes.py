"""What typed values add to the library, and to a model."""

import subprocess
import tempfile
from pathlib import Path

from soda.core.bare import CORE
from soda.data.kinds import Kind
from soda.locales.values.table import language_for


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


def library_bytes() -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        return {
            "with": arm64_bytes(Path(folder), "-O2"),
            "without": arm64_bytes(Path(folder), "-O2", "-DSODA_NO_RESOLVE"),
        }


def language_bytes(locale: str) -> int:
    """Of a model that has every kind."""
    return len(language_for(locale, frozenset(Kind)))
