"""Builds programs around the core for other processors, with clang and lld alone: no NDK and no C library."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from soda.errors import DeviceError

CORE = Path(__file__).parent
SOURCE = CORE / "soda.c"
PROGRAMS = CORE / "programs"
# By Android's names. A static program needs only the kernel, so it also runs on any other Linux.
ABIS = {
    "arm64-v8a": ["--target=aarch64-linux-gnu"],
    "armeabi-v7a": ["--target=armv7a-linux-gnueabi", "-mfpu=neon", "-mfloat-abi=softfp"],
    "x86_64": ["--target=x86_64-linux-gnu"],
}
FLAGS = ["-std=c11", "-O2", "-ffp-contract=off", "-ffreestanding", "-nostdlibinc", "-fno-stack-protector"]
_PAGE_SIZE = 16384  # the largest that Android uses; a program aligned to less does not start there
_VERSIONS = range(30, 15, -1)  # before 16, clang cannot build the dotprod kernels beside the others


def find_tool(name: str) -> str:
    """Debian names its LLVM programs by version."""
    if found := next(filter(None, map(shutil.which, [*(f"{name}-{version}" for version in _VERSIONS), name])), None):
        return found
    raise DeviceError(
        f"Building for the device needs clang and lld, and {name} is not on the PATH. "
        "Install them with 'sudo apt install clang lld' or 'brew install llvm lld'."
    )


def clang(*arguments: str | Path) -> None:
    done = subprocess.run([find_tool("clang"), *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise DeviceError(f"clang failed:\n{done.stderr.strip()}")


def compile_objects(flags: Sequence[str], sources: Iterable[Path], folder: Path) -> list[Path]:
    def compile_one(source: Path) -> Path:
        output = folder / f"{source.parent.name}-{source.stem}.o"
        clang(*FLAGS, *flags, f"-I{CORE}", "-c", source, "-o", output)
        return output

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def core_parts() -> list[Path]:
    """The files that soda.c includes, for a build that gives some of them flags of their own."""
    return [CORE / name for name in re.findall(r'#include "(.+\.c)"', SOURCE.read_text(encoding="utf-8"))]


def build_program(flags: Sequence[str], sources: Iterable[Path], output: Path, linking: Sequence[str] = ()) -> Path:
    """Links `sources` with the core. The object files stay beside `output`."""
    linker = find_tool("ld.lld")
    objects = compile_objects(flags, [SOURCE, PROGRAMS / "memory.c", PROGRAMS / "division.c", *sources], output.parent)
    clang(*flags, "-nostdlib", "-static", f"--ld-path={linker}", *linking, *objects, "-o", output)
    return output


def build_bench(abi: str, folder: Path) -> Path:
    sources = PROGRAMS / "linux.c", PROGRAMS / "bench.c"
    return build_program(
        ABIS[abi], sources, folder / f"bench-{abi}", ["-Wl,--strip-all", f"-Wl,-z,max-page-size={_PAGE_SIZE}"]
    )


def sentence_file(texts: Iterable[bytes]) -> bytes:
    """As programs/system.h reads it."""
    return b"".join(len(text).to_bytes(2, "little") + text for text in texts)
