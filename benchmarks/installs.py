"""Installs the last commit as users would, into new environments outside the checkout, and uses each install.

python -m benchmarks.installs [PYTHON]...    interpreters, such as python3.12; by default, this one

Each interpreter tries the wheel with `train`, and the base install from the wheel, the sdist and a git URL. The first
also tries each other extra alone. The wheel is installed with no compiler to be found.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
RESULT = ROOT / "benchmarks" / "results" / "installs.json"
_MODELS = ROOT / "tests" / "released" / "format-1"
_UV = Path(sys.executable).with_name("uv")

_BASE = """
import importlib.resources, importlib.util, soda
assert not any(map(importlib.util.find_spec, ["tensorflow", "numpy", "export"]))
assert importlib.resources.files("soda").joinpath("py.typed").is_file()
assert soda.load("sample").parse("turn off the kitchen lights").intent == "turn_off"
"""
_SERVE = """
import json, socket, subprocess, sys, time, urllib.request
with socket.create_server(("127.0.0.1", 0)) as free:
    port = free.getsockname()[1]
with subprocess.Popen([sys.executable, "-m", "soda", "serve", "sample", f"--port={port}"]) as server:
    try:
        while server.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
            time.sleep(0.1)
        assert json.load(urllib.request.urlopen(f"http://127.0.0.1:{port}/parse", b'{"text": "call Anna"}'))["slots"]
        assert b"<html" in urllib.request.urlopen(f"http://127.0.0.1:{port}/").read()
    finally:
        server.terminate()
"""


def uses(extra: str, scratch: Path) -> list[list[object]]:
    """The commands that an install with this extra must be able to run."""
    if extra == "teacher":
        from tools import tiny_bert as tiny

        encoder, data = tiny.write_encoder(scratch / "encoder"), tiny.write_data(scratch / "flights.jsonl")
        return [["soda", *tiny.train_arguments(encoder, data, "teacher")], ["soda", "parse", "teacher", "play jazz"]]
    return {
        "": [["python", "-c", _BASE], ["soda", "eval", "sample", "sample", "--report=report.html"]],
        "tflite": [["soda", "parse", _MODELS / "bottleneck" / "model.tflite", "play jazz"]],
        "onnx": [["soda", "parse", _MODELS / "bottleneck" / "model.onnx", "play jazz"]],
        "server": [["python", "-c", _SERVE]],
        "train": [
            ["soda", "train", "sample", "--preset=tiny", "--epochs=8"],
            ["soda", "export"],
            ["soda", "compare", "model/model.soda", "model/model.tflite", "model/model.onnx", "--data=sample"],
        ],
    }[extra]


def outcome(python: str, source: str, extra: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if source.endswith(".whl"):
        environment["CC"] = "/no/compiler"
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder, "env", "bin")
        package = f"soda-nlu{extra and f'[{extra}]'} @ {source}"
        commands = [
            [_UV, "venv", "--quiet", "--python", python, "env"],
            [_UV, "pip", "install", "--quiet", "--python", programs / "python", "--refresh-package=soda-nlu", package],
            *([programs / str(program), *arguments] for program, *arguments in uses(extra, Path(folder))),
        ]
        for command in commands:
            done = subprocess.run(list(map(str, command)), cwd=folder, env=environment, capture_output=True, text=True)
            if done.returncode:
                print(done.stderr, file=sys.stderr)
                return f"failed: {Path(str(command[0])).name} {command[1]}"
    return "works"


def main(pythons: list[str]) -> None:
    result: dict[str, dict[str, str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        subprocess.run([_UV, "build", "--quiet", "--python", sys.executable], cwd=clone, check=True)
        wheel, sdist = (next(clone.glob(f"dist/*{end}")).as_uri() for end in (".whl", ".tar.gz"))
        sources = {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}
        for python in (shutil.which(each) or each for each in pythons):
            version = subprocess.check_output([python, "--version"], text=True).strip()
            extras = ["train"] if result else ["train", "tflite", "onnx", "server", "teacher"]
            for source, extra in [*((source, "") for source in sources), *(("wheel", extra) for extra in extras)]:
                name = f"{source}{extra and f'[{extra}]'}"
                result.setdefault(version, {})[name] = outcome(python, sources[source], extra)
                print(version, name, result[version][name], flush=True)
    RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
    sys.exit(any(each != "works" for outcomes in result.values() for each in outcomes.values()))


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
