"""Where the web's files are, and the programs that build them."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "packages" / "web"
# These are committed, so that `pip install` needs neither clang nor Node.
WASM = ROOT / "export" / "web" / "soda.wasm"
PAGE = ROOT / "export" / "web" / "page.html"


class BuildError(Exception):
    pass


def run(program: str, *arguments: object) -> str:
    """Runs a program of the system or of package.json in packages/web, and gives its output."""
    found = shutil.which(program, path=PACKAGE / "node_modules" / ".bin") or shutil.which(program)
    if not found:
        raise BuildError(f"{program} is missing. Install Node, and run 'make system-packages web-packages'.")
    done = subprocess.run([found, *map(str, arguments)], cwd=PACKAGE, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def bundle(source: str, *options: str) -> str:
    """One minified file, with all that `source` imports."""
    return run("esbuild", source, "--bundle", "--minify", "--target=es2022", "--log-level=warning", *options)
