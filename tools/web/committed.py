"""Keeps the built files in export/web in step with their sources."""

import hashlib
import json
from pathlib import Path

from tools.web import page, wasm
from tools.web.programs import PAGE, ROOT, WASM

MAKERS = {WASM: wasm, PAGE: page}
_DIGESTS = WASM.with_name("digests.json")


def stale() -> list[Path]:
    """Those that have changed, or whose sources have, since they were built. It needs no compiler."""
    recorded = json.loads(_DIGESTS.read_bytes()) if _DIGESTS.exists() else {}
    return [file for file in MAKERS if not file.exists() or recorded.get(file.name) != _digest(file)]


def refresh() -> list[Path]:
    """Gives the files that it had to build."""
    files = stale()
    for file in files:
        file.write_bytes(MAKERS[file].build())
    if files:
        _DIGESTS.write_text(json.dumps({file.name: _digest(file) for file in MAKERS}, indent=1) + "\n")
    return files


def _digest(file: Path) -> str:
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(ROOT).as_posix() for path in [*MAKERS[file].sources(), file]):
        digest.update(name.encode() + hashlib.sha256((ROOT / name).read_bytes()).digest())
    return digest.hexdigest()
