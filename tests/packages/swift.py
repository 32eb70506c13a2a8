"""make test-swift: lints the Swift package, runs its tests, and runs docs/swift.md in a package that depends on it."""

import shutil
import tempfile
from pathlib import Path

from tests.packages.pages import (
    MODEL,
    RELEASE_2,
    ROOT,
    blocks,
    check_prints,
    check_prints_as_released,
    run,
    tagged_copy,
)

STRICT = ["-Xswiftc", "-warnings-as-errors", "-Xswiftc", "-strict-concurrency=complete"]
MANIFEST = """// swift-tools-version: 6.0
import PackageDescription
let package = Package(name: "App", platforms: [.macOS(.v13)], {})
"""


def check_the_package():
    style = ["--configuration", "packages/swift/.swift-format"]
    run("swift", "format", "lint", "--strict", "--recursive", *style, "Package.swift", "packages/swift", cwd=ROOT)
    # Optimized, as that is where a compiler could change the last bit. The page's example is not.
    run("swift", "test", "--configuration", "release", "--scratch-path", "build/swift", *STRICT, cwd=ROOT)


def check_the_page(folder):
    """SwiftPM refuses unsafe flags only in a package that is asked for by URL and version, as this one is.

    Gives the app's folder.
    """
    url = tagged_copy(folder / "soda", "Package.swift", "packages/swift")
    dependency, *examples = blocks("swift.md", "swift")
    app = folder / "app"
    (app / "Sources").mkdir(parents=True)
    (app / "Package.swift").write_text(MANIFEST.format(dependency.replace("REPOSITORY", url)), encoding="utf-8")
    (app / "Sources" / "main.swift").write_text("".join(examples), encoding="utf-8")
    run("swift", "build", cwd=app)
    shutil.copy(MODEL, app / ".build" / "debug")  # a program's bundle is its folder
    check_prints("".join(examples), "swift", "run", "--skip-build", cwd=app)
    return app


def check_the_released_program(app):
    shutil.copy(RELEASE_2 / "program.swift", app / "Sources" / "main.swift")
    run("swift", "build", cwd=app)
    check_prints_as_released("swift", "run", "--skip-build", "App", cwd=app)


if __name__ == "__main__":
    check_the_package()
    with tempfile.TemporaryDirectory() as scratch:
        check_the_released_program(check_the_page(Path(scratch).resolve()))
