"""A short seeded run of each fuzzer. `python -m benchmarks.fuzz` runs them for longer."""

import re

import pytest

from benchmarks.fuzz.targets import build_targets, run_target
from tests.core.building import need


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    need("clang-19")
    folder = tmp_path_factory.mktemp("fuzz")
    build_targets(folder)
    return folder


@pytest.mark.parametrize(
    ("name", "runs"),
    [("loader", 2000), ("tokenizer", 2000), ("decoder", 4000), ("resolve", 4000), ("language", 4000), ("host", 4000)],
)
def test_a_seeded_run_finds_nothing(targets, name, runs):
    done = run_target(targets, name, ["-seed=1", f"-runs={runs}"])
    assert done.returncode == 0, done.stderr[-4000:]
    assert int(re.findall(r"number_of_executed_units: (\d+)", done.stderr)[0]) >= runs
