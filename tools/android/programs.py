"""Runs the programs of the build, and says which package a missing one is in."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

ROOT = Path(__file__).parent.parent.parent
LIBRARY = ROOT / "android_demo" / "soda"
APP = ROOT / "android_demo" / "app"
MIN_SDK, TARGET_SDK = 24, 36
# For programs that end before the optimizing compiler would pay for itself.
QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


class BuildError(click.ClickException):
    pass


def locate(program: str) -> Path:
    if (found := shutil.which(program)) is None:
        raise BuildError(f"{program} is not installed. 'make system-packages' installs or names what is missing.")
    return Path(found)


def run(program: str, *arguments: object, environment: Mapping[str, str] | None = None) -> str:
    """Gives its standard output."""
    done = subprocess.run(
        [locate(program), *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, **(environment or {})},
    )
    if done.returncode:
        raise BuildError(f"{program} failed with status {done.returncode}:\n{done.stdout[-9000:]}{done.stderr[-9000:]}")
    return done.stdout


def joined(paths: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, paths))


def emptied(folder: Path) -> Path:
    """So that nothing of an earlier build gets into this one."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
