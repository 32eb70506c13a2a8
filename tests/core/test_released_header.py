"""A program written against a release prints what it printed then, with today's library."""

import platform

import pytest

from tests.core.building import ROOT, STRICT, need, output_of
from tests.packages.pages import RELEASED_MODELS
from tools.standalone import write_pair

RELEASED = ROOT / "tests" / "released"
MODELS = {
    "release-1": [RELEASED / "format-1" / "bottleneck" / "model.soda"],
    "release-2": RELEASED_MODELS,
}


def check_prints_as_released(program, release):
    assert output_of(program, *MODELS[release]) == (RELEASED / release / "program.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("release", MODELS)
def test_compiled_against_the_old_header_it_runs_with_the_new_shared_library(release, shared_library, tmp_path):
    """The compiler finds the soda.h that lies beside the program."""
    linking = [shared_library, f"-Wl,-rpath,{shared_library.parent}"]
    output_of("cc", *STRICT, RELEASED / release / "program.c", *linking, "-o", tmp_path / "program")
    check_prints_as_released(tmp_path / "program", release)


def test_they_build_with_the_stand_alone_pair_and_none_of_our_flags(tmp_path):
    need("gcc")
    write_pair(tmp_path)
    # Where the processor can fuse a multiplication and an addition, GCC would by default.
    fusing = ["-march=native"] if platform.machine() == "x86_64" else []
    output_of("gcc", "-O2", *fusing, *STRICT, "-c", "soda.c", cwd=tmp_path)
    for release in MODELS:
        (tmp_path / "program.c").write_bytes((RELEASED / release / "program.c").read_bytes())
        output_of("gcc", "-O2", *STRICT, "program.c", "soda.o", "-o", "program", cwd=tmp_path)
        check_prints_as_released(tmp_path / "program", release)
