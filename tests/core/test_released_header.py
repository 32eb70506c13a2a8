"""A program written against release 1 prints what it printed then, with today's library."""

import platform

from tests.core.building import ROOT, STRICT, need, output_of
from tools.standalone import write_pair

RELEASE = ROOT / "tests" / "released" / "release-1"
MODEL = ROOT / "tests" / "released" / "format-1" / "bottleneck" / "model.soda"
PRINTED = (RELEASE / "program.txt").read_text(encoding="utf-8")


def test_compiled_against_the_old_header_it_runs_with_the_new_shared_library(shared_library, tmp_path):
    """The compiler finds the soda.h that lies beside the program."""
    linking = [shared_library, f"-Wl,-rpath,{shared_library.parent}"]
    output_of("cc", *STRICT, RELEASE / "program.c", *linking, "-o", tmp_path / "program")
    assert output_of(tmp_path / "program", MODEL) == PRINTED


def test_it_builds_with_the_stand_alone_pair_and_none_of_our_flags(tmp_path):
    need("gcc")
    write_pair(tmp_path)
    (tmp_path / "program.c").write_bytes((RELEASE / "program.c").read_bytes())
    # Where the processor can fuse a multiplication and an addition, GCC would by default.
    fusing = ["-march=native"] if platform.machine() == "x86_64" else []
    output_of("gcc", "-O2", *fusing, *STRICT, "program.c", "soda.c", "-o", "program", cwd=tmp_path)
    assert output_of(tmp_path / "program", MODEL) == PRINTED
