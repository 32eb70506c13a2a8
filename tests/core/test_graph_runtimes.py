"""The graphs on their runtimes' fast paths."""

import platform
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.untrained import untrained
from soda.export.exporter import build
from soda.export.precision import Precision
from tests.commands import ENVIRONMENT, run_soda
from tests.core.building import need, output_of
from tests.model.networks import SHAPES

SCORES = """
import sys, numpy
from soda.offline_onnxruntime import onnxruntime
inputs = {"projection": numpy.ones((1, 3, 40), "f"), "characters": numpy.ones((1, 3, 16), "i")}
inputs["projection"][0, 1, ::3] = -1
for file in sys.argv[1:]:
    print(*onnxruntime.InferenceSession(file).run(["tag_scores"], inputs)[0].ravel())
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="emulates an older x86 processor for this Python")
def test_an_int8_onnx_with_extreme_weights_does_not_overflow_without_vnni(tmp_path):
    need("qemu-x86_64")
    model = untrained(SHAPES["bare"], extreme=True)
    for precision in (Precision.INT8, Precision.FLOAT32):
        (tmp_path / precision).write_bytes(build(model, "onnx", precision))
    command = ["qemu-x86_64", "-cpu", "Haswell", sys.executable, "-c", SCORES, "int8", "float32"]
    quantized, exact = np.loadtxt(output_of(*command, cwd=tmp_path).splitlines())
    assert exact.std() > 0.05
    assert quantized == pytest.approx(exact, abs=0.01)


def test_litert_adds_nothing_to_standard_error_and_needs_none(exports):
    done = run_soda("parse", exports["tflite"], "call Anna")
    assert done.stderr == ""
    command = ["sh", "-c", '"$@" 2>&-', "sh", sys.executable, "-m", "soda", "parse", exports["tflite"], "call Anna"]
    assert subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT).stdout == done.stdout
