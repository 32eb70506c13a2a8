"""What the tests that compile the core share."""

import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.untrained import untrained
from soda.export.exporter import build

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).with_name("programs")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wvla", "-Werror"]


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}; run 'make system-packages'")


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def random_model(settings, **labels):
    return build(untrained(settings, **labels), "soda")
