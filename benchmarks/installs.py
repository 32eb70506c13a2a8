"""Installs the last commit as users would, into new environments outside the checkout, and uses each install.

python -m benchmarks.installs [PYTHON]...    interpreters, such as python3.12; by default, this one

Each interpreter tries the wheel with `train`, and the base install from the wheel, the sdist and a git URL. The first
also tries `train` from the other two, and each other extra alone. The wheel is installed with no compiler to be
found.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import openpyxl

ROOT = Path(__file__).parent.parent
RESULT = ROOT / "benchmarks" / "results" / "installs.json"
_MODELS = ROOT / "tests" / "released" / "format-1"
_FUNCTIONS = ROOT / "examples" / "functions" / "tools.json"
_UV = Path(sys.executable).with_name("uv")

_BASE = """
import importlib.resources, importlib.util, soda
assert not any(map(importlib.util.find_spec, ["tensorflow", "numpy", "export"]))
assert importlib.resources.files("soda").joinpath("py.typed").is_file()
assert soda.load("sample").parse("turn off the kitchen lights").intent == "turn_off"
"""
# Every construct of the template syntax, so that an older hassil is found out.
_TEMPLATES = """
language: en
intents:
  dim: {data: [{sentences: ["<dim> ([the] {room:place};to {level}[ ]%)", "{1..3:steps} (up|down) {room:@heard}"]}]}
lists:
  room: {values: [hall, {in: "lounge[s]", out: living_room}]}
  level: {range: {type: percentage, from: 21, to: 21, digits: false}}
expansion_rules: {dim: (dim|lower)}
"""
_CONVERTED = """
converted = open("all.yml", encoding="utf-8").read()
for expected in ("[twenty one](level)", "living_room", "[2](steps)", "intent: greet", "- hello", "- good morning"):
    assert expected in converted, expected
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


def _write_data(folder: Path) -> Path:
    """Files whose reading takes each library of the base install."""
    folder.mkdir(exist_ok=True)
    (folder / "lights.yaml").write_text(_TEMPLATES, encoding="utf-8")
    workbook = openpyxl.Workbook()
    for row in (("text", "intent"), ("hello", "greet"), ("good morning", None)):
        workbook.active.append(row)
    workbook.active.merge_cells("B2:B3")
    workbook.save(folder / "greetings.xlsx")
    return folder


def uses(extra: str, scratch: Path) -> list[list[object]]:
    """The commands that an install with this extra must be able to run."""
    if extra == "teacher":
        from tools import tiny_bert as tiny

        encoder, data = tiny.write_encoder(scratch / "encoder"), tiny.write_data(scratch / "flights.jsonl")
        return [["soda", *tiny.train_arguments(encoder, data, "teacher")], ["soda", "parse", "teacher", "play jazz"]]
    return {
        "": [
            ["python", "-c", _BASE],
            ["soda", "--help"],
            ["soda", "parse", "sample", "call Anna"],
            ["soda", "inspect", "sample"],
            ["soda", "eval", "sample", "sample", "--report=report.html"],
            ["soda", "data", "check", _write_data(scratch / "data")],
            ["soda", "data", "convert", "data", "--output=all.yml"],
            ["python", "-c", _CONVERTED],
        ],
        "tflite": [["soda", "parse", _MODELS / "bottleneck" / "model.tflite", "play jazz"]],
        "onnx": [["soda", "parse", _MODELS / "bottleneck" / "model.onnx", "play jazz"]],
        "server": [["python", "-c", _SERVE]],
        "generate": [["soda", "data", "generate", _FUNCTIONS, "--output=sentences.yml", "--prompts=prompts"]],
        "train": [
            ["soda", "train", "sample", "--preset=tiny", "--epochs=8"],
            ["soda", "export"],
            ["soda", "export", "--web"],
            ["soda", "compare", "model/model.soda", "model/model.tflite", "model/model.onnx", "--data=sample"],
        ],
    }[extra]


def outcome(python: str, source: str, extra: str, pins: Sequence[str] = ()) -> str:
    """Installs SoDA from `source`, with any `pins` such as click==8.2, and runs the extra's commands."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if source.endswith(".whl"):
        environment["CC"] = "/no/compiler"
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder, "env", "bin")
        package = f"soda-nlu{extra and f'[{extra}]'} @ {source}"
        install = [_UV, "pip", "install", "--quiet", "--python", programs / "python", "--refresh-package=soda-nlu"]
        commands = [
            [_UV, "venv", "--quiet", "--python", python, "env"],
            [*install, package, *pins],
            *([programs / str(program), *arguments] for program, *arguments in uses(extra, Path(folder))),
        ]
        for command in commands:
            done = subprocess.run(list(map(str, command)), cwd=folder, env=environment, capture_output=True, text=True)
            if done.returncode:
                print(done.stderr, file=sys.stderr)
                return f"failed: {Path(str(command[0])).name} {command[1]}"
    return "works"


def build(folder: Path, *options: str) -> Path:
    """Clones the last commit into `folder`, builds it there, and gives the clone."""
    clone = folder / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run([_UV, "build", "--quiet", "--python", sys.executable, *options], cwd=clone, check=True)
    return clone


def main(pythons: list[str]) -> None:
    result: dict[str, dict[str, str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        clone = build(Path(folder))
        wheel, sdist = (next(clone.glob(f"dist/*{end}")).as_uri() for end in (".whl", ".tar.gz"))
        sources = {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}
        for python in (shutil.which(each) or each for each in pythons):
            version = subprocess.check_output([python, "--version"], text=True).strip()
            installs = [*((source, "") for source in sources), ("wheel", "train")]
            if not result:
                installs += [("sdist", "train"), ("git", "train")]
                installs += [("wheel", extra) for extra in ("tflite", "onnx", "server", "generate", "teacher")]
            for source, extra in installs:
                name = f"{source}{extra and f'[{extra}]'}"
                result.setdefault(version, {})[name] = outcome(python, sources[source], extra)
                print(version, name, result[version][name], flush=True)
    RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
    sys.exit(any(each != "works" for outcomes in result.values() for each in outcomes.values()))


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
