import platform
import sys

import pytest

from tools import vectors
from tools.android.build import build_app, build_library, checked_models
from tools.android.desktop import Desktop
from tools.android.jvm import Jvm
from tools.android.maven import PINS, fetch


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("The APK's libraries run only on x86-64 Linux")
    fetch(*PINS)  # in one run of Maven
    return build_library(tmp_path_factory.mktemp("library"))


@pytest.fixture(scope="session")
def app(library, tmp_path_factory):
    """With the vectors' model, which has learned the sample and never changes."""
    return build_app(library, checked_models(vectors.FOLDER), tmp_path_factory.mktemp("app"))


@pytest.fixture(scope="session")
def jvm(library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("jvm")
    return Jvm.of(Desktop.of(library.classes, library.litert, library.libraries["x86_64"], folder / "native"), folder)
