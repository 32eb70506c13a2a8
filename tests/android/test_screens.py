"""The app's screens under Robolectric. Their pictures are left in build/android/screens, to be looked at."""

import json
import shutil
from dataclasses import replace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.android.robolectric import run_screens
from tests.commands import run_soda
from tools import vectors
from tools.android.programs import ROOT, emptied


@pytest.fixture(scope="module")
def screens(app, jvm, function_model, tmp_path_factory):
    folder, output = tmp_path_factory.mktemp("robolectric"), emptied(ROOT / "build" / "android" / "screens")
    apk = shutil.copy(app.apk, folder)
    with ZipFile(apk, "a") as archive:
        archive.write(vectors.FOLDER / "model.soda", "assets/compressed.bin", ZIP_DEFLATED)
    newer = next(line for line in vectors.read("refusals.jsonl") if line["error"] == "NewerModelError")
    (output / "newer").write_bytes(vectors.spoiled(newer))
    places = {"output": output, "vectors": vectors.FOLDER, "functions": function_model.folder / "model.soda"}
    return output, run_screens(replace(app, apk=apk), jvm.desktop, folder, **places)


def test_the_screens_work(screens):
    assert "OK (13 tests)" in screens[1]


def test_the_benchmark_shares_the_json_of_soda_bench(screens):
    shared = json.loads((screens[0] / "shared.json").read_bytes())
    models = [vectors.FOLDER / row["model"] for row in shared["models"]]
    printed = json.loads(run_soda("bench", *models, "--json").stdout)
    assert [row["backend"] for row in shared["models"]] == ["soda", "tflite"]
    assert shared.keys() == printed.keys()
    assert shared["sentences"] == printed["sentences"]
    for phone, desktop in zip(shared["models"], printed["models"], strict=True):
        assert phone.keys() == desktop.keys()
        assert all(phone[key] == desktop[key] for key in ("backend", "size_bytes"))
        assert 0 < phone["p50_us"] <= phone["p95_us"] <= phone["p99_us"]
