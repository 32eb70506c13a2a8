"""Builds the C core. Everything else about the package is in setup.cfg."""

import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup

CORE = Path("soda/core")
# The engine must give the same bits everywhere, so the compiler may not fuse a multiplication with an addition.
FLAGS = (
    ["/std:c11", "/O2", "/fp:precise"]
    if sys.platform == "win32"
    else ["-std=c11", "-O3", "-g0", "-fno-wrapv", "-ffp-contract=off", "-fno-trapping-math", "-fvisibility=hidden"]
)


def files(*patterns: str) -> list[str]:
    return sorted(path.as_posix() for pattern in patterns for path in CORE.glob(pattern))


def extension(name: str, sources: list[str], libraries: list[str]) -> Extension:
    return Extension(
        f"soda.core.{name}",
        sources,
        depends=files("**/*.[ch]"),
        libraries=libraries,
        extra_compile_args=FLAGS,
        py_limited_api=True,
    )


extensions = [extension("_native", files("soda.c", "bindings/python*.c"), [])]
if sys.platform != "win32":  # where TensorFlow has no library for an op to find its API in
    text = files("base/status.c", "text/*.c", "bindings/tensorflow_op.c")
    extensions.append(extension("_tensorflow_op", text, ["dl"]))

setup(
    packages=[*find_packages(include=["soda", "soda.*"], exclude=["soda.export"]), "soda.export"],
    ext_modules=extensions,
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
