"""What the tests that compile the core share."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from soda.data.tags import Labels, SlotLabel
from soda.export.exporter import build
from soda.model.network import Network
from soda.runtime.manifest import Calibration
from soda.training.trained import Trained

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).with_name("programs")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}; run 'make system-packages'")


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def random_model(settings, slots=5, intents=3, extreme=False):
    """A .soda file without training. In an `extreme` one, every weight of a matrix is as large as int8 allows."""
    rng = np.random.default_rng(0)
    weights = {}
    for name, start in Network(settings, slots, intents).snapshot().items():
        noise = rng.normal(0, 0.2, start.shape).astype(np.float32)
        weights[name] = np.sign(noise) * np.float32(0.1) if extreme else start + noise
    labels = Labels(
        tuple(f"intent_{index}" for index in range(intents)),
        tuple(SlotLabel(f"slot_{index:02}") for index in range(slots)),
        (tuple(range(slots)),) * intents,
    )
    return build(Trained(settings, labels, weights, b"", Calibration(), {}, {}, []), "soda")
