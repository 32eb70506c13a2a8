"""The files that come from Maven Central. maven.json pins each by version and SHA-256, and Maven fetches it."""

import hashlib
import json
import os
import tempfile
from functools import cache
from pathlib import Path

import click

from tools.android.programs import QUICK_JVM, BuildError, run

PINS: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("maven.json").read_bytes())
_RESOLVE = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:resolve"
_POM = """<project><modelVersion>4.0.0</modelVersion><groupId>soda.nlu</groupId><artifactId>downloads</artifactId>
<version>1</version><dependencies>{}</dependencies></project>"""
_DEPENDENCY = """<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><type>{}</type>
<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>"""


def fetch(*groups: str) -> list[Path]:
    """The checked files of these groups of maven.json, in Maven's local repository."""
    repository = Path(os.environ.get("SODA_MAVEN_REPOSITORY", Path.home() / ".m2" / "repository")).absolute()
    pins = {name: checksum for group in groups for name, checksum in PINS[group].items()}
    if missing := [name for name in pins if not (repository / _place(name)).is_file()]:
        click.echo(f"Downloading {len(missing)} files from Maven Central into {repository}", err=True)
        with tempfile.TemporaryDirectory() as scratch:
            pom = Path(scratch, "pom.xml")
            pom.write_text(_POM.format("".join(_DEPENDENCY.format(*_parts(name)) for name in missing)), "utf-8")
            options = {"MAVEN_OPTS": " ".join([*QUICK_JVM, os.environ.get("MAVEN_OPTS", "")])}
            run("mvn", "-B", "-q", "-f", pom, f"-Dmaven.repo.local={repository}", _RESOLVE, environment=options)
    return [_checked(repository / _place(name), checksum) for name, checksum in pins.items()]


def _parts(name: str) -> list[str]:
    """Group, artifact, version and type."""
    return [*name.split(":"), "jar"][:4]


def _place(name: str) -> Path:
    group, artifact, version, suffix = _parts(name)
    return Path(*group.split("."), artifact, version, f"{artifact}-{version}.{suffix}")


@cache
def _checked(path: Path, checksum: str) -> Path:
    with path.open("rb") as file:
        if (found := hashlib.file_digest(file, "sha256").hexdigest()) != checksum:
            raise BuildError(f"{path}: Its SHA-256 is {found}, not the pinned {checksum}. Delete it and try again.")
    return path
