import shutil
import subprocess
from pathlib import Path

import pytest

CORE = Path(__file__).parents[2] / "soda" / "core"
pytestmark = pytest.mark.skipif(
    not (shutil.which("clang-19") and shutil.which("llvm-nm-19")), reason="needs clang-19 and llvm-19"
)


def symbols(folder, which, *flags):
    strict = "-std=c11 -Os -ffreestanding -nostdlibinc -Wall -Wextra -Wpedantic -Wconversion -Werror -c"
    subprocess.run(["clang-19", *strict.split(), *flags, *CORE.glob("values/**/*.c")], cwd=folder, check=True)
    listed = subprocess.run(["llvm-nm-19", "-jA", which, *folder.glob("*.o")], check=True, capture_output=True)
    return {line.split()[-1] for line in listed.stdout.decode().splitlines()}


@pytest.mark.parametrize("target", ["armv7a-linux-androideabi24", "thumbv7em-none-eabi"])
def test_the_resolver_needs_no_arithmetic_from_a_runtime_library(tmp_path, target):
    needed = symbols(tmp_path, "--undefined-only", f"--target={target}")
    assert "soda_next_token" in needed
    assert {name for name in needed if not name.startswith(("soda_", "memcpy", "memset", "__aeabi_mem"))} <= {
        "__aeabi_unwind_cpp_pr0"  # named by ARM's unwind tables, and never called
    }


def test_the_build_flag_leaves_nothing_of_the_resolver(tmp_path):
    assert symbols(tmp_path, "--defined-only", "-DSODA_NO_RESOLVE") == set()
