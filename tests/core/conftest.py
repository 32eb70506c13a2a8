import ctypes

import pytest

from tests.core.building import ROOT, STRICT, need, output_of


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder in which CMake has built the shared library in `build`, and installed it in `prefix`."""
    need("cmake")
    folder = tmp_path_factory.mktemp("cmake")
    settings = ["-DBUILD_SHARED_LIBS=ON", "-DCMAKE_BUILD_TYPE=MinSizeRel", f"-DCMAKE_C_FLAGS={' '.join(STRICT)}"]
    output_of("cmake", "-S", ROOT, "-B", folder / "build", *settings)
    output_of("cmake", "--build", folder / "build", "--parallel", 2)
    output_of("cmake", "--install", folder / "build", "--prefix", folder / "prefix")
    return folder


@pytest.fixture(scope="session")
def shared_library(installed):
    (path,) = installed.glob("prefix/lib*/libsoda.*")
    return path


@pytest.fixture(scope="session")
def library(shared_library):
    library = ctypes.CDLL(shared_library)
    library.soda_workspace_size.restype = library.soda_values_size.restype = ctypes.c_size_t
    library.soda_error_name.restype = ctypes.c_char_p
    return library
