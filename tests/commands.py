"""Runs `soda` as a user does: in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

SODA = [sys.executable, "-m", "soda"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}  # this checkout, from any folder


def run_soda(*arguments, fails=False, **options):
    options.setdefault("env", ENVIRONMENT)
    done = subprocess.run([*SODA, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode in ((1, 2) if fails else (0,)), done.stderr
    return done
