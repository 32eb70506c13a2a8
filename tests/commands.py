"""Runs `soda` as a user does: in a process of its own."""

import subprocess
import sys

SODA = [sys.executable, "-m", "soda"]


def run_soda(*arguments, fails=False, **options):
    done = subprocess.run([*SODA, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode in ((1, 2) if fails else (0,)), done.stderr
    return done
