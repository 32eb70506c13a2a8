"""Packs the npm package."""

import gzip
import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from tools.web.programs import PACKAGE, ROOT, WASM, bundle, run

# Each file of the package, its source, and esbuild's options for it.
SCRIPTS = {
    "index.js": ("src/index.ts", "--format=esm"),
    "node.js": ("src/node.ts", "--format=esm", "--platform=node"),
    "soda.js": ("src/script.ts", "--format=iife", "--global-name=soda"),
}
_PUBLIC_TYPES = "index.d.ts", "errors.d.ts", "types.d.ts"
_FOR_THE_REPOSITORY = "private", "scripts", "devDependencies"


def pack(folder: Path) -> Path:
    """Gives the tarball, which it writes into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        content = Path(scratch, "package")
        (content / "types").mkdir(parents=True)
        for name, arguments in SCRIPTS.items():
            (content / name).write_text(bundle(*arguments), encoding="utf-8")
        run("tsc", "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", ".", "--outDir", scratch)
        for name in _PUBLIC_TYPES:
            shutil.copy(Path(scratch, "src", name), content / "types")
        for file in (WASM, PACKAGE / "README.md", ROOT / "LICENSE", ROOT / "NOTICE"):
            shutil.copy(file, content)
        manifest = json.loads((PACKAGE / "package.json").read_bytes())
        published = {name: value for name, value in manifest.items() if name not in _FOR_THE_REPOSITORY}
        (content / "package.json").write_text(json.dumps(published, indent=2) + "\n", encoding="utf-8")
        return folder / run("npm", "pack", content, "--silent", "--pack-destination", folder.resolve()).strip()


def gzipped_sizes(tarball: Path) -> dict[str, int]:
    """Of each file that a browser or Node may load, as `gzip` makes it with no options."""
    with tarfile.open(tarball) as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in (WASM.name, *SCRIPTS)}
        return {name: len(gzip.compress(file.read(), compresslevel=6)) for name, file in files.items() if file}
