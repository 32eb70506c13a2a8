import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from soda.loading import SAMPLE
from tests.commands import run_soda
from tests.core.building import need, random_model
from tests.model.networks import SHAPES


def test_models_are_timed_side_by_side(exports, sample_sentences):
    result = json.loads(run_soda("bench", *exports.values(), "--json").stdout)
    assert result["sentences"] == len(sample_sentences)
    assert [(row["backend"], row["size_bytes"]) for row in result["models"]] == [
        (suffix, path.stat().st_size) for suffix, path in exports.items()
    ]
    engine, *graphs = result["models"]
    assert all(0 < row["p50_us"] < row["p95_us"] <= row["p99_us"] and row["load_ms"] > 0 for row in result["models"])
    assert all(engine["p50_us"] < row["p50_us"] for row in graphs)


def test_the_table_has_a_row_for_each_model():
    _, header, *rows = run_soda("bench", "sample", "sample").stdout.splitlines()
    assert header.split() == ["Model", "p50", "p95", "Load", "Size"]
    assert [row.split()[::2] for row in rows] == [["sample", "µs", "µs", "ms", "KB"]] * 2


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def on_phone(tmp_path, cache):
    """Runs `soda bench --adb` with a stand-in for adb first on the PATH."""
    (tmp_path / "tmp").mkdir()
    script(tmp_path / "host" / "adb", f'exec "{sys.executable}" "{Path(__file__).with_name("adb.py")}" "$@"')

    def bench(*arguments, devices="R58M\tdevice\n", abis="arm64-v8a,armeabi-v7a", fails=False, **variables):
        (tmp_path / "devices").write_text(devices)
        script(tmp_path / "bin" / "getprop", f'case $1 in *.model) echo "Pixel 7";; *.cpu.abilist) echo {abis};; esac')
        environment = {
            **{name: value for name, value in os.environ.items() if name != "ANDROID_SERIAL"},
            "PHONE": str(tmp_path),
            "XDG_CACHE_HOME": str(cache),
            "PATH": f"{tmp_path / 'host'}:{os.environ['PATH']}",
            "EMULATOR": f"{shutil.which('qemu-aarch64')} -cpu cortex-a76",
            **variables,
        }
        done = run_soda("bench", "--adb", *arguments, fails=fails, env=environment)
        assert not list((tmp_path / "tmp").iterdir())
        return done

    return bench


@pytest.fixture
def light(tmp_path):
    """Arguments that an emulator gets through quickly. The model's name would be a command to a shell."""
    need("clang-19", "ld.lld-19", "qemu-aarch64")
    model, data = tmp_path / "my $(model); 'x'.soda", tmp_path / "data.jsonl"
    model.write_bytes(random_model(SHAPES["bare"]))
    data.write_text('{"text": "call\\nZoë", "intent": "call", "slots": []}\n', encoding="utf-8")
    return model, "--data", data


def test_the_real_arm_program_is_built_once_run_and_removed(on_phone, light):
    first = on_phone(light[0], *light, devices="other\tunauthorized\nR58M\tdevice\n", ANDROID_SERIAL="R58M")
    device, _, *rows = first.stdout.splitlines()
    assert device == "Pixel 7 (arm64-v8a, neon-dotprod), 1 sentences"
    assert [row.startswith(str(light[0])) for row in rows] == [True, True]
    again = on_phone(*light, "--json", EMULATOR=f"{shutil.which('qemu-aarch64')} -cpu cortex-a53")
    result = json.loads(again.stdout)
    assert "Building" not in again.stderr
    assert result["device"] == "Pixel 7 (arm64-v8a, neon)"
    assert 0 < result["models"][0]["p50_us"] <= result["models"][0]["p95_us"]


@pytest.mark.parametrize(("emulator", "said"), [("false", "adb failed"), ("echo Killed; true", "Killed")])
def test_a_run_that_fails_on_the_phone_is_reported_and_cleaned_up(on_phone, light, emulator, said):
    assert said in on_phone(*light, EMULATOR=emulator, fails=True).stderr


@pytest.mark.parametrize(
    ("phone", "advice"),
    [
        ({"devices": ""}, "turn on USB debugging"),
        ({"devices": "R58M\tdevice\nemulator-5554\tdevice\n"}, "R58M, emulator-5554. Choose one with ANDROID_SERIAL"),
        ({"devices": "R58M\tunauthorized\n"}, "accept 'Allow USB debugging'"),
        ({"devices": "R58M\toffline\n"}, "is offline"),
        ({"devices": "R58M\tno permissions (user in plugdev group; are your udev rules wrong?)\n"}, "udev rule"),
        ({"devices": "R58M\trecovery\n"}, "not ready (recovery)"),
        ({"ANDROID_SERIAL": "X1"}, "adb finds only: R58M"),
        ({"abis": "riscv64"}, "Pixel 7 runs riscv64"),
        ({"PATH": "/nowhere"}, "adb is not on the PATH"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_phone_that_is_not_ready_gets_its_cure(on_phone, phone, advice):
    assert advice in on_phone(SAMPLE, fails=True, **phone).stderr


def test_a_missing_compiler_is_named(on_phone, tmp_path):
    (tmp_path / "host" / "sh").symlink_to(shutil.which("sh"))
    done = on_phone(SAMPLE, abis="x86_64", PATH=str(tmp_path / "host"), fails=True)
    assert "needs clang and lld" in done.stderr


def test_graphs_and_folders_are_pointed_elsewhere(on_phone, exports):
    assert "benchmark screen" in on_phone(exports["tflite"], fails=True).stderr
    assert "soda export" in on_phone(exports["soda"].parent, fails=True).stderr
