"""Compiles the core to WebAssembly with plain clang."""

import tempfile
from pathlib import Path

from tools.web.programs import PACKAGE, ROOT, run

CORE = ROOT / "soda" / "core"
_GLUE = PACKAGE / "src" / "core.c"
# Every browser that has SIMD has the others too.
_FEATURES = ["simd128", "bulk-memory", "nontrapping-fptoint", "sign-ext"]
_COMPILING = [
    *("--target=wasm32", "-std=c11", "-Oz", "-ffp-contract=off", "-fno-trapping-math"),
    *("-ffreestanding", "-fbuiltin", "-nostdlibinc", "-fvisibility=hidden", "-DSODA_API=", f"-I{CORE}"),
    *("-Wall", "-Wextra", "-Wshadow", "-Wno-unused-parameter", "-Werror"),
    # Loop strength reduction only adds bytes here, as the browser compiles the loops again.
    *("-mllvm", "-disable-lsr"),
    *(f"-m{feature}" for feature in _FEATURES),
]
# With the stack first, an overflow is a trap and not a change to the data. Addresses stay positive in JavaScript.
_LINKING = ["--no-entry", "--stack-first", f"--max-memory={2**31 - 2**16}", "-O2", "--strip-all"]
_SHRINKING = ["-Oz", "--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-sign-ext"]


def sources() -> list[Path]:
    core = (path for path in CORE.rglob("*.[ch]") if path.parent.name not in ("bindings", "programs"))
    return [*core, _GLUE, Path(__file__)]


def build() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        unit, linked, shrunk = (Path(folder, name) for name in ("soda.o", "linked.wasm", "soda.wasm"))
        run("clang-19", *_COMPILING, "-include", CORE / "soda.c", "-c", _GLUE, "-o", unit)
        run("wasm-ld-19", *_LINKING, unit, "-o", linked)
        run("wasm-opt", *_SHRINKING, linked, "-o", shrunk)
        return shrunk.read_bytes()
