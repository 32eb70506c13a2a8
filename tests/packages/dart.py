"""make test-dart: analyzes the Dart package, runs its tests, and runs docs/dart.md in a package that depends on it."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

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

PACKAGE = ROOT / "packages" / "dart"
# What Flutter writes for a desktop app's plugins, with our warnings.
APP_BUILD = """cmake_minimum_required(VERSION 3.14)
project(app LANGUAGES C)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Werror)
endif()
add_subdirectory(link/{system} plugins/soda_nlu)
install(FILES ${{soda_nlu_bundled_libraries}} DESTINATION lib)
"""
# In place of Flutter's, which also gives a ByteData.
ROOT_BUNDLE = """
class Assets {
  Future<ByteData> load(String name) async => ByteData.sublistView(File(name).readAsBytesSync());
}
final rootBundle = Assets();
"""


def depend_on_the_package(folder):
    """Gives an app's folder, and where pub has put the package for it."""
    url = tagged_copy(folder / "soda", "packages/dart")
    app = folder / "app"
    (app / "assets").mkdir(parents=True)
    shutil.copy(MODEL, app / "assets")
    (dependency,) = blocks("dart.md", "yaml")
    pubspec = "name: app\nenvironment: {sdk: ^3.8.0}\n" + dependency.replace("REPOSITORY", url)
    (app / "pubspec.yaml").write_text(pubspec, encoding="utf-8")
    run("dart", "pub", "get", cwd=app, env={**os.environ, "PUB_CACHE": str(folder / "pub")})
    packages = json.loads((app / ".dart_tool" / "package_config.json").read_bytes())["packages"]
    (place,) = (package["rootUri"] for package in packages if package["name"] == "soda_nlu")
    return app, Path(url2pathname(urlparse(place).path))


def build_the_library(app, package):
    """Through a link to the package, as Flutter does."""
    (app / "link").symlink_to(package, target_is_directory=True)
    system = "windows" if os.name == "nt" else "linux"
    (app / "CMakeLists.txt").write_text(APP_BUILD.format(system=system), encoding="utf-8")
    run("cmake", "-S", app, "-B", app / "build")
    run("cmake", "--build", app / "build", "--config", "Release")
    run("cmake", "--install", app / "build", "--config", "Release", "--prefix", app / "bundle")
    (library,) = (app / "bundle" / "lib").iterdir()
    return library


def check_the_package(library):
    run("dart", "pub", "get", "--offline", cwd=PACKAGE)
    run("dart", "format", "--output=none", "--set-exit-if-changed", ".", cwd=PACKAGE)
    run("dart", "analyze", "--fatal-infos", cwd=PACKAGE)
    east = {**os.environ, "TZ": "JST-9"}  # in UTC, a moment that is read in the wrong zone would pass
    for test in ("vectors", "parser"):
        run("dart", "run", f"-DSODA_LIBRARY={library}", f"test/{test}.dart", cwd=PACKAGE, env=east)


def check_the_page(app, library):
    """Compiled ahead of time, as a released app is."""
    code = "".join(blocks("dart.md", "dart"))
    imports = [*re.findall(r"^import 'package:soda.*", code, re.M), "import 'dart:io';", "import 'dart:typed_data';"]
    body = re.sub(r"^import .*", "", code, flags=re.M)
    program = "\n".join([*imports, ROOT_BUNDLE, "Future<void> main() async {", body, "}"])
    (app / "main.dart").write_text(program, encoding="utf-8")
    run("dart", "compile", "exe", f"-DSODA_LIBRARY={library}", "main.dart", "-o", "main.exe", cwd=app)
    check_prints(code, app / "main.exe", cwd=app)


def check_the_released_program(app, library):
    shutil.copy(RELEASE_2 / "program.dart", app)
    check_prints_as_released("dart", "run", f"-DSODA_LIBRARY={library}", "program.dart", cwd=app)


def main(folder):
    os.environ["DASH__SUPPRESS_ANALYTICS"] = "true"
    app, package = depend_on_the_package(folder)
    library = build_the_library(app, package)
    check_the_package(library)
    check_the_page(app, library)
    check_the_released_program(app, library)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch).resolve())
