import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.running import output_of
from tools import vectors
from tools.web import package
from tools.web.programs import PACKAGE


@pytest.fixture(scope="session")
def tarball(tmp_path_factory):
    if not (PACKAGE / "node_modules").is_dir():
        pytest.skip("needs Node; run 'make web-packages'")
    return package.pack(tmp_path_factory.mktemp("packed"))


@pytest.fixture(scope="session")
def project(tarball, tmp_path_factory):
    """An app's folder, with the package installed from its tarball. `public` has the test vectors."""
    folder = tmp_path_factory.mktemp("app")
    shutil.copytree(Path(__file__).with_name("programs"), folder, dirs_exist_ok=True)
    shutil.copytree(vectors.FOLDER, folder / "public", ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    (folder / "package.json").write_text(json.dumps({"name": "app", "type": "module"}))
    output_of("npm", "install", "--offline", "--no-audit", "--no-fund", tarball, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
