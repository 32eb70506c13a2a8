"""Release 1, built from this repository's history, for the benchmarks that compare with it."""

import subprocess
import sys
from pathlib import Path

from benchmarks.tables import ROOT

COMMIT = "5810635"


def built(folder: Path) -> Path:
    """Python imports that release when it runs with `folder` as its PYTHONPATH."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    subprocess.run([sys.executable, "setup.py", "-q", "build_ext", "--inplace"], cwd=folder, check=True)
    (folder / "soda" / "export").symlink_to(folder / "export")  # where an install puts it
    return folder
