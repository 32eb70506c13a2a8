"""What `soda export --web` writes, and what it leaves alone."""

import json
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest
from click.testing import CliRunner

import soda
from soda.cli.main import main
from soda.data.reading import read_dataset
from soda.export.suggestions import known_values
from soda.runtime.manifest import _strings
from soda.runtime.synonyms import pack_synonyms, read_values
from tests.commands import ENVIRONMENT


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], catch_exceptions=False)


def held_by(folder):
    page = Path(folder, "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'<script id="export" type="application/json">(.*?)</script>', page)[1])


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_the_page_holds_the_very_model_that_is_exported_beside_it(trained):
    done = run(trained, "--native", "--web", "--threshold=0.7", "--suggest=ring Bo", "--suggest=hush", "-o", "out")
    assert f"Open {Path('out/web/index.html')}" in done.stdout
    held = held_by("out/web")
    assert b64decode(held["model"]) == Path("out/model.soda").read_bytes()
    assert held["suggestions"] == ["ring Bo", "hush"]


def test_python_exports_it_too_and_no_training_sentence_is_in_it(trained):
    model = soda.Model(trained, 0, (), (), {}, [])
    assert model.export("web", output="out") == [Path("out/web")]
    held = held_by("out/web")
    assert len(held["suggestions"]) > 2
    everything = Path("out/web/index.html").read_bytes() + b64decode(held["model"])
    # Two or three words may be just an intent's name and a value.
    sentences = [each.text for each in read_dataset(["sample"]).examples("train") if len(each.text.split()) > 3]
    assert [text for text in sentences if text.encode() in everything] == []


def test_a_soda_file_needs_neither_numpy_nor_tensorflow():
    program = "import sys; sys.modules['numpy'] = sys.modules['tensorflow'] = None; import soda.__main__"
    subprocess.run([sys.executable, "-c", program, "export", "sample", "--web"], env=ENVIRONMENT, check=True)
    assert b64decode(held_by("web")["model"]) == soda.loading.SAMPLE.read_bytes()


def test_an_earlier_page_is_replaced_and_what_lies_beside_it_stays():
    run("sample", "--web")
    Path("web/corrections.jsonl").write_text("mine")
    assert run("sample", "--web", "--suggest=again").exit_code == 0
    assert held_by("web")["suggestions"] == ["again"]
    assert sorted(path.name for path in Path("web").iterdir()) == ["corrections.jsonl", "index.html"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("web/index.html", "not a page of SoDA's"), ("web/app.js", "holds something else"), ("web", "is a file")],
)
def test_someone_elses_site_is_left_alone(trained, name, cause):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("<!doctype html>mine")
    before = contents()
    for model in (["sample"], [trained, "--native"]):
        done = run(*model, "--web", "-o", ".")
        assert (done.exit_code, cause in done.stderr, contents()) == (1, True, before)


def test_a_mistake_writes_nothing(trained, exports):
    for arguments, cause in [
        ([exports["tflite"], "--web"], "cannot run a .tflite"),
        (["sample", "--web", "--threshold=0.5"], "exported already"),
        (["sample", "--web", "--native"], "exported already"),
        ([trained, "--native", "--suggest=hush"], "is for --web"),
        ([trained, "--native", "--web", f"--suggest={'la ' * 2000}"], "1,024 tokens"),
    ]:
        done = run(*arguments, "-o", "out")
        assert (done.exit_code, cause in done.stderr, contents()) == (1, True, {})


def test_the_values_that_the_editor_offers_are_the_models_own():
    assert "living_room" in known_values(soda.load("sample"))["room"]
    cities = {f"text {number}": f"città {number:03}" for number in range(200)}
    packed = pack_synonyms(
        {"from": cities, "to": cities, "seat": {"a": "aisle"}}, {"from": 0, "seat": 1, "to": 39}, 40, 0
    )
    assert packed.shared
    found = read_values({"SYNO": packed.own, "SYNG": packed.shared, "STRS": _strings(packed.values)}, 40)
    assert found == {0: list(cities.values()), 1: ["aisle"], 39: list(cities.values())}
