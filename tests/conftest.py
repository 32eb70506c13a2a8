import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import soda
from soda.data.reading import read_dataset
from tests.commands import run_soda

ROOT = Path(__file__).parent.parent
FUNCTIONS = ROOT / "examples" / "functions"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_FOLDERS_THAT_SHARE_BUILDS = {"android", "core", "server", "teacher", "web"}


@pytest.hookimpl(tryfirst=True)  # xdist reads the marks in its own hook
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture run in one process, so that it is made once."""
    for item in items:
        file = item.path.relative_to(ROOT / "tests")
        group = file.parts[0] if file.parts[0] in _FOLDERS_THAT_SHARE_BUILDS else file.as_posix()
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def public_data():
    folder = Path(os.environ.get("SODA_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"The public data is not in {folder}; set SODA_DATA")
    return folder


@pytest.fixture(scope="session")
def trained(tmp_path_factory, worker_id):
    """A training folder of the sample. It has every kind of layer, and is trained just long enough to parse well."""
    folder = tmp_path_factory.mktemp("shared") / "model"
    if ready := os.environ.get("SODA_TEST_MODEL"):  # such a folder from an earlier run, to save the wait
        return shutil.copytree(ready, folder)
    own = tmp_path_factory.getbasetemp()
    of_all_processes = (own if worker_id == "master" else own.parent) / "trained"
    with FileLock(of_all_processes.with_suffix(".lock")):
        if not (of_all_processes / "trained.npz").exists():
            every_layer = ["--set=character_filters=8", "--set=attention_size=16"]
            run_soda("train", "sample", "--preset=small", "--epochs=30", *every_layer, "-o", of_all_processes)
    return shutil.copytree(of_all_processes, folder)


@pytest.fixture(scope="session")
def exports(trained):
    if not (trained / "model.soda").exists():
        run_soda("export", trained)
    return {suffix: trained / f"model.{suffix}" for suffix in ("soda", "tflite", "onnx")}


@pytest.fixture(scope="session", params=["soda", "tflite", "onnx"])
def parser(request, exports):
    """The shared model on each backend."""
    return soda.load(exports[request.param])


@pytest.fixture(scope="session")
def function_model(tmp_path_factory):
    """Trained on the example of functions, with its exports in its folder."""
    folder = tmp_path_factory.mktemp("functions") / "model"
    model = soda.train(FUNCTIONS, folder, preset="tiny", encoder="none", epochs=40, quiet=True)
    model.export()
    return model


@pytest.fixture(scope="session")
def sample_sentences():
    return [example.text for example in read_dataset(["sample"]).examples("test")]
