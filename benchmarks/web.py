"""The npm package's size, its speed in Node, and its memory over a million parses. It fails if that grows.

python -m benchmarks.web [--check | --size]

With --check, it leaves the results and docs/web.md as they are. With --size, it measures only the size anew.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.machine import processor
from benchmarks.tables import add_result, fill, result
from soda.data.reading import read_dataset
from soda.loading import SAMPLE
from tools.web import package

PARSES = 1_000_000
# From the first tenth to any later one. A leak of one 8-byte value a parse would be 7 MB.
MOST_GROWTH = {"held": 500_000, "resident": 5_000_000}


def install(folder: Path) -> Path:
    """Packs the package, installs it into `folder`, and gives the tarball."""
    tarball = package.pack(folder)
    (folder / "package.json").write_text("{}")
    subprocess.run(["npm", "install", "--silent", "--offline", "--no-audit", tarball], cwd=folder, check=True)
    return tarball


def measure(folder: Path) -> dict[str, Any]:
    tarball = install(folder)
    program = shutil.copy(Path(__file__).parent / "programs" / "web.mjs", folder)
    sentences = folder / "sentences.json"
    sentences.write_text(json.dumps([example.text for example in read_dataset(["sample"]).examples("test")]))
    print(f"Parsing {PARSES:,} sentences, which takes a few minutes.", file=sys.stderr)
    printed = subprocess.check_output(["node", "--expose-gc", program, SAMPLE, sentences, str(PARSES)], cwd=folder)
    return {**json.loads(printed), "gzipped": package.gzipped_sizes(tarball), "processor": processor()}


def publish(found: dict[str, Any]) -> None:
    def memory(name: str) -> str:
        return " → ".join(f"{tenth[name] / 1e6:.1f}" for tenth in (found["tenths"][0], found["tenths"][-1])) + " MB"

    add_result("web", "node", found)
    wasm, script = found["gzipped"]["soda.wasm"], max(found["gzipped"][name] for name in package.SCRIPTS)
    rows = [
        [f"Node {found['node']}, {found['processor']}", ""],
        ["WebAssembly and JavaScript, gzipped", f"{wasm / 1000:.1f} + {script / 1000:.1f} KB"],
        ["A parse with the sample's `small` model, in processor time", f"{found['microseconds']:.0f} µs"],
        [f"Heap, buffers and WebAssembly memory, from {PARSES // 10:,} parses to {PARSES:,}", memory("held")],
        ["The whole process, likewise", memory("resident")],
    ]
    fill("docs/web.md", "web", rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if "--size" in sys.argv:
            found = result("web")["node"] | {"gzipped": package.gzipped_sizes(package.pack(Path(folder)))}
        else:
            found = measure(Path(folder))
    print(json.dumps(found))
    if "--check" not in sys.argv:
        publish(found)
    for name, limit in MOST_GROWTH.items():
        growth = max(tenth[name] for tenth in found["tenths"]) - found["tenths"][0][name]
        if growth > limit:
            sys.exit(f"The {name} memory grew by {growth / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
